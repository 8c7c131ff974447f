//! Checking a whole strategy, on several cores.
//!
//! The threads check the lines below the first moves, and leave their lemmas in a shared memo. Only
//! the check from the root that follows can accept the strategy.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use pentad_core::{
    engine::Control,
    game::{Colour, Move, Point},
    parallel,
    time::Instant,
};

use crate::{
    Counterexample, Strategy,
    check::{Checker, Memo},
    leaves::Leaves,
    plan::{Plan, PlanStep},
};

/// How to check a strategy.
#[derive(Clone, Debug)]
pub struct Checking {
    /// Threads that work together.
    pub threads: usize,
    /// About the most bytes for all tables.
    pub memory: usize,
    /// When to give up.
    pub time: Option<Duration>,
    /// Plays out every legal reply at every turn, without zones. That takes a hundred times as long.
    pub is_exhaustive: bool,
    /// Stops the check.
    pub control: Control,
}

impl Default for Checking {
    fn default() -> Self {
        Self {
            threads: 1,
            memory: 1 << 30,
            time: None,
            is_exhaustive: false,
            control: Control::new(),
        }
    }
}

/// What a check has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// The strategy wins against every defence.
    Holds {
        /// No defence lasts longer, the five included.
        plies: u32,
    },
    /// It does not.
    Refuted(Counterexample),
    /// The check did not finish.
    Unknown,
}

/// Steps from the root, each with the reply that leads on.
type Line = Vec<(Arc<PlanStep>, Move)>;

impl Strategy {
    /// Checks the strategy against every legal reply. `progress` is called with the parts done,
    /// and the number of all.
    pub fn verify(
        &self,
        checking: &Checking,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Verification> {
        let (began, memo) = (Instant::now(), Arc::new(Memo::new(checking.memory / 4 * 3)));
        let time_left = || checking.time.map(|time| time.saturating_sub(began.elapsed()));
        let checker = || {
            let bytes = (checking.memory / 4 / checking.threads.max(1)).min(32 << 20);
            let mut leaves = Leaves::new(&self.root, None, bytes);
            leaves.solver.limit(time_left(), &checking.control);
            let mut checker = Checker::new(&self.root, leaves, memo.clone());
            (checker.is_exhaustive, checker.avoids_passes) = (checking.is_exhaustive, true);
            checker
        };
        let mut lines = Vec::new();
        add_lines(
            &self.plan,
            &self.root.free_points().collect::<Vec<_>>(),
            &Line::new(),
            &mut lines,
        );
        let (mut done, mut flaw) = (0, None);
        parallel::in_order(
            lines.iter(),
            checking.threads,
            checker,
            |checker, line| refute(checker, line),
            |found| {
                (done, flaw) = (done + 1, found);
                progress(done, lines.len());
                Ok(flaw.is_none())
            },
        )?;
        Ok(match flaw.map_or_else(|| checker().attack(&self.plan), Err) {
            Ok(lemma) => Verification::Holds { plies: lemma.plies.into() },
            Err(_) if checking.control.is_stopped() || time_left() == Some(Duration::ZERO) => {
                Verification::Unknown
            }
            Err(refutation) => Verification::Refuted(refutation),
        })
    }
}

/// Lists the replies to the first moves, each after the parts that its check builds on.
fn add_lines(plan: &Plan, points: &[Point], line: &Line, lines: &mut Vec<Line>) {
    const MOVES: usize = 2;
    let Some(step) = plan.step().filter(|_| line.len() < MOVES && !plan.is_forcing()) else {
        return;
    };
    let unlisted = points.iter().filter(|&&at| !step.is_mirrored && step.listed(at).is_none());
    let listed = step.replies.iter().map(|(reply, plan)| ((*reply).into(), Some(plan)));
    let replies = [(Move::Pass, Some(&step.otherwise))].into_iter().chain(listed);
    for (reply, plan) in replies.chain(unlisted.map(|&reply| (reply.into(), None))) {
        let line = [&line[..], &[(step.clone(), reply)]].concat();
        plan.into_iter().for_each(|plan| add_lines(plan, points, &line, lines));
        lines.push(line);
    }
}

/// Checks the last reply of a line, unless no game gets that far.
fn refute(checker: &mut Checker<Leaves>, line: &[(Arc<PlanStep>, Move)]) -> Option<Counterexample> {
    let is_open = |checker: &Checker<_>, turn: Move| {
        Colour::BOTH.iter().all(|&colour| checker.grid().five(colour).is_none())
            && turn.point().is_none_or(|point| checker.position().is_legal(point))
    };
    let ((step, reply), rest) = line.split_first()?;
    is_open(checker, step.attack.into()).then_some(())?;
    checker.after(step.attack.into(), |checker| {
        is_open(checker, *reply).then_some(())?;
        checker.expect(&step.otherwise);
        match *reply {
            _ if !rest.is_empty() => checker.after(*reply, |checker| refute(checker, rest)),
            Move::Play(point) => checker.reply(point, step).err(),
            Move::Pass => checker.answer_pass(step).err(),
        }
    })
}

//! Questions to the solver, one or many, and their answers as words, JSON or trees.

mod deep;
mod inquiry;
mod result;
mod text;
mod tree;
mod verify;

use std::time::Duration;

use anyhow::Result;
use inquiry::Inquiry;
use pentad_core::{
    engine::{Control, Network, Settings},
    game::{Point, Position},
    parallel,
    solver::{Defence, Kind, Limit, Solution, Solver, Win, Wins},
};
use pentad_records::Record;
pub use result::{DefendResult, KindName, SolveResult};
use schemars::JsonSchema;
use serde::Deserialize;
pub use verify::{Judgement, ProofClaim, VerifyResult};

use crate::{Fault, Knowledge, fault::Blame, limits::milliseconds};

/// The kind of win to look for, and when to give up.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Question {
    /// By default `vct`, or `vcf` with `shortest`.
    pub kind: Option<KindName>,
    /// Find the win with the fewest fours.
    pub shortest: bool,
    /// The most time to think. With no limit at all, a JSON request has 1000 ms.
    #[serde(rename = "time_ms", deserialize_with = "milliseconds")]
    #[schemars(with = "Option<u64>")]
    pub time: Option<Duration>,
    /// The most moves to try.
    pub nodes: Option<u64>,
}

/// What to find out about a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolveGoal {
    /// A win for the side to move.
    Win,
    /// Every first move that wins.
    AllWins,
    /// The moves that stop the opponent's win.
    Defences,
    /// Those, and how each other move loses.
    Refutations,
}

/// What was found out about one position.
pub struct Solved {
    pub(crate) position: Position,
    pub(crate) kind: Kind,
    pub(crate) finding: Finding,
    /// Beside a defence: the win that the side to move has before any threat.
    wins_first: Option<Win>,
    /// Why something is unknown, if anything is.
    limit: Option<Limit>,
    nodes: u64,
    pub(crate) elapsed: Duration,
}

pub(crate) enum Finding {
    Attack(Solution),
    AllAttacks(Wins),
    Defence(Defence),
}

impl Question {
    /// This question, with this time if it has no limit.
    pub fn or_time(self, time: Duration) -> Self {
        Self { time: self.time.or(self.nodes.is_none().then_some(time)), ..self }
    }

    fn kind(self) -> Result<Kind, Fault> {
        match (self.kind, self.shortest) {
            (None | Some(KindName::Vcf), true) => Ok(Kind::ShortestVcf),
            (_, true) => Err(Fault::in_field("shortest", "this needs the kind vcf")),
            (kind, false) => Ok(kind.map_or(Kind::Vct, Kind::from)),
        }
    }
}

/// The part of a session that solves. On its own it loads no network until a question needs one.
pub struct Solving {
    solver: Solver,
    knowledge: Knowledge,
    threads: usize,
    memory: usize,
    /// `None` is the built-in one.
    network: Option<Network>,
}

impl Solving {
    /// A solver with so many threads, and so many bytes for all their tables.
    pub fn new(
        threads: usize,
        memory: usize,
        network: Option<Network>,
        knowledge: Knowledge,
    ) -> Self {
        let solver = Solver::new(memory).network(network.clone());
        Self { solver, knowledge, threads, memory, network }
    }

    /// Takes a win from the book, or else asks the solver and stores its win there.
    pub fn solve(
        &mut self,
        position: Position,
        goal: SolveGoal,
        question: Question,
        control: &Control,
    ) -> Result<Solved, Fault> {
        let kind = question.kind()?;
        let mut inquiry = Inquiry::new(&mut self.solver, kind, question, control);
        if goal == SolveGoal::Win
            && let Some(win) = self.knowledge.win(&position, kind)
        {
            return Ok(inquiry.finish(position, Finding::Attack(Solution::Win(win))));
        }
        // A limit of nodes promises the same result in every run, which a race cannot keep.
        let may_race = kind == Kind::Deep && question.nodes.is_none() && self.threads > 1;
        let finding = match goal {
            SolveGoal::Win if may_race => inquiry
                .race(
                    &position,
                    self.threads,
                    self.memory,
                    self.network.clone().unwrap_or_default(),
                )
                .map(Finding::Attack),
            SolveGoal::Win => {
                inquiry.run(1, |it, task| it.solve(&position, &task)).map(Finding::Attack)
            }
            SolveGoal::AllWins => {
                inquiry.run(1, |it, task| it.solve_all(&position, &task)).map(Finding::AllAttacks)
            }
            _ => inquiry.defend(&position, goal == SolveGoal::Refutations).map(Finding::Defence),
        };
        let solved = inquiry.finish(position, finding.blame("position")?);
        self.knowledge.keep_win(&solved);
        Ok(solved)
    }

    /// Solves a position on each thread, and hands `collect` the answers in order. Its error ends
    /// the work at once.
    pub fn solve_each(
        &self,
        records: &[Record],
        goal: SolveGoal,
        question: Question,
        mut collect: impl FnMut(Result<Solved>) -> Result<()>,
    ) -> Result<()> {
        let Self { knowledge, threads, memory, network, .. } = self;
        let jobs = (*threads).min(records.len()).clamp(1, Settings::MAX_THREADS);
        let control = Control::new();
        parallel::in_order(
            records.iter(),
            jobs,
            || Self::new(1, memory / jobs, network.clone(), knowledge.clone()),
            |job, record| Ok(job.solve(record.position()?, goal, question, &control)?),
            |solved| collect(solved).map(|()| true).inspect_err(|_| control.stop()),
        )
    }
}

impl Finding {
    /// The side to move's, the shortest first.
    pub fn wins(&self) -> &[Win] {
        match self {
            Self::Attack(Solution::Win(win)) => std::slice::from_ref(win),
            Self::AllAttacks(all) => &all.wins,
            _ => &[],
        }
    }

    /// The moves that were not settled.
    fn unknown(&self) -> &[Point] {
        match self {
            Self::AllAttacks(Wins { unknown, .. })
            | Self::Defence(Defence::Needed { unknown, .. }) => unknown,
            _ => &[],
        }
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Attack(Solution::Unknown) | Self::Defence(Defence::Unknown))
            || !self.unknown().is_empty()
    }
}

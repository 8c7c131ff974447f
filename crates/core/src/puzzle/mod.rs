//! Questions to the solver, one or many, and their answers as JSON or as trees.

mod defence;
mod json;
mod tree;
mod verify;

use std::time::Duration;

use anyhow::Result;
pub use verify::{Claim, Judgement, Verdict};

use crate::{
    engine::{Control, Network},
    game::{Point, Position},
    parallel,
    solver::{Defence, Kind, Limit, Solution, SolveError, Solver, Task, Win, Wins},
    time::Instant,
};
use pentad_records::Record;

/// What to find out about a position, and within which limits.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub goal: Goal,
    pub kind: Kind,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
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
#[derive(Clone, Debug)]
pub struct Answer {
    pub position: Position,
    pub kind: Kind,
    pub finding: Finding,
    /// Beside a defence: the win that the side to move has before any threat.
    pub wins_first: Option<Win>,
    /// Why something is unknown, if anything is.
    pub limit: Option<Limit>,
    pub nodes: u64,
    pub elapsed: Duration,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Attack(Solution),
    AllAttacks(Wins),
    Defence(Defence),
}

/// What the jobs of a batch share.
pub struct Batch<'a> {
    /// The positions to solve at once.
    pub jobs: usize,
    /// The bytes for the tables of all jobs together.
    pub memory: usize,
    pub network: Option<&'a Network>,
}

impl Batch<'_> {
    /// The most threads that are started.
    pub const MAX_JOBS: usize = 256;
}

impl Question {
    pub fn answer(
        &self,
        solver: &mut Solver,
        position: Position,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        let started = Instant::now();
        let task = Task::new(self.kind).time(self.time).nodes(self.nodes).control(control);
        let finding = match self.goal {
            Goal::Win => Finding::Attack(solver.solve(&position, &task)?),
            Goal::AllWins => Finding::AllAttacks(solver.solve_all(&position, &task)?),
            Goal::Defences | Goal::Refutations => return self.defend(solver, position, control),
        };
        let (limit, nodes) = (solver.limit().filter(|_| finding.is_open()), solver.nodes());
        let (kind, elapsed) = (self.kind, started.elapsed());
        Ok(Answer { position, kind, finding, wins_first: None, limit, nodes, elapsed })
    }

    /// Hands `collect` the answer for each record, in order. Its error ends the batch at once.
    pub fn answer_all(
        &self,
        records: &[Record],
        batch: Batch,
        mut collect: impl FnMut(Result<Answer>) -> Result<()>,
    ) -> Result<()> {
        let (jobs, control) =
            (batch.jobs.min(records.len()).clamp(1, Batch::MAX_JOBS), Control::new());
        parallel::in_order(
            records.iter(),
            jobs,
            || Solver::new(batch.memory / jobs).network(batch.network.cloned()),
            |solver, record| Ok(self.answer(solver, record.position()?, &control)?),
            |answer| collect(answer).map(|()| true).inspect_err(|_| control.stop()),
        )
    }
}

impl Finding {
    /// The word for it in JSON.
    pub fn result(&self) -> &'static str {
        match self {
            Self::Attack(Solution::Win(_)) => "win",
            Self::AllAttacks(all) if !all.wins.is_empty() => "win",
            Self::Attack(Solution::NoWin) => "no-win",
            Self::AllAttacks(all) if all.unknown.is_empty() => "no-win",
            Self::Defence(Defence::Needed { .. }) => "threat",
            Self::Defence(Defence::NotNeeded) => "no-threat",
            _ => "unknown",
        }
    }

    fn is_open(&self) -> bool {
        self.result() == "unknown" || !self.unknown().is_empty()
    }

    /// The moves that were not settled.
    pub fn unknown(&self) -> &[Point] {
        match self {
            Self::AllAttacks(Wins { unknown, .. })
            | Self::Defence(Defence::Needed { unknown, .. }) => unknown,
            _ => &[],
        }
    }
}

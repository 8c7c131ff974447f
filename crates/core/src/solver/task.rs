//! What a solver is asked, and what it answers.

use std::{fmt, sync::Arc, time::Duration};

use crate::{
    game::{Outcome, Point},
    limits::Control,
    proof::{Kind, Proof},
};

/// The kind of win to look for, and when to give up. The default looks for a VCT without limit.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub(super) kind: Kind,
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) control: Control,
    pub(super) wants_refutations: bool,
}

impl Task {
    /// A task without limits.
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Gives up after this long, which includes checking the proof.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Gives up after trying this many moves.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Gives up when `control` is stopped.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Makes [`defend`](super::Solver::defend) say how each losing move loses.
    pub fn refutations(self, wants_refutations: bool) -> Self {
        Self { wants_refutations, ..self }
    }
}

/// What ended a task before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The task's time.
    Time,
    /// The task's nodes.
    Nodes,
    /// The solver's memory.
    Memory,
    /// The task's control.
    Stop,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Stop => "stop",
        })
    }
}

/// Whether the side to move has a win of the kind asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// It has.
    Win(Win),
    /// It has not, though it may win in another way.
    NoWin,
    /// A limit was reached first.
    Unknown,
}

/// A win that has been played out against every reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The attack against the longest defence, from the first move to the five.
    pub line: Vec<Point>,
    /// No defence lasts longer than this many moves of both sides, the five included.
    pub plies: u32,
    /// The answer to every defence.
    pub proof: Proof,
}

impl Win {
    /// A win that a checker has accepted, such as one from a book.
    #[doc(hidden)]
    pub fn checked(line: Vec<Point>, plies: u32, proof: Proof) -> Self {
        Self { line, plies, proof }
    }
}

/// Every first move that wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wins {
    /// A win for each such move, the shortest first.
    pub wins: Vec<Win>,
    /// The moves that were not settled within the limits. No other starts a win of this kind.
    pub unknown: Vec<Point>,
}

/// How the opponent wins after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The move that loses.
    pub mistake: Point,
    /// The opponent's attack after it, against the longest defence and up to the five.
    pub line: Vec<Point>,
    /// The win in the position after the mistake. Moves that lose alike share one.
    pub proof: Arc<Proof>,
}

/// What the opponent would do if the side to move passed, and what can be done about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    /// The opponent threatens a win of the kind asked for.
    #[non_exhaustive]
    Needed {
        /// The threat's main line, from the opponent's first move.
        threat: Vec<Point>,
        /// The moves after which the opponent has no win of that kind.
        stops: Vec<Point>,
        /// Those of the `stops` that are fours after whose block a threat stands again.
        delays: Vec<Point>,
        /// The moves that were not settled within the limits. All other legal moves lose.
        unknown: Vec<Point>,
        /// One for each move that loses, row by row, if the task [asked](Task::refutations).
        refutations: Vec<Refutation>,
    },
    /// The opponent threatens no such win.
    NotNeeded,
    /// A limit was reached before a threat was found.
    Unknown,
}

/// Why a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A winning row stands, or the board is full.
    #[error("the game is over: {}", match .0 {
        Outcome::Win(colour) => format!("{colour} has won"),
        Outcome::Draw => "the board is full".to_owned(),
    })]
    GameOver(Outcome),
}

//! What the book thinks of a position, and how much that is worth.

use std::fmt;

use pentad_core::{
    engine::Score,
    score::{DECISIVE, WIN, of_value},
};
use serde::{Deserialize, Serialize};

/// How sure a score is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The game is open.
    Estimated,
    /// A search, a person or another program gives a result.
    Believed,
    /// The board shows the result, or it rests on proofs that the checker has replayed.
    Proved,
}

/// The work behind a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SearchEffort {
    /// The nodes that Pentad searched. A position counts once for each way that leads to it.
    pub nodes: u64,
    /// The time that they took, on all threads together.
    pub millis: u32,
    /// The plies looked ahead along the best line.
    pub depth: u16,
}

/// A score for the side to move, with its standing and effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evaluation {
    pub(crate) value: i16,
    /// How sure the score is.
    pub standing: Standing,
    /// The work behind it.
    pub effort: SearchEffort,
    /// Whether it is backed up from searches of the position, not seen from an earlier one.
    pub is_backed_up: bool,
}

/// The value of a win whose length nobody has given.
pub const DISTANT_WIN: i16 = DECISIVE as i16;

pub fn is_decisive(value: i16) -> bool {
    value.unsigned_abs() >= DISTANT_WIN.unsigned_abs()
}

pub fn value_of(score: Score) -> i16 {
    score.value().clamp(-WIN, WIN) as i16
}

/// The value of a move, from that of the position after it.
pub fn before_move(value: i16) -> i16 {
    let is_counted = is_decisive(value) && value.unsigned_abs() > DISTANT_WIN.unsigned_abs();
    value.saturating_neg() + if is_counted { value.signum() } else { 0 }
}

/// The value of a position, from that of the move that led to it.
pub fn after_move(value: i16) -> i16 {
    let is_counted = is_decisive(value) && value.unsigned_abs() > DISTANT_WIN.unsigned_abs();
    (-value - if is_counted { value.signum() } else { 0 }).clamp(-WIN as i16, WIN as i16)
}

impl SearchEffort {
    /// Whether this is not much less than `other`, so that it may overrule it.
    pub(crate) fn rivals(self, other: Self) -> bool {
        self.nodes.saturating_mul(2) >= other.nodes
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let nodes = self.nodes.saturating_add(other.nodes);
        Self { nodes, millis: self.millis.saturating_add(other.millis), ..self }
    }
}

impl Evaluation {
    /// An estimate, or a win or loss that is believed.
    pub(crate) fn unproved(value: i16, effort: SearchEffort) -> Self {
        let standing = if is_decisive(value) { Standing::Believed } else { Standing::Estimated };
        Self { value, standing, effort, is_backed_up: false }
    }

    /// The score. A result of unknown length is 1,000 plies away.
    pub fn score(self) -> Score {
        of_value(self.value.into())
    }

    /// Whether the game is won, lost or drawn.
    pub fn is_decided(self) -> bool {
        self.standing > Standing::Estimated
    }

    /// Whether no search or proof of Pentad's is behind it.
    pub(crate) fn is_claim(self) -> bool {
        self.effort.nodes == 0 && self.standing != Standing::Proved
    }

    /// Whether the side to move wins.
    pub fn wins(self) -> bool {
        self.value >= DISTANT_WIN
    }

    /// Whether the side to move loses.
    pub fn loses(self) -> bool {
        self.value <= -DISTANT_WIN
    }

    /// The plies to the end of a won or lost game, if they are known.
    pub fn plies(self) -> Option<u32> {
        let plies = self.score().win_in().or(self.score().loss_in());
        plies.filter(|_| self.value.unsigned_abs() != DISTANT_WIN.unsigned_abs())
    }

    /// The verdict on the move that led here.
    pub(crate) fn for_mover(self) -> Self {
        let effort = SearchEffort { depth: self.effort.depth.saturating_add(1), ..self.effort };
        Self { value: before_move(self.value), effort, ..self }
    }

    /// Orders moves. A proved win beats a believed one, however short that is.
    pub(crate) fn rank(self) -> impl Ord {
        let is_proved = self.standing == Standing::Proved;
        (is_proved && self.wins(), !(is_proved && self.loses()), self.value, self.effort)
    }
}

impl fmt::Display for Evaluation {
    /// As a [`Score`], or as `win`, `loss` or `draw`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            None if self.wins() => f.pad("win"),
            None if self.loses() => f.pad("loss"),
            None if self.is_decided() => f.pad("draw"),
            _ => self.score().fmt(f),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Estimated => "estimated",
            Self::Believed => "believed",
            Self::Proved => "proved",
        })
    }
}

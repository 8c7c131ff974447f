//! How good a position is for the side to move.

use std::{fmt, ops::Neg};

/// A position's worth to the side to move: an estimate, or a win or loss at a known distance.
///
/// It prints as `35`, `+M5` (a win with the fifth stone from now) or `-M4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

/// The value of a win on the board. A win in `n` plies is worth `WIN - n`.
pub const WIN: i32 = 30_000;
/// Values from here up are wins.
pub const DECISIVE: i32 = WIN - 1_000;
/// No estimate goes past this.
pub const MAX_ESTIMATE: i32 = 6_000;
/// An estimate is the logit of the win chance, times this.
pub const PER_LOGIT: i32 = 200;

/// The score with this [`value`](Score::value).
pub const fn of_value(value: i32) -> Score {
    Score(value)
}

/// A chance as JSON gives it, to three decimals.
pub fn rounded(chance: f64) -> f64 {
    (chance * 1e3).round() / 1e3
}

impl Score {
    /// The score as a number: 0 is level, 200 a win chance of 73%, and wins lie beyond 29,000.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The expected result, from 0 for a loss to 1 for a win. A draw counts half.
    pub fn win_chance(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(PER_LOGIT)).exp())
    }

    /// The plies until the side to move has won, if it wins by force.
    pub fn win_in(self) -> Option<u32> {
        (self.0 >= DECISIVE).then(|| WIN.abs_diff(self.0))
    }

    /// The plies until the side to move has lost, if it loses by force.
    pub fn loss_in(self) -> Option<u32> {
        (-self).win_in()
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same score as the opponent sees it.
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.win_in(), self.loss_in()) {
            (Some(plies), _) => format!("+M{plies}"),
            (_, Some(plies)) => format!("-M{plies}"),
            _ => self.0.to_string(),
        })
    }
}

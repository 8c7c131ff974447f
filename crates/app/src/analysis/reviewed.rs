//! What a review says of one move.

use pentad_core::{
    game::{Colour, Point},
    score::rounded,
};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Reason, Variation, Verdict};

/// One move, beside the best one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ReviewedMove {
    /// The move's number, from 1. Passes and a setup's stones have none.
    pub number: usize,
    /// Who played it.
    pub colour: Colour,
    /// The move, and best play after it.
    pub played: Variation,
    /// The best move, which may be the one played.
    pub best: Variation,
    /// What was wrong with the move, if anything.
    pub verdict: Option<Verdict>,
    /// Whether the move wins, or all but wins, and the best one wins much faster.
    pub slow_win: bool,
    /// Whether the game was lost already, and the move loses much faster or ignores the play.
    pub fast_loss: bool,
    /// Why the move is marked, where the game has words for it.
    pub reason: Option<Reason>,
    /// The line of the best move, if that is worth showing in this one's place.
    pub better: Vec<Point>,
    /// The move's place among all moves, from 1. The tenth stands for all worse ones too.
    pub rank: usize,
    /// The win chance that it gave away, from 0 to 1.
    #[serde(serialize_with = "three_places")]
    pub given_away: f64,
    /// The share of the win chance that it kept, from 0 to 1, if the move was a choice.
    pub accuracy: Option<f64>,
    /// Whether it was the only block of a four.
    pub forced: bool,
    /// How the game stood for its player before the move.
    pub standing: Standing,
    /// How the move was judged.
    pub phase: Phase,
}

/// Whether a player wins by force, loses by force, or neither as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "GameStanding")]
#[allow(missing_docs)]
pub enum Standing {
    Won,
    Open,
    Lost,
}

/// A move of a `set` opening is not judged, and one in the `opening` is judged by the opening rule.
/// Only those in `play` count for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Phase {
    Set,
    Opening,
    Play,
}

impl ReviewedMove {
    /// The rank that stands for all worse ones too.
    pub const LAST_RANK: usize = 10;

    /// The move as the best one, with nothing to remark on.
    pub(super) fn unmarked(number: usize, colour: Colour, played: Variation) -> Self {
        Self {
            number,
            colour,
            standing: Standing::of(&played),
            best: played.clone(),
            played,
            verdict: None,
            slow_win: false,
            fast_loss: false,
            reason: None,
            better: Vec::new(),
            rank: 1,
            given_away: 0.0,
            accuracy: None,
            forced: false,
            phase: Phase::Play,
        }
    }

    /// The same scores without any mark, for a move that need not be the strongest.
    pub(super) fn excused(&self, phase: Phase) -> Self {
        let Self { number, colour, played, best, rank, standing, .. } = self.clone();
        Self { best, rank, standing, phase, ..Self::unmarked(number, colour, played) }
    }

    /// The line that should have been played, where the difference is worth a remark.
    pub fn better(&self) -> Option<&Variation> {
        Some(&self.best).filter(|_| !self.better.is_empty())
    }
}

impl Standing {
    pub(super) fn of(best: &Variation) -> Self {
        match (best.score.win_in(), best.score.loss_in()) {
            (Some(_), _) => Self::Won,
            (_, Some(_)) => Self::Lost,
            _ => Self::Open,
        }
    }
}

fn three_places<S: Serializer>(chance: &f64, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(rounded(*chance))
}

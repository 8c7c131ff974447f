//! Works out when the manager will call the game drawn.
//!
//! Few managers say so. A wrong guess would make the brain overlook a real loss, so it guesses only
//! where the manager shows who it is.

use super::info::{Info, Time};
use crate::game::{Position, Rule};

/// Piskvork draws with this many points left, and Gomocup's judge does so in renju.
const POINTS_LEFT: usize = 25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draws {
    /// What `max_moves` said: a number of stones, or that there is no limit.
    told: Option<Option<usize>>,
    /// How many of the latest settings came in the order in which Piskvork starts a game.
    in_piskvorks_order: u8,
    is_piskvork: bool,
    /// Whether `game_type` says that the opponent is a brain, as Piskvork and the judge do.
    is_between_brains: bool,
}

impl Draws {
    /// Takes note of each setting as it arrives.
    pub fn hear(&mut self, info: &Info) {
        match *info {
            Info::MaxMoves(stones) => self.told = Some(stones),
            Info::GameType(kind) => {
                self.is_piskvork = self.in_piskvorks_order == 3;
                self.is_between_brains = kind > 0;
            }
            _ => {}
        }
        self.in_piskvorks_order = match (self.in_piskvorks_order, info) {
            (_, Info::MaxMemory(_)) => 1,
            (1, Info::Time(Time::Match(_))) => 2,
            (2, Info::Time(Time::Turn(_))) => 3,
            _ => 0,
        };
    }

    /// The number of stones at which this game is drawn, unless it goes on to a full board.
    pub fn at(&self, position: &Position) -> Option<usize> {
        let ends_early =
            self.is_piskvork || (self.is_between_brains && position.rule() == Rule::Renju);
        self.told.unwrap_or(ends_early.then(|| position.size().area().saturating_sub(POINTS_LEFT)))
    }
}

//! The limits of a tournament, and one player's clock.

use std::{fmt, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the protocol's `time_left` says when there is no game clock.
const UNLIMITED_MS: u64 = i32::MAX as u64;

/// The limits on a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TimeControl {
    /// The most for one move.
    pub turn_ms: Option<u64>,
    /// The most for a whole game.
    pub game_ms: Option<u64>,
    /// What each move adds to the game's time.
    pub increment_ms: u64,
    /// The nodes for one move. Brains are trusted to count them.
    pub nodes: Option<u64>,
    /// How far past a limit a player may go without losing.
    pub tolerance_ms: u64,
}

impl TimeControl {
    /// These limits, or a second a move if there are none.
    pub fn or_usual(self) -> Self {
        let has_other_limit = self.game_ms.is_some() || self.nodes.is_some();
        Self { turn_ms: self.turn_ms.or((!has_other_limit).then_some(1000)), ..self }
    }

    /// The `INFO` lines that announce these limits.
    pub(crate) fn info(&self) -> Vec<String> {
        // Brains differ in the turn that they assume, so one is always stated.
        let turn = self.enforced_turn_ms().or(self.game_ms).unwrap_or(UNLIMITED_MS);
        let mut lines = vec![format!("timeout_turn {turn}")];
        lines.push(format!("timeout_match {}", self.game_ms.unwrap_or(0)));
        if self.increment_ms > 0 {
            lines.push(format!("time_increment {}", self.increment_ms));
        }
        lines.extend(self.nodes.map(|nodes| format!("max_node {nodes}")));
        lines
    }

    /// A node limit alone still needs a deadline, or a hung brain would stop the tournament.
    fn enforced_turn_ms(&self) -> Option<u64> {
        let ample = |nodes: u64| (nodes / 10).clamp(30_000, UNLIMITED_MS);
        self.turn_ms.or(self.nodes.filter(|_| self.game_ms.is_none()).map(ample))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = Duration::from_millis;
        let increment = Some(self.increment_ms).filter(|&ms| ms > 0);
        let limits = [
            self.game_ms.map(|ms| format!("{:?} a game", time(ms))),
            increment.map(|ms| format!("{:?} increment", time(ms))),
            self.turn_ms.map(|ms| format!("{:?} a move", time(ms))),
            self.nodes.map(|nodes| format!("{nodes} nodes a move")),
        ];
        f.write_str(&limits.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    limits: TimeControl,
    pub spent: Duration,
    pub turns: u32,
    /// The time of the latest turn.
    pub latest: Duration,
}

impl GameClock {
    pub fn new(limits: TimeControl) -> Self {
        Self { limits, spent: Duration::ZERO, turns: 0, latest: Duration::ZERO }
    }

    /// The value for `INFO time_left`.
    pub fn left_ms(&self) -> u64 {
        self.game_left_ms().unwrap_or(UNLIMITED_MS)
    }

    /// What is left of the game's time, if there is a limit on that.
    pub fn game_left_ms(&self) -> Option<u64> {
        self.remainder(0).map(|left| left.as_millis() as u64)
    }

    /// By how much a next reply of this length would pass a limit. A turn of no time only asks for
    /// haste, so it cannot be passed.
    pub fn lateness_ms(&self, ms: u32) -> u64 {
        let turn = self.limits.turn_ms.filter(|&ms| ms > 0);
        let limit = turn.into_iter().chain(self.game_left_ms()).min();
        limit.map_or(0, |limit| u64::from(ms).saturating_sub(limit))
    }

    /// How long the next reply may take. The game's tolerance is granted once, not at each move.
    pub fn allowance(&self) -> Duration {
        let tolerance = self.limits.tolerance_ms;
        let turn = self.limits.enforced_turn_ms().map(|ms| Duration::from_millis(ms + tolerance));
        turn.into_iter().chain(self.remainder(tolerance)).min().unwrap_or(Duration::MAX)
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.turns += 1;
        self.latest = time;
    }

    fn remainder(&self, extra_ms: u64) -> Option<Duration> {
        // A result file may state any limits.
        let increments = self.limits.increment_ms.saturating_mul(self.turns.into());
        let granted = self.limits.game_ms?.saturating_add(increments).saturating_add(extra_ms);
        Some(Duration::from_millis(granted).saturating_sub(self.spent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_clock_gains_increments_and_is_overdrawn_only_once() {
        let (turn_ms, game_ms) = (Some(600), Some(1000));
        let limits =
            TimeControl { turn_ms, game_ms, increment_ms: 50, tolerance_ms: 100, nodes: None };
        let mut clock = GameClock::new(limits);
        for (left, allowed, spent) in [(1000, 700, 650), (400, 500, 490), (0, 60, 60), (0, 50, 0)] {
            assert_eq!((clock.left_ms(), clock.allowance().as_millis()), (left, allowed));
            assert_eq!(clock.lateness_ms(spent as u32), spent - spent.min(600).min(left));
            clock.charge(Duration::from_millis(spent));
        }
    }
}

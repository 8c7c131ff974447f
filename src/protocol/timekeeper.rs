//! Makes a clock of whichever time limits a manager has sent.

use std::time::Duration;

use super::info::Time;
use crate::engine::Clock;

/// The time for a move when no limit of any kind is given.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// Managers say "no limit" with 2³¹ − 1 ms, and some count down from there.
const ENDLESS: Duration = Duration::from_millis(2_000_000_000);
/// Yixin-Board says "no limit" with this time for the game, and then with this for a move.
const YIXIN_ENDLESS_GAME: Duration = Duration::from_secs(100_000);
const YIXIN_ENDLESS_TURN: Duration = Duration::from_secs(2000);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timekeeper {
    turn: Option<Duration>,
    /// The time for the whole game; zero if the manager said there is no limit.
    whole: Option<Duration>,
    increment: Duration,
    /// What the manager last said was left, less what was spent since.
    told: Option<Duration>,
    /// Whether no move was made since `told` arrived.
    fresh: bool,
    /// The time that this game's moves took, and the increments that they earned.
    spent: Duration,
    earned: Duration,
    yixin: bool,
}

impl Timekeeper {
    pub fn set(&mut self, time: Time) {
        match time {
            Time::Turn(turn) => self.turn = Some(turn),
            Time::Increment(increment) => self.increment = increment.min(ENDLESS),
            Time::Left(left) => (self.told, self.fresh) = (Some(left), true),
            Time::Match(whole) => {
                if self.whole != Some(whole) {
                    self.new_game();
                }
                self.whole = Some(whole);
            }
        }
    }

    /// Reads the limits as Yixin-Board means them.
    pub fn expect_yixin(&mut self) {
        self.yixin = true;
    }

    /// Winds the clock up again. A `time_left` that no move has used yet is meant for this game.
    pub fn new_game(&mut self) {
        self.told = self.told.filter(|_| self.fresh);
        (self.spent, self.earned) = (Duration::ZERO, Duration::ZERO);
    }

    /// Books a move, for managers that do not send `time_left` before each one.
    pub fn spend(&mut self, time: Duration) {
        self.told = self.told.map(|left| left.saturating_sub(time) + self.increment);
        self.fresh = false;
        self.spent += time;
        self.earned += self.increment;
    }

    /// The clock for the next move, which may be `bounded` by depth or nodes instead.
    pub fn clock(&self, bounded: bool) -> Clock {
        let left = self.left().filter(|&left| left < ENDLESS);
        let default = (left.is_none() && !bounded).then_some(DEFAULT_TURN);
        let turn = match self.turn {
            Some(YIXIN_ENDLESS_TURN) if self.yixin && left.is_none() => None,
            turn => turn.map(|turn| turn.min(ENDLESS)).or(default),
        };
        let mut clock = Clock::default();
        (clock.turn, clock.left, clock.increment) = (turn, left, self.increment);
        clock
    }

    fn left(&self) -> Option<Duration> {
        match self.whole {
            Some(YIXIN_ENDLESS_GAME) if self.yixin => None,
            // A game without a limit cannot have run out of time.
            Some(Duration::ZERO) => self.told.filter(|left| self.fresh && !left.is_zero()),
            whole => self.told.or(whole.map(|all| (all + self.earned).saturating_sub(self.spent))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn told(times: &[Time]) -> Timekeeper {
        let mut keeper = Timekeeper::default();
        times.iter().for_each(|&time| keeper.set(time));
        keeper
    }

    #[test]
    fn the_default_turn_holds_only_without_any_limit() {
        assert_eq!(told(&[]).clock(false).turn, Some(DEFAULT_TURN));
        assert_eq!(told(&[]).clock(true), Clock::default());
        assert_eq!(told(&[Time::Left(ms(9000))]).clock(false).turn, None);
        for left in [0, i32::MAX as u64] {
            let unlimited = told(&[Time::Match(ms(0)), Time::Left(ms(left))]);
            assert_eq!(unlimited.clock(false), told(&[]).clock(false));
        }
    }

    #[test]
    fn only_yixin_board_means_no_limit_by_its_long_times() {
        let mut keeper = told(&[
            Time::Match(ms(100_000_000)),
            Time::Left(ms(99_000_000)),
            Time::Turn(ms(2_000_000)),
        ]);
        let limits = |keeper: &Timekeeper| (keeper.clock(false).turn, keeper.clock(false).left);
        assert_eq!(limits(&keeper), (Some(ms(2_000_000)), Some(ms(99_000_000))));
        keeper.expect_yixin();
        assert_eq!(limits(&keeper), (None, None));
        keeper.set(Time::Match(ms(99_000_000)));
        assert_eq!(limits(&keeper), (Some(ms(2_000_000)), Some(ms(99_000_000))));
    }

    #[test]
    fn a_match_limit_sent_alone_runs_down_until_the_next_game() {
        let mut keeper = told(&[Time::Match(ms(1000)), Time::Increment(ms(10))]);
        keeper.spend(ms(300));
        keeper.set(Time::Match(ms(1000)));
        assert_eq!(keeper.clock(false).left, Some(ms(710)));
        keeper.new_game();
        assert_eq!(keeper.clock(false).left, Some(ms(1000)));
    }

    #[test]
    fn time_left_outlives_a_start_until_a_move_has_used_it() {
        let mut keeper = told(&[Time::Match(ms(1000)), Time::Left(ms(1500))]);
        keeper.new_game();
        keeper.spend(ms(100));
        assert_eq!(keeper.clock(false).left, Some(ms(1400)));
        keeper.new_game();
        assert_eq!(keeper.clock(false).left, Some(ms(1000)));
    }
}

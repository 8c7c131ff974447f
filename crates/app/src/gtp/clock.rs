//! GTP's clock: a main time, and then periods for so many stones each (Canadian byo-yomi).

use std::time::Duration;

use pentad_core::engine::Clock;

/// A time for a number of stones, or for the whole game if that is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub time: Duration,
    pub stones: u32,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerClock {
    left: Period,
    overtime: Option<Period>,
}

impl PlayerClock {
    /// The clock that `time_settings` means, unless that is none.
    pub fn new(main: Duration, overtime: Period) -> Option<Self> {
        let is_unlimited =
            if overtime.time.is_zero() { main.is_zero() } else { overtime.stones == 0 };
        let overtime = (!overtime.time.is_zero()).then_some(overtime);
        (!is_unlimited).then_some(Self { left: Period { time: main, stones: 0 }, overtime })
    }

    /// The clock after `time_left`.
    pub fn showing(clock: Option<Self>, left: Period) -> Self {
        Self { left, overtime: clock.and_then(|clock| clock.overtime) }
    }

    fn period(&self) -> Period {
        self.overtime
            .filter(|_| self.left.stones == 0 && self.left.time.is_zero())
            .unwrap_or(self.left)
    }

    /// The same, as the engine plans with it.
    pub fn for_engine(&self) -> Clock {
        let (mut clock, Period { time, stones }) = (Clock::default(), self.period());
        match time.checked_div(stones) {
            Some(turn) => clock.turn = Some(turn),
            None => {
                clock.increment = self.overtime.map(|it| it.time / it.stones).unwrap_or_default();
                clock.left = Some(time + clock.increment);
            }
        }
        clock
    }

    /// Keeps the time of a controller that sends no `time_left`.
    pub fn charge(&mut self, spent: Duration) {
        let Period { time, stones } = self.period();
        let rest = Period { time: time.saturating_sub(spent), stones: stones.saturating_sub(1) };
        self.left = match (self.overtime, stones) {
            (Some(overtime), 0) if spent > time => {
                self.left = overtime;
                return self.charge(spent - time);
            }
            (overtime, 1) => overtime.unwrap_or(self.left),
            _ => rest,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, time: u64, stones: u32) -> Option<PlayerClock> {
        PlayerClock::new(
            Duration::from_secs(main),
            Period { time: Duration::from_secs(time), stones },
        )
    }

    #[test]
    fn overtime_for_no_stones_means_no_limit() {
        assert_eq!([clock(60, 1, 0), clock(0, 0, 0)], [None, None]);
        assert_eq!(clock(60, 0, 0).unwrap().for_engine().left, Some(Duration::from_secs(60)));
    }

    #[test]
    fn the_main_time_runs_into_periods_that_start_afresh() {
        let mut clock = clock(10, 30, 3).unwrap();
        let turns = [4, 10, 20, 1].map(|spent| {
            clock.charge(Duration::from_secs(spent));
            clock.for_engine().turn.map(|turn| turn.as_secs())
        });
        assert_eq!(turns, [None, Some(13), Some(6), Some(10)]);
    }
}

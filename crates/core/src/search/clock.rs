//! Time management: how long a move may take.

use std::time::Duration;

use super::Tunables;
use crate::limits::Clock;

/// What is left of the game's time once enough is set aside to pass many more moves through pipes.
fn spendable(left: Duration) -> Duration {
    left.saturating_sub((left / 16 + Duration::from_millis(60)).min(Duration::from_secs(1)))
}

/// When a search is aborted.
pub fn hard_limit(clock: &Clock) -> Option<Duration> {
    let margin = |turn: Duration| (turn / 8).min(Duration::from_millis(30) + turn / 200);
    let by_turn = clock.turn.map(|turn| turn - margin(turn));
    let by_game = clock.left.map(spendable).map(|left| left / 4 + clock.increment.min(left / 2));
    by_turn.into_iter().chain(by_game).min()
}

/// How sure the last iteration was of its move.
#[derive(Clone, Copy, Debug)]
pub struct Steadiness {
    /// The share of all nodes that the best move took. Rivals that are hard to refute lower it,
    /// and so does a hunt, which thereby gets more time.
    pub best_move_share: f64,
    /// How far the score has fallen below its recent average.
    pub score_drop: i32,
    /// How often the best move has changed. Each change counts half as much an iteration later.
    pub changes: f64,
}

/// When no further iteration begins. Without a game clock, saving time gains nothing.
pub fn soft_limit(clock: &Clock, steadiness: Steadiness, tunables: &Tunables) -> Option<Duration> {
    let share = spendable(clock.left?).as_secs_f64() / f64::from(tunables.moves_to_go);
    let percent = |tunable: i32| f64::from(tunable) / 100.0;
    // Each factor is near one for a usual move.
    let rivalry = 0.82 + percent(tunables.clock_by_rivalry) * (0.65 - steadiness.best_move_share);
    let drop = f64::from(steadiness.score_drop) / 100.0;
    let worry = (1.0 + percent(tunables.clock_by_drop) * drop).clamp(0.8, 1.8);
    let doubt = 1.0 + percent(tunables.clock_by_changes) * (steadiness.changes - 0.3);
    let steady = share + 0.6 * clock.increment.as_secs_f64();
    Duration::try_from_secs_f64(steady * rivalry * worry * doubt).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn the_hard_limit_stays_inside_both_clocks() {
        let times = [0, 1, 50, 1000, 180_000, u64::MAX].map(Duration::from_millis);
        for (turn, left) in times.into_iter().flat_map(|turn| times.map(|left| (turn, left))) {
            for increment in times {
                let clock = Clock { turn: Some(turn), left: Some(left), increment };
                let limit = hard_limit(&clock).unwrap();
                assert!(limit.is_zero() || limit < turn.min(left), "{clock:?}");
            }
        }
        assert_eq!(hard_limit(&Clock::default()), None);
    }

    #[test]
    fn only_caro_saves_time_for_longer_games() {
        let clock = Clock { left: Some(Duration::from_secs(60)), ..Clock::default() };
        let steadiness = Steadiness { best_move_share: 0.5, score_drop: 0, changes: 0.0 };
        let limit =
            |rule| soft_limit(&clock, steadiness, &Tunables::default().under(rule)).unwrap();
        let saves = |&rule: &Rule| limit(rule) < limit(Rule::Freestyle);
        let saving: Vec<_> = Rule::ALL.iter().copied().filter(saves).collect();
        assert_eq!(saving, [Rule::Caro, Rule::CaroExact]);
    }
}

//! Shares the limits of one decision among the many searches that it makes.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::engine::{Clock, Control, Engine, Query, Score};
use crate::game::{Point, Position};
use crate::limits::Budget;

/// A move and its score for the side that plays it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rated {
    pub point: Point,
    pub score: Score,
}

/// Runs searches that each take a `share`, from 0 to 1, of the time and nodes that are left.
pub(super) struct Thinker<'a> {
    engine: &'a mut Engine,
    /// Follows the caller's control, for the time of the whole decision.
    budget: Budget,
    /// The searches' own control: a clock set on the caller's would restart with each of them.
    control: &'a Control,
    nodes_left: Option<u64>,
    depth: Option<u32>,
}

impl Thinker<'_> {
    /// A decision has no natural end, so one without limits gets this many nodes.
    const DEFAULT_NODES: u64 = 2_000_000;
    const WATCH_INTERVAL: Duration = Duration::from_millis(2);

    /// Lets `work` think within the limits of `query` and `control`.
    pub fn run<T>(
        engine: &mut Engine,
        query: &Query,
        control: &Control,
        work: impl FnOnce(&mut Thinker) -> T,
    ) -> T {
        let budget = Budget::on_clock(query.clock, allowance, None, control);
        let unlimited = allowance(&query.clock).is_none() && query.depth.is_none();
        let nodes_left = query.nodes.or(unlimited.then_some(Self::DEFAULT_NODES));
        let control = &control.sibling();
        let mut watched = budget.clone();
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            // If the system refuses this thread, a stop still counts between two searches.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(Self::WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout)
                {
                    watched.poll();
                    if watched.is_exhausted() {
                        return control.stop();
                    }
                }
            });
            work(&mut Thinker { engine, budget, control, nodes_left, depth: query.depth })
        })
    }

    /// The best `count` of the `allowed` moves, best first.
    pub fn best(
        &mut self,
        position: &Position,
        allowed: &[Point],
        count: usize,
        share: f64,
    ) -> Vec<Rated> {
        self.rank(position, allowed, Query { lines: count, ..Query::default() }, share)
    }

    /// The `count` of the `allowed` moves that leave the game most level, the most level first.
    pub fn level(
        &mut self,
        position: &Position,
        allowed: &[Point],
        count: usize,
        share: f64,
    ) -> Vec<Rated> {
        self.rank(
            position,
            allowed,
            Query { lines: count, aim: Some(0), ..Query::default() },
            share,
        )
    }

    /// The score for the side to move.
    pub fn score(&mut self, position: &Position, share: f64) -> Score {
        self.search(position, Query::default(), share).first().map_or(Score(0), |best| best.score)
    }

    /// Gives as many moves as asked for: where the search names too few, the first allowed ones
    /// fill up, at the last score.
    fn rank(
        &mut self,
        position: &Position,
        allowed: &[Point],
        mut query: Query,
        share: f64,
    ) -> Vec<Rated> {
        let count = query.lines;
        query.excluded = position.free_points().filter(|point| !allowed.contains(point)).collect();
        let mut moves = self.search(position, query, share);
        moves.retain(|rated| allowed.contains(&rated.point));
        let score = moves.last().map_or(Score(0), |last| last.score);
        for &point in allowed {
            if moves.len() < count && moves.iter().all(|rated| rated.point != point) {
                moves.push(Rated { point, score });
            }
        }
        moves
    }

    fn search(&mut self, position: &Position, mut query: Query, share: f64) -> Vec<Rated> {
        self.budget.poll();
        if self.budget.is_exhausted() {
            self.control.stop();
        }
        let time = allowance(self.budget.clock());
        query.clock.turn = time.map(|all| all.saturating_sub(self.budget.elapsed()).mul_f64(share));
        query.nodes = self.nodes_left.map(|nodes| (nodes as f64 * share) as u64);
        query.depth = self.depth;
        query.analysis = true;
        let Ok(report) = self.engine.search_with(position, &query, self.control, |_| {}) else {
            return Vec::new();
        };
        let spent = report.nodes / self.engine.settings().threads.max(1) as u64;
        self.nodes_left = self.nodes_left.map(|nodes| nodes.saturating_sub(spent));
        report.lines.iter().map(|line| Rated { point: line.moves[0], score: line.score }).collect()
    }
}

/// Most of the turn, but no more of the game's time than one important move deserves.
fn allowance(clock: &Clock) -> Option<Duration> {
    const MARGIN: Duration = Duration::from_millis(10);
    const LONGEST: Duration = Duration::from_secs(365 * 86_400); // Keeps the arithmetic in range.
    let of_turn = clock.turn.map(|turn| turn - turn / 10);
    let of_game = clock.left.map(|left| (left / 8).saturating_add(clock.increment).min(left / 2));
    let time = of_turn.into_iter().chain(of_game).min()?;
    Some(time.saturating_sub(MARGIN).min(LONGEST))
}

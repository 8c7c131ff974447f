//! Finds a move and a reply that together bring the score near an aim.

use std::time::{Duration, Instant};

use crate::{
    engine::{Clock, Control, Engine, Query, Report, SearchError},
    game::Position,
};

/// The first moves that get a reply searched.
const CANDIDATES: usize = 4;
/// The nodes of each search in the first round, and the factor from one round to the next.
const FIRST_NODES: u64 = 2_000;
const GROWTH: u32 = 2;
/// The share of a game's remaining time that the pair may take.
const SHARE_OF_LEFT: u32 = 10;

/// Works in ever longer rounds, so that a stop at any time leaves a whole round's answer.
pub(super) struct PairSearch<'a> {
    pub engine: &'a mut Engine,
    pub position: &'a Position,
    /// The limits, and the points barred to the first move.
    pub query: &'a Query,
    pub aim: i32,
    pub control: &'a Control,
}

impl PairSearch<'_> {
    /// A report whose line starts with the pair; or has one move, if that ends the game.
    pub fn run(
        mut self,
        clock: impl Fn() -> Clock,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        let began = Instant::now();
        let time_left =
            || allowance(&clock()).map(|allowed| allowed.saturating_sub(began.elapsed()));
        let max_nodes = self.query.nodes.unwrap_or(u64::MAX);
        let mut nodes = FIRST_NODES.min(max_nodes.div_ceil(CANDIDATES as u64 + 1));
        let mut best = self.round(nodes, time_left())?;
        let mut last_round = best.nodes;
        loop {
            best.elapsed = began.elapsed();
            progress(&best);
            // The next round costs about as much as all before it; the rest is a margin.
            let has_time = time_left().is_none_or(|left| left > best.elapsed * GROWTH);
            let has_nodes = best.nodes + last_round * u64::from(GROWTH) <= max_nodes;
            let was_cut_short = last_round >= nodes;
            if !(has_time && has_nodes && was_cut_short) {
                return Ok(best);
            }
            nodes *= u64::from(GROWTH);
            let mut next = self.round(nodes, time_left())?;
            if self.control.is_stopped() {
                return Ok(best);
            }
            last_round = next.nodes;
            next.nodes += best.nodes;
            best = next;
        }
    }

    /// Picks first moves that come near the aim, and lets a reply to each come nearer.
    fn round(&mut self, nodes: u64, time: Option<Duration>) -> Result<Report, SearchError> {
        let mut firsts = self.query.clone();
        (firsts.clock, firsts.nodes) = (Clock::default(), Some(nodes));
        firsts.clock.turn = time.map(|time| time / (CANDIDATES as u32 + 1));
        let mut replies = firsts.clone();
        (firsts.lines, replies.aim, replies.excluded) = (CANDIDATES, Some(-self.aim), Vec::new());
        let mut report = self.engine.search_with(self.position, &firsts, self.control, |_| {})?;
        for line in &mut report.lines {
            line.moves.truncate(1);
            let mut after = self.position.clone();
            after.play(line.moves[0]).expect("the engine plays on free points");
            if after.outcome().is_none() {
                let reply = self.engine.search_with(&after, &replies, self.control, |_| {})?;
                let moves = [&line.moves[..], &reply.lines[0].moves].concat();
                (line.score, line.moves, line.proved) = (-reply.score(), moves, false);
                report.nodes += reply.nodes;
            }
        }
        report.lines.sort_by_key(|line| line.score.value().abs_diff(self.aim));
        report.lines.truncate(1);
        Ok(report)
    }
}

fn allowance(clock: &Clock) -> Option<Duration> {
    clock.turn.into_iter().chain(clock.left.map(|left| left / SHARE_OF_LEFT)).min()
}

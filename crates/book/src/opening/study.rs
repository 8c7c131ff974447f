//! Searching all that the advice at a stage depends on, two plies deeper in each round.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use anyhow::Result;
use pentad_core::engine::{Control, Engine, Query, Report};

use super::{
    advice::Advice,
    plan::{Plan, Want},
    stage::Stage,
};
use crate::{
    Book,
    verdict::{is_decisive, value_of},
};

/// A line that costs more is left at its first impression.
const MOST_COST: f64 = 5.0;
const LAST_DEPTH: u32 = 60;
/// A search with less time would only blur what is known.
const LEAST_TIME: Duration = Duration::from_millis(50);

/// The means of finding out what to do at a stage.
pub struct Study<'a> {
    /// Where the scores are kept.
    pub book: &'a Book,
    /// The engine.
    pub engine: &'a mut Engine,
    /// The turn's time and the nodes for all searches together, and the depth of each.
    pub limits: &'a Query,
    /// Ends the study early.
    pub control: &'a Control,
    /// How many of the stones that may be placed are listed.
    pub placements: usize,
}

struct Spent {
    since: Instant,
    nodes: u64,
}

impl Study<'_> {
    /// Searches until a limit is reached. `progress` hears of each round.
    pub fn run(mut self, stage: &Stage, mut progress: impl FnMut(&Advice)) -> Result<Advice> {
        self.book.check_writable()?;
        let last_depth = self.limits.depth.unwrap_or(LAST_DEPTH).min(LAST_DEPTH);
        let (mut depth, mut spent) = (0, Spent { since: Instant::now(), nodes: 0 });
        loop {
            let next = (depth + 2).min(last_depth);
            let is_whole = self.round(stage, next, depth == 0, &mut spent)?;
            depth = if is_whole { next } else { depth };
            let mut advice = stage.advice(self.book, self.placements)?;
            (advice.depth, advice.nodes) = (depth, spent.nodes);
            if !is_whole || depth == last_depth {
                return Ok(advice);
            }
            progress(&advice);
        }
    }

    /// Returns whether every search reached the depth.
    fn round(
        &mut self,
        stage: &Stage,
        depth: u32,
        is_first: bool,
        spent: &mut Spent,
    ) -> Result<bool> {
        let (mut done, mut is_whole) = (HashSet::new(), true);
        loop {
            let mut wants = Plan::new(self.book, stage, MOST_COST)?.wants();
            wants.retain(|it| done.insert((it.position.moves().to_vec(), it.lines, it.only.len())));
            if wants.is_empty() {
                return Ok(is_whole);
            }
            for want in wants {
                // Without these there would be no advice, so they are searched whatever the limits.
                let is_vital = is_first && (want.cost == 0.0 || want.position.moves().len() == 2);
                let report = match is_vital {
                    true => Some(self.search(want, Query::depth(depth), &Control::new())?),
                    false => (self.query_within_limits(depth, spent))
                        .map(|query| self.search(want, query, self.control))
                        .transpose()?,
                };
                spent.nodes += report.as_ref().map_or(0, |report| report.nodes);
                is_whole &=
                    report.is_some_and(|it| it.depth >= depth || is_decisive(value_of(it.score())));
            }
        }
    }

    /// Nothing, once a limit is reached.
    fn query_within_limits(&self, depth: u32, spent: &Spent) -> Option<Query> {
        let mut query = Query::depth(depth);
        query.clock.turn =
            self.limits.clock.turn.map(|all| all.saturating_sub(spent.since.elapsed()));
        query.nodes = self.limits.nodes.map(|all| all.saturating_sub(spent.nodes));
        let has_time = query.clock.turn.is_none_or(|left| left >= LEAST_TIME);
        (has_time && query.nodes != Some(0) && !self.control.is_stopped()).then_some(query)
    }

    fn search(&mut self, want: Want, mut query: Query, control: &Control) -> Result<Report> {
        (query.analysis, query.distinct) = (true, true);
        (query.lines, query.only) = (want.lines, want.only);
        let answer = self.book.search(self.engine, &want.position, &query, control, |_| {})?;
        answer.unsaved.map_or(Ok(answer.report), Err)
    }
}

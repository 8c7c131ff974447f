//! Searching all that the advice at a stage depends on, with most effort on what decides it.
//!
//! A search for many lines only names the fifth moves. Each that may matter is then searched on its
//! own, which sees far deeper for the same nodes.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use anyhow::Result;
use pentad_core::{
    engine::{Control, Engine, Query, Report},
    game::Point,
};

use super::{
    advice::Advice,
    plan::{Plan, Want},
    stage::Stage,
};
use crate::{
    Book, BookRef,
    evaluation::{is_decisive, value_of},
};

/// A line that costs more is left at its first impression.
const MOST_COST: f64 = 5.0;
const FIRST_DEPTH: u32 = 2;
const LAST_DEPTH: u32 = 60;
/// The nodes of the smallest search after the first look, and of the largest.
const LEAST_NODES: u64 = 1000;
const MOST_NODES: u64 = 1 << 48;
/// A move that comes to matter late catches up by this factor, so that a bad one drops out cheaply.
const CATCH_UP: u64 = 4;
/// A search with less time would only blur what is known.
const LEAST_TIME: Duration = Duration::from_millis(50);

/// What it takes to find out what to do at a stage.
pub struct Study<'a> {
    /// Where the scores are kept.
    pub book: BookRef<'a>,
    /// The engine.
    pub engine: &'a mut Engine,
    /// The turn's time and the nodes for all searches together, and the depth of each.
    pub limits: &'a Query,
    /// Ends the study early.
    pub control: &'a Control,
    /// How many of the stones that may be placed are listed.
    pub placements: usize,
}

/// The work so far.
struct Spent {
    since: Instant,
    nodes: u64,
    searches: HashMap<(Vec<Point>, usize, usize), Searched>,
}

/// The latest search for one want.
#[derive(Clone, Copy)]
struct Searched {
    nodes: u64,
    depth: u32,
    /// Whether it reached the last depth or a result.
    is_final: bool,
}

impl Spent {
    fn on(&self, want: &Want) -> Option<Searched> {
        self.searches.get(&want.key()).copied()
    }
}

impl Study<'_> {
    /// Searches until a limit is reached. `progress` hears of each round.
    pub fn run(mut self, stage: &Stage, mut progress: impl FnMut(&Advice)) -> Result<Advice> {
        self.book.with(Book::check_writable)?;
        let mut spent = Spent { since: Instant::now(), nodes: 0, searches: HashMap::new() };
        self.reserve_table(stage);
        let mut quota = LEAST_NODES;
        loop {
            let is_whole = self.round(stage, quota, &mut spent)?;
            let wants = self.wants(stage)?;
            let mut advice = self.book.with(|book| stage.advice(book, self.placements))?;
            let foremost = wants.iter().find_map(|want| spent.on(want));
            (advice.depth, advice.nodes) = (foremost.map_or(0, |it| it.depth), spent.nodes);
            let is_final = |want| spent.on(want).is_some_and(|it| it.is_final);
            if !is_whole || quota > MOST_NODES || wants.iter().all(is_final) {
                return Ok(advice);
            }
            if spent.nodes > 0 {
                progress(&advice);
            }
            quota *= 2;
        }
    }

    fn wants(&self, stage: &Stage) -> Result<Vec<Want>> {
        self.book.with(|book| Ok(Plan::new(book, stage, MOST_COST)?.searches(stage)))
    }

    /// An engine fits its table to a query, and would start a new one for each larger search.
    fn reserve_table(&mut self, stage: &Stage) {
        let stopped = Control::new();
        stopped.stop();
        _ = self.engine.search_with(&stage.position, self.limits, &stopped, |_| {});
    }

    /// Gives each want its share of the `quota` of nodes, and returns whether the limits allowed it.
    fn round(&mut self, stage: &Stage, quota: u64, spent: &mut Spent) -> Result<bool> {
        let mut is_whole = true;
        loop {
            let mut has_searched = false;
            for want in self.wants(stage)? {
                let last = spent.on(&want);
                let Some(mut query) = self.next_query(&want, last, quota) else { continue };
                let nodes = query.nodes.unwrap_or(0);
                // Without these there would be no advice, so they are searched whatever the limits.
                let is_vital = last.is_none()
                    && (want.position == stage.position || want.position.moves().len() == 2);
                is_whole &= is_vital || self.fit_into_limits(&mut query, last, spent);
                if !is_whole && !is_vital {
                    continue;
                }
                let (key, control) =
                    (want.key(), if is_vital { &Control::new() } else { self.control });
                let report = self.search(want, query, control)?;
                let is_final =
                    report.depth >= self.last_depth() || is_decisive(value_of(report.score()));
                let depth = report.depth.max(last.map_or(0, |last| last.depth));
                spent.searches.insert(key, Searched { nodes, depth, is_final });
                spent.nodes += report.nodes;
                has_searched = true;
            }
            if !has_searched {
                return Ok(is_whole);
            }
        }
    }

    fn last_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(LAST_DEPTH).min(LAST_DEPTH)
    }

    /// The next step towards a want's share of the `quota`, unless it has had nearly as much.
    fn next_query(&self, want: &Want, last: Option<Searched>, quota: u64) -> Option<Query> {
        if last.is_none() && want.lines > 1 {
            return Some(Query::depth(FIRST_DEPTH.min(self.last_depth())));
        }
        let share = (quota as f64 / (1.0 + want.cost)) as u64;
        let done = last.map_or(0, |last| last.nodes);
        let is_due = share >= LEAST_NODES.max(done + done / 2);
        let mut query = Query::depth(self.last_depth());
        query.nodes = Some(share.min(done.max(LEAST_NODES) * CATCH_UP));
        (is_due && !last.is_some_and(|last| last.is_final)).then_some(query)
    }

    /// Whether enough is left of the limits for a search that would add something.
    fn fit_into_limits(&self, query: &mut Query, last: Option<Searched>, spent: &Spent) -> bool {
        query.clock.turn =
            self.limits.clock.turn.map(|all| all.saturating_sub(spent.since.elapsed()));
        let nodes_left = self.limits.nodes.map(|all| all.saturating_sub(spent.nodes));
        query.nodes = query.nodes.into_iter().chain(nodes_left).min();
        let has_nodes = nodes_left.is_none_or(|left| left > last.map_or(0, |last| last.nodes));
        let has_time = query.clock.turn.is_none_or(|left| left >= LEAST_TIME);
        has_time && has_nodes && !self.control.is_stopped()
    }

    fn search(&mut self, want: Want, mut query: Query, control: &Control) -> Result<Report> {
        (query.analysis, query.distinct) = (true, true);
        (query.lines, query.only) = (want.lines, want.only);
        let answer = self.book.search(self.engine, &want.position, &query, control, |_| {})?;
        answer.unsaved.map_or(Ok(answer.report), Err)
    }
}

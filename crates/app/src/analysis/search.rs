//! The best moves in one position, or an opponent's move.

use std::num::NonZero;

use pentad_core::{
    engine::{Control, Line, Query, Report, Settings},
    game::{Colour, GameError, Move, Point, Position, Symmetry},
    score::rounded,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Variation, confirm};
use crate::{
    Fault, Limits, Listener, Session,
    fault::Blame,
    place::{About, check_open},
    play::{Rung, ladder_report},
};

/// What a search looks for. It is an analysis, unless it has a `rung` or a `strength`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SearchOptions {
    /// How many of the best moves get a line: by default one, or all of `only`.
    pub lines: Option<NonZero<u16>>,
    /// Consider no other moves.
    pub only: Vec<Point>,
    /// Do not consider these moves.
    pub exclude: Vec<Point>,
    /// Play as an opponent of fixed strength, from 1 to 12, who heeds neither limits nor books.
    #[schemars(with = "Option<u8>", range(min = 1, max = 12))]
    pub rung: Option<Rung>,
    /// Play as an opponent from 0, a beginner, to 100, who varies and makes a forced move at once.
    pub strength: Option<u8>,
    /// Makes an opponent's choices repeatable.
    pub seed: Option<u64>,
    /// Forget earlier searches first.
    pub fresh: bool,
}

/// The object of `pentad analyze --json`.
#[derive(Serialize, JsonSchema)]
pub struct SearchResult {
    #[serde(flatten)]
    about: About,
    moves: Vec<Move>,
    pub(crate) to_move: Colour,
    /// The last iteration.
    pub depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time_ms: u64,
    /// The chance of a draw after the best move. Half of it is part of that move's `win_chance`.
    pub draw_chance: Option<f64>,
    /// The best moves, best first; never empty.
    pub lines: Vec<RankedLine>,
}

/// One of the best moves.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Line")]
pub struct RankedLine {
    /// The move and its score.
    #[serde(flatten)]
    pub variation: Variation,
    /// The move's mirror images, which are just as good.
    pub mirrors: Vec<Point>,
}

impl Session {
    /// Searches until a limit is reached or `control` is stopped. Each iteration is progress.
    pub fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        options: &SearchOptions,
        control: &Control,
        mut listener: Listener<SearchResult>,
    ) -> Result<SearchResult, Fault> {
        check_open(position)?;
        let query = options.narrow(limits.query(), position)?;
        if options.fresh {
            self.forget();
        }
        if let Some(rung) = options.rung {
            let report = ladder_report(rung, position, &query, options.seed, control)?;
            return Ok(SearchResult::of(position, &report));
        }
        let mut searcher = match options.strength {
            Some(strength) => self.opponent(strength, options.seed, &query),
            None => self.analyst(),
        };
        let mut report = searcher.search(position, &query, control, &mut |report| {
            listener.iter_mut().for_each(|hear| hear(&SearchResult::of(position, report)));
        })?;
        // Whoever cancels a search wants no more work, but one without limits can end no other way.
        if query.analysis && (!control.is_stopped() || limits == Limits::default()) {
            confirm(position, &mut report);
        }
        Ok(SearchResult::of(position, &report))
    }
}

impl SearchOptions {
    fn narrow(&self, mut query: Query, position: &Position) -> Result<Query, Fault> {
        if self.strength > Some(Settings::FULL_STRENGTH) {
            return Err(Fault::in_field("strength", "a strength is from 0 to 100"));
        } else if self.strength.is_some() && self.rung.is_some() {
            return Err(Fault::in_field("rung", "an opponent has a rung or a strength, not both"));
        } else if let Some(field) = self.strength.map(|_| "strength").or(self.rung.map(|_| "rung"))
            && self.lines.is_some_and(|lines| lines.get() > 1)
        {
            let cause = format_args!("an opponent gives one move: leave out {field}");
            return Err(Fault::in_field("lines", cause));
        }
        query.only = on_board(&self.only, position).blame("only")?;
        query.excluded = on_board(&self.exclude, position).blame("exclude")?;
        if let Some(&point) = query.only.iter().find(|&&point| !position.is_legal(point)) {
            let why = if position.is_free(point) { "forbidden to Black" } else { "already taken" };
            return Err(Fault::in_field("only", format_args!("{point} is {why}")));
        }
        let is_left = |point| {
            (query.only.is_empty() || query.only.contains(&point))
                && !query.excluded.contains(&point)
                && position.is_legal(point)
        };
        if !position.free_points().any(is_left) {
            return Err(Fault::in_field("exclude", "no legal move is left to consider"));
        }
        if self.strength.is_none() {
            (query.analysis, query.shortest, query.distinct) = (true, true, query.only.is_empty());
            query.lines = self.lines.map_or(query.only.len().max(1), |lines| lines.get().into());
        }
        Ok(query)
    }
}

fn on_board(points: &[Point], position: &Position) -> Result<Vec<Point>, GameError> {
    let (mut points, size) = (points.to_vec(), position.size());
    points.sort_unstable();
    points.dedup();
    match points.iter().find(|&&point| !size.contains(point)) {
        Some(&point) => Err(GameError::OffBoard(point, size)),
        None => Ok(points),
    }
}

impl SearchResult {
    fn of(position: &Position, report: &Report) -> Self {
        let rank = |line: &Line| RankedLine {
            variation: line.into(),
            mirrors: Symmetry::mirror_images(position, line.moves[0]),
        };
        Self {
            about: About::of(position),
            moves: position.history(),
            to_move: position.to_move(),
            depth: report.depth,
            selective_depth: report.selective_depth,
            nodes: report.nodes,
            time_ms: report.elapsed.as_millis() as u64,
            draw_chance: report.draw_chance().map(rounded),
            lines: report.lines.iter().map(rank).collect(),
        }
    }
}

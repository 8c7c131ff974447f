use std::num::NonZero;

use pentad_core::{
    analysis::{confirm, search_json},
    engine::{Control, Engine, Query, Report, Settings},
    game::{self, GameError, Position},
};
use serde::{Deserialize, Serialize};

use super::recast;
use crate::{
    answer::{Blame, Fault},
    handler::{Book, Caller, Handler},
    place::{About, Depth, Limits, Place},
    words::{Colour, Move, Point, values},
};

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Wish {
    /// How many of the best moves get a line: by default one, or all of `only`.
    lines: Option<NonZero<u16>>,
    /// Consider no other moves.
    only: Vec<Point>,
    /// Do not consider these moves.
    exclude: Vec<Point>,
    /// Play as an opponent from 0, a beginner, to 100, who varies and makes a forced move at once.
    strength: Option<u8>,
    /// Makes that opponent's choices repeatable.
    seed: Option<u64>,
    /// Forget earlier searches first.
    fresh: bool,
}

/// The object of `pentad analyze --json`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SearchResult {
    #[serde(flatten)]
    about: About,
    moves: Vec<Move>,
    to_move: Colour,
    depth: u32,
    selective_depth: u32,
    nodes: u64,
    time_ms: u64,
    /// The chance of a draw after the best move. Half of it is part of that move's `win_chance`.
    draw_chance: Option<f64>,
    /// The best moves, best first; never empty.
    lines: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Line {
    #[serde(flatten)]
    variation: Variation,
    /// The move's mirror images, which are just as good.
    mirrors: Vec<Point>,
}

/// A move, its worth to the player who makes it, and the play that is expected to follow.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Variation {
    #[serde(rename = "move")]
    point: Point,
    /// 0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000.
    score: i32,
    /// From 0 to 1. A draw counts half.
    win_chance: f64,
    /// The plies to a forced win.
    win_in: Option<u32>,
    /// The plies to a forced loss.
    loss_in: Option<u32>,
    /// Whether that win or loss is proved, and not only believed.
    proved: bool,
    /// The move and its continuation.
    line: Vec<Point>,
}

pub fn run(
    handler: &mut Handler,
    caller: &mut Caller,
    place: Place,
    limits: Limits,
    depth: Depth,
    wish: Wish,
) -> Result<SearchResult, Fault> {
    let position = place.open_position()?;
    let strength = wish.strength()?;
    let (is_fresh, seed) = (wish.fresh, wish.seed.filter(|_| wish.strength.is_some()));
    let query = wish.narrow(limits.query(depth), &position)?;
    let ((engine, book), control) = (handler.opponent(strength, seed, &query), caller.control);
    if is_fresh {
        engine.clear();
    }
    let result = |report: &Report| recast::<SearchResult>(search_json(&position, report));
    let mut report = search(book, engine, &position, &query, control, &mut |report| {
        result(report).iter().for_each(|progress| caller.report(progress));
    })?;
    if query.analysis && !control.is_stopped() {
        confirm(&position, &mut report);
    }
    result(&report)
}

/// Searches with the book, if there is one.
pub fn search(
    book: Option<&dyn Book>,
    engine: &mut Engine,
    position: &Position,
    query: &Query,
    control: &Control,
    progress: &mut dyn FnMut(&Report),
) -> Result<Report, Fault> {
    match book {
        Some(book) => {
            book.search(engine, position, query, control, progress).map_err(Fault::failed)
        }
        None => engine.search_with(position, query, control, progress).blame("position"),
    }
}

impl Wish {
    fn strength(&self) -> Result<u8, Fault> {
        match self.strength {
            None => Ok(Settings::FULL_STRENGTH),
            Some(strength) if strength > Settings::FULL_STRENGTH => {
                Err(Fault::in_field("strength", "a strength is from 0 to 100"))
            }
            Some(_) if self.lines.is_some_and(|lines| lines.get() > 1) => {
                Err(Fault::in_field("lines", "an opponent gives one move: leave out strength"))
            }
            Some(strength) => Ok(strength),
        }
    }

    fn narrow(self, mut query: Query, position: &Position) -> Result<Query, Fault> {
        query.only = on_board(self.only, position).blame("only")?;
        query.excluded = on_board(self.exclude, position).blame("exclude")?;
        if let Some(point) = query.only.iter().find(|&&point| !position.is_legal(point)) {
            return Err(Fault::in_field("only", format_args!("{point} is not a legal move")));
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
            (query.analysis, query.shortest) = (true, true);
            query.distinct = query.only.is_empty();
            query.lines = self.lines.map_or(query.only.len().max(1), |lines| lines.get().into());
        }
        Ok(query)
    }
}

fn on_board(points: Vec<Point>, position: &Position) -> Result<Vec<game::Point>, GameError> {
    let (mut points, size) = (values(points), position.size());
    points.sort_unstable();
    points.dedup();
    match points.iter().find(|&&point| !size.contains(point)) {
        Some(&point) => Err(GameError::OffBoard(point, size)),
        None => Ok(points),
    }
}

//! The best moves in one position.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::{
    engine::{Control, Engine, Report},
    game::{Point, Position, parse_moves},
    records::{Record, Tree},
};
use pentad_book::Book;
use pentad_core::{
    analysis::{confirm, search_json},
    render::{add_search, search_table},
};
use pentad_records::picture::Diagram;

use super::{Args, opening};
use crate::{book, input, terminal};

const USUAL_TIME: Duration = Duration::from_secs(5);
const USUAL_LINES: usize = 3;

pub fn run(
    args: &Args,
    record: &Record,
    mut tree: Option<Tree>,
    engine: &mut Engine,
    book: Option<&Book>,
    control: &Control,
) -> Result<()> {
    let position = record.position()?;
    ensure!(position.outcome().is_none(), "the game is over: use --review, or an earlier --after");
    if let Some(stage) = args.stage.stage(&position)? {
        return opening::run(args, (&stage, &position), book, engine, control);
    } else if args.stage.opening.is_some() {
        input::note("the opening is over, so this is an ordinary analysis");
    }
    let mut query = args.limits(USUAL_TIME);
    query.only = only(args, &position).context("--only")?;
    query.distinct = query.only.is_empty();
    let usual_lines = if query.distinct { USUAL_LINES } else { query.only.len() };
    query.lines = args.lines.map_or(usual_lines, usize::from);
    query.excluded = excluded(args, &position)?;

    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let mut report = book::search(book, engine, &position, &query, control, |report| {
        show_progress(&live, &position, report);
    })?;
    confirm(&position, &mut report);
    live.finish_and_clear();

    tree.as_mut().map(|tree| add_search(tree, &position, &report)).transpose()?;
    let diagram = Diagram::new(&position).colour(terminal::wants_colour());
    let ranks = report.lines.iter().zip('1'..='9');
    let board = ranks.fold(diagram, |board, (line, rank)| board.mark(line.moves[0], rank)).text();
    let text = format!("{board}\n{}", search_table(&position, &report));
    args.deliver(tree.as_ref(), search_json(&position, &report), text)
}

fn excluded(args: &Args, position: &Position) -> Result<Vec<Point>> {
    let points = points_on(position, &args.exclude).context("--exclude")?;
    let is_left = |point| position.is_legal(point) && !points.contains(&point);
    ensure!(position.free_points().any(is_left), "no legal move is left to consider");
    Ok(points)
}

fn only(args: &Args, position: &Position) -> Result<Vec<Point>> {
    let points = points_on(position, &args.only)?;
    ensure!(points.is_empty() == args.only.is_empty(), "name a move, such as h7");
    for &point in &points {
        ensure!(position.is_free(point), "{point} is already taken");
        ensure!(position.is_legal(point), "{point} is forbidden to Black");
    }
    Ok(points)
}

fn points_on(position: &Position, lists: &[String]) -> Result<Vec<Point>> {
    let points = parse_moves(&lists.join(","))?;
    for &point in &points {
        ensure!(position.size().contains(point), "{point} is off the board");
    }
    Ok(points)
}

/// Redraws the table on a terminal, and elsewhere logs a line for each iteration.
fn show_progress(live: &ProgressBar, position: &Position, report: &Report) {
    if live.is_hidden() {
        let (depth, best, score) = (report.depth, report.best_move(), report.score());
        let _ = writeln!(io::stderr(), "depth {depth}: {best} {score}"); // The result matters more.
    } else {
        live.set_message(search_table(position, report));
        live.force_draw();
    }
}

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
    records::Record,
};
use pentad_core::{
    analysis::{Variation, confirm},
    render::{Diagram, search_table},
};
use serde_json::{Value, json};

use super::Args;
use crate::terminal;

const USUAL_TIME: Duration = Duration::from_secs(5);
const USUAL_LINES: usize = 3;

pub fn run(args: &Args, record: &Record, engine: &mut Engine, control: &Control) -> Result<()> {
    let position = record.position()?;
    ensure!(position.outcome().is_none(), "the game is over: use --review, or an earlier --after");
    let mut query = args.limits(USUAL_TIME);
    query.lines = args.lines.map_or(USUAL_LINES, usize::from);
    query.excluded = excluded(args, &position)?;

    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let mut report = engine.search_with(&position, &query, control, |report| {
        show_progress(&live, &position, report);
    })?;
    confirm(&position, &mut report);
    live.finish_and_clear();

    if args.json {
        return Ok(writeln!(io::stdout(), "{}", to_json(&position, &report))?);
    }
    let diagram = Diagram::new(&position).colour(terminal::wants_colour());
    let ranks = report.lines.iter().zip('1'..='9');
    let board = ranks.fold(diagram, |board, (line, rank)| board.mark(line.moves[0], rank)).text();
    Ok(write!(io::stdout(), "{board}\n{}", search_table(&position, &report))?)
}

fn excluded(args: &Args, position: &Position) -> Result<Vec<Point>> {
    let points = parse_moves(&args.exclude.join(",")).context("--exclude")?;
    if let Some(point) = points.iter().find(|&&point| !position.size().contains(point)) {
        anyhow::bail!("--exclude: {point} is off the board");
    }
    let is_left = |point| position.is_legal(point) && !points.contains(&point);
    ensure!(position.free_points().any(is_left), "no legal move is left to consider");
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

fn to_json(position: &Position, report: &Report) -> Value {
    json!({
        "version": 1,
        "rule": position.rule(),
        "size": position.size(),
        "moves": position.moves(),
        "to_move": position.to_move(),
        "depth": report.depth,
        "selective_depth": report.selective_depth,
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis() as u64,
        "lines": report.lines.iter().map(Variation::from).collect::<Vec<_>>(),
    })
}

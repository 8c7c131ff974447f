//! `pentad analyze`

mod position;
mod review;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pentad::{
    engine::{Control, Engine, Query},
    records::Record,
};

use crate::{
    input::PositionArgs,
    options::{EngineOptions, parse_time},
};

/// Find the best moves in a position, or review a whole game
///
/// A finished game is reviewed move by move, for blunders and missed wins. Any other position is
/// searched for its best moves. Each game in a file of several is taken in turn.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad analyze h8i9h9 --rule renju --lines 5 --exclude h10,h7
  pentad analyze game.psq --after 20 --time 30s
  pentad analyze game.sgf --html review.html")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves to give [default: 3]
    #[arg(short = 'n', long, value_name = "N", conflicts_with = "whole")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Moves not to consider, such as h10,h7
    #[arg(short = 'x', long, value_name = "MOVES", conflicts_with = "whole")]
    exclude: Vec<String>,
    /// The time for a search [default: 5s, or 500ms for each move of a review]
    #[arg(short, long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The depth at which a search ends
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The nodes at which a search ends
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search until Ctrl-C
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes", "whole"])]
    infinite: bool,
    #[command(flatten)]
    review: ReviewArgs,
    /// Print a line of JSON for each position or game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(clap::Args)]
#[group(id = "whole")]
struct ReviewArgs {
    /// Review the game even if it is unfinished
    #[arg(long)]
    review: bool,
    /// Review from this move on, to pass over a set opening
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// Write the review as one self-contained web page too
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    fn wants_review(&self, record: &Record) -> bool {
        let ReviewArgs { review, from, html } = &self.review;
        let wants_position =
            self.position.after.is_some() || self.lines.is_some() || !self.exclude.is_empty();
        let is_finished = record.outcome.is_some() && !wants_position && !self.infinite;
        *review || from.is_some() || html.is_some() || is_finished
    }

    /// The limits asked for, or else `usual_time`.
    fn limits(&self, usual_time: Duration) -> Query {
        let is_limited = self.infinite || self.depth.is_some() || self.nodes.is_some();
        let mut query = Query::default();
        query.clock.turn = self.time.or((!is_limited).then_some(usual_time));
        (query.depth, query.nodes, query.analysis) = (self.depth, self.nodes, true);
        query
    }
}

pub fn run(args: Args) -> Result<()> {
    let records = match &args.review.html {
        Some(path) => {
            args.position.check_output(path)?;
            vec![args.position.record()?]
        }
        None => args.position.records()?,
    };
    let mut engine = Engine::new(args.engine.settings()?);
    let control = Control::new();
    if !records.iter().any(|record| args.wants_review(record)) {
        // Ctrl-C ends the search and keeps its result. A review has none until it is whole.
        let control = control.clone();
        ctrlc::set_handler(move || control.stop())?;
    }
    let count = records.len();
    for (number, record) in (1..).zip(records) {
        ensure!(!control.is_stopped(), "stopped before game {number} of {count}");
        if count > 1 && !args.json {
            writeln!(io::stdout(), "{}Game {number}", if number > 1 { "\n" } else { "" })?;
        }
        engine.clear();
        let done = match args.wants_review(&record) {
            true => review::run(&args, record, &mut engine),
            false => position::run(&args, &record, &mut engine, &control),
        };
        if count > 1 { done.with_context(|| format!("game {number}"))? } else { done? }
    }
    Ok(())
}

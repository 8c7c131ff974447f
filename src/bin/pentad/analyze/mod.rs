//! `pentad analyze`

mod tasks;

use std::{
    ffi::OsStr,
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pentad::{
    engine::Control,
    records::{FileFormat, Record},
};
use pentad_app::{Session, name, parse_time};
use pentad_core::files::{FileKind, OutputFile};
use tasks::Analysis;

use crate::{
    input::PositionArgs,
    options::{BookOption, EngineOptions, StageArgs},
    output::check_board,
    terminal::{exit_in_order, interruptible, say},
};

const NOT_FOR_OPENINGS: [&str; 5] = ["whole", "exclude", "only", "sgf", "output"];

/// Find the best moves in a position, or review a whole game
///
/// A finished game is reviewed move by move, for blunders and missed wins. Any other position is
/// searched for its best moves. Each game in a file of several is taken in turn.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad analyze h8i9h9 --rule renju --lines 5 --exclude h10,h7
  pentad analyze --black h8,i9 --white h9 --only h7,j9
  pentad analyze h8h9j10g9 --opening soosorv-8 --declared 5
  pentad analyze game.psq --after 20 --time 30s
  pentad analyze game.sgf --html review.html -o reviewed.sgf")]
#[command(mut_arg("opening", |opening| opening.conflicts_with_all(NOT_FOR_OPENINGS)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves to give [default: 3]
    #[arg(short = 'n', long, value_name = "N", conflicts_with = "whole")]
    lines: Option<NonZero<u16>>,
    /// Moves not to consider, such as h10,h7
    #[arg(short = 'x', long, value_name = "MOVES", conflicts_with = "whole")]
    exclude: Vec<String>,
    /// Score just these moves, such as h7,j9
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["whole", "exclude"])]
    only: Vec<String>,
    /// The time for a search [default: 5s; 30s with --opening; 500ms for each move of a review]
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
    stage: StageArgs,
    #[command(flatten)]
    review: ReviewArgs,
    /// Print a line of JSON for each position or game
    #[arg(long)]
    json: bool,
    /// Print SGF, with scores as comments and the engine's lines as variations
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    /// Write that tree to this .sgf or .lib file too
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    book: BookOption,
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
        let wants_position = self.position.after.is_some()
            || self.stage.opening.is_some()
            || self.lines.is_some()
            || !self.exclude.is_empty()
            || !self.only.is_empty();
        let has_ended = record.outcome.is_some() && !record.moves.is_empty();
        let is_finished = has_ended && !wants_position && !self.infinite;
        *review || from.is_some() || html.is_some() || is_finished
    }

    /// Refuses, before any search, an output file that cannot be written or would replace another.
    fn check_outputs(&self) -> Result<()> {
        let inputs = self.position.source.iter().chain(&self.engine.network).chain(&self.book.book);
        let (tree, page) = (self.output.as_deref(), self.review.html.as_deref());
        let is_shared = tree.is_some() && tree.map(place) == page.map(place);
        ensure!(!is_shared, "--output and --html need a file each");
        if let Some(path) = tree {
            OutputFile::apart_from(path, tree_format(path)?.into(), inputs.clone())?;
        }
        page.map_or(Ok(()), |path| OutputFile::apart_from(path, FileKind::Page, inputs).map(drop))
    }
}

/// Where a file is or will be, however its path is spelt.
fn place(path: &Path) -> (Option<PathBuf>, Option<&OsStr>) {
    (Path::new(".").join(path).with_file_name(".").canonicalize().ok(), path.file_name())
}

fn tree_format(path: &Path) -> Result<FileFormat> {
    let format = FileFormat::named_by(path)
        .filter(|format| matches!(format, FileFormat::Sgf | FileFormat::Lib));
    format.with_context(|| format!("cannot write {}: end the name in .sgf or .lib", name(path)))
}

pub fn run(args: Args) -> Result<()> {
    args.check_outputs()?;
    let mut input = args.position.input();
    input.default_to_opening(args.stage.opening);
    let knowledge = args.book.open_for(&mut input)?;
    let (records, mut tree) = if args.output.is_some() || args.sgf {
        input.record_and_tree().map(|(record, tree)| (vec![record], Some(tree)))?
    } else if args.review.html.is_some() {
        (vec![input.record()?], None)
    } else {
        (input.records()?, None)
    };
    if let Some((path, tree)) = args.output.as_ref().zip(tree.as_ref()) {
        check_board(path, tree_format(path)?, tree.size())?;
    }
    let settings = args.engine.settings()?;
    knowledge.work(|knowledge| {
        // Ctrl-C ends a search and keeps its result. A review has none until it is whole.
        let control = &match records.iter().any(|record| args.wants_review(record)) {
            true => exit_in_order(knowledge, || {}).map(|()| Control::new())?,
            false => interruptible()?,
        };
        let (session, count) = (&mut Session::new(settings, knowledge.clone()), records.len());
        for (number, record) in (1..).zip(records) {
            ensure!(!control.is_stopped(), "stopped before game {number} of {count}");
            if count > 1 && !args.json {
                say(format_args!("{}Game {number}", if number > 1 { "\n" } else { "" }))?;
            }
            session.forget();
            let done = Analysis { args: &args, session, control, tree: tree.take() }.run(record);
            if count > 1 { done.with_context(|| format!("game {number}"))? } else { done? }
        }
        Ok(())
    })
}

//! `pentad analyze`

mod games;
mod outputs;
mod positions;
mod reviews;

use std::{
    ffi::OsStr,
    num::NonZero,
    path::{Path, PathBuf},
    process,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use games::Games;
use outputs::Outputs;
use pentad::{
    game::Point,
    records::{FileFormat, Record},
};
use pentad_app::{
    Limits, Session, analysis::ReviewOptions, counted, input::Input, name, parse_time,
};
use pentad_core::files::{FileKind, OutputFile};

use crate::{
    input::{FilterArgs, PositionArgs},
    options::{BookOption, EngineOptions, Jobs, StageArgs},
    output::check_board,
    terminal::{interruptible, note},
};

/// The exit status after Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Find the best moves in a position, or review games
///
/// A finished game is reviewed move by move: where it was decided, and why. Any other position is
/// searched for its best moves. Many files, collections and match results are reviewed on all cores,
/// with totals by player.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad analyze h8i9h9 --rule renju --lines 5 --exclude h10,h7
  pentad analyze --black h8,i9 --white h9 --only h7,j9
  pentad analyze h8h9j10g9 --opening soosorv-8 --declared 5
  pentad analyze game.psq --after 20 --time 30s
  pentad analyze game.sgf --html review.html -o reviewed.sgf
  pentad analyze *.psq results.jsonl --player Ada --lost --html ada.html --puzzles ada.sgf")]
#[command(mut_arg("opening", |opening| opening.conflicts_with_all(["exclude", "only"])))]
#[command(mut_group("whole", |whole| whole.conflicts_with_all(["declared", "offered", "swapped"])))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// More games, files or match results
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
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
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "whole")]
struct ReviewArgs {
    /// Review a game even if it is unfinished
    #[arg(long)]
    review: bool,
    /// Review from this move on
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// The first N moves were given, and get no marks [default: as the file says]
    #[arg(long, value_name = "N")]
    set_opening: Option<usize>,
    /// Write the review as a web page too; for many games an index, with their pages in a folder
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the missed wins that have one solution to this .sgf file
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Print every move of many games, in place of a line for each game
    #[arg(long, conflicts_with_all = ["json", "sgf"])]
    each: bool,
    /// End with the totals by player, also for one game and with --json
    #[arg(long, conflicts_with = "sgf")]
    totals: bool,
}

impl Args {
    fn wants_review(&self, record: &Record) -> bool {
        let wants_position = self.position.after.is_some()
            || self.stage.is_under_way()
            || self.lines.is_some()
            || !self.exclude.is_empty()
            || !self.only.is_empty();
        let has_ended = record.outcome.is_some() && !record.moves.is_empty();
        self.review != ReviewArgs::default() || has_ended && !wants_position && !self.infinite
    }

    fn review_options(&self) -> ReviewOptions {
        let ReviewArgs { from, set_opening, ref puzzles, .. } = self.review;
        ReviewOptions { from, set_opening, puzzles: puzzles.is_some(), opening: self.stage.opening }
    }

    fn limits(&self, usual_time: Duration) -> Limits {
        let (nodes, depth) = (self.nodes.and_then(NonZero::new), self.depth.and_then(NonZero::new));
        let limits = Limits { time: self.time, nodes, depth };
        if self.infinite { limits } else { limits.or_time(usual_time) }
    }

    fn input(&self) -> Result<Input> {
        let mut input = self.position.input();
        input.sources.extend_from_slice(&self.more);
        let is_move = |it: &PathBuf| it.to_string_lossy().parse::<Point>().is_ok() && !it.exists();
        ensure!(!self.more.iter().any(is_move), "give a game's moves as one word, such as h8i9");
        input.default_to_opening(self.stage.opening);
        Ok(input)
    }

    /// Refuses, before any search, an output file that cannot be written or would replace another.
    fn check_outputs(&self, input: &Input) -> Result<()> {
        let inputs = input.sources.iter().chain(&self.engine.network).chain(&self.book.book);
        let ReviewArgs { html, puzzles, .. } = &self.review;
        let places =
            Vec::from_iter([&self.output, html, puzzles].into_iter().flatten().map(|it| place(it)));
        let is_shared = (1..places.len()).any(|at| places[..at].contains(&places[at]));
        ensure!(!is_shared, "--output, --html and --puzzles need a file each");
        if let Some(path) = puzzles {
            let is_sgf = FileFormat::named_by(path) == Some(FileFormat::Sgf);
            ensure!(is_sgf, "cannot write {}: end the name in .sgf", name(path));
        }
        for path in self.output.iter().chain(puzzles) {
            OutputFile::apart_from(path, tree_format(path)?.into(), inputs.clone())?;
        }
        html.iter()
            .try_for_each(|it| OutputFile::apart_from(it, FileKind::Page, inputs.clone()).map(drop))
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
    let mut input = args.input()?;
    args.check_outputs(&input)?;
    let knowledge = args.book.open_for(&mut input)?;
    let games = Games::read(input.clone(), args.filter.filter()?);
    let mut first = games.first_two();
    let only = if first.len() == 1 { first.pop().transpose()? } else { None };
    if let Some((path, game)) =
        args.output.as_ref().zip(only.as_ref().or(first.iter().flatten().next()))
    {
        check_board(path, tree_format(path)?, game.tree.size())?;
    }
    let (settings, control) = (args.engine.settings()?, &interruptible()?);
    let (is_whole, bad) = knowledge.work(|knowledge| {
        let mut outputs = Outputs::new(&args, &input, only.is_none())?;
        let sessions = &mut [(); 2].map(|()| Session::new(settings.clone(), knowledge.clone()));
        let done = if let Some(game) = only {
            (reviews::one(&args, game, &mut sessions[0], control, &mut outputs)?, 0)
        } else {
            let games = first.into_iter().chain(games.rest(control));
            let bad = reviews::many(&args, games, sessions, control, &mut outputs)?;
            (!control.is_stopped(), bad)
        };
        if !done.0 && outputs.is_many {
            note(format_args!("stopped after reviewing {}", counted(outputs.totals.games, "game")));
        }
        outputs.finish().map(|()| done)
    })?;
    if !is_whole {
        process::exit(INTERRUPTED);
    }
    let advice = "--skip-bad allows that";
    ensure!(bad == 0 || input.skip_bad, "{bad} of the games or files had to be skipped; {advice}");
    Ok(())
}

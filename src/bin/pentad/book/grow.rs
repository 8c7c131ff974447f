//! `pentad book grow`

use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use pentad::{
    game::{Position, format_moves},
    records::Record,
};
use pentad_book::{Book, Goal, Growth, Progress, Stage, Standing};
use pentad_core::shard::Shard;

use super::{default_to_book, interruptible, meter::Meter, positions};
use crate::{
    input::{PositionArgs, note},
    options::{Jobs, network_named, parse_time},
    stage::StageArgs,
};

/// Extend the book from a position, or from each position of a file
#[derive(clap::Args)]
#[command(after_help = "Without a limit it grows until Ctrl-C. Each search is stored as it ends.

Examples:
  pentad book grow h8i9j10 --rule renju --time 10m --book my.book
  pentad book grow h8h9j10 --opening soosorv-8 --time 1h --book my.book
  parallel pentad book grow h8 --time 1h --shard {}/4 --book part-{}.book ::: 1 2 3 4")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    stage: StageArgs,
    /// Stop after this long, such as 30s, 10m or 8h
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after searching this many nodes in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after this many searches, each of which adds up to three positions
    #[arg(long, value_name = "N")]
    searches: Option<u64>,
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = Growth::DEFAULT_EFFORT)]
    #[arg(value_parser = clap::value_parser!(u64).range(100..))]
    effort: u64,
    /// Take only this share of the lines, for `book merge` to join
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    jobs: Jobs,
    /// Evaluate with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<std::path::PathBuf>,
}

pub fn run(mut args: Args, path: &Path) -> Result<()> {
    args.stage.default_to_renju(&mut args.position.options);
    default_to_book(&mut args.position, path)?;
    let roots =
        args.position.records()?.iter().map(Record::position).collect::<Result<Vec<_>, _>>()?;
    ensure!(roots.iter().any(|root| root.outcome().is_none()), "the game is over");
    let stages = roots.iter().map(|root| args.stage.stage(root)).collect::<Result<Vec<_>>>()?;
    let Args { time, nodes, searches, effort, shard, .. } = args;
    let jobs = args.jobs.count();
    let mut growth = Growth { time, nodes, searches, effort, shard, jobs, ..Growth::default() };
    growth.settings.network = network_named(args.network.as_deref())?;

    let book = Book::open_or_create(path)?;
    book.write(|| roots.iter().try_for_each(|root| book.add_line(root)))?;
    let goals = |book: &Book| {
        let goals = roots.iter().zip(&stages).map(|(root, stage)| match stage {
            Some(stage) => stage.goals(book),
            None => Ok(vec![Goal::deepen(root.clone(), 0.0)]),
        });
        Ok(goals.collect::<Result<Vec<_>>>()?.concat())
    };
    let mut meter = Meter::new(ProgressBar::new_spinner());
    let show = |progress: &Progress| meter.show(|| status(progress, &book, &roots, &stages));
    let done = growth.run(&book, &interruptible()?, goals, show);
    meter.bar.finish_and_clear();
    let done = done?;
    if done.is_exhausted {
        note("nothing is left to grow: every line is decided, or belongs to another shard");
        for root in &roots {
            let verdict = book.entry(root)?.and_then(|entry| entry.verdict);
            if verdict.is_some_and(|verdict| verdict.standing == Standing::Believed) {
                let (from, line) =
                    (format_moves(root.moves()), format_moves(&book.best_line(root)?));
                note(format_args!(
                    "the result at the end of {from}{line} is only believed: `book check` tries \
                     to prove it, and `book edit --result none` erases it"
                ));
            }
        }
    }
    let count = positions(book.count()?);
    Ok(writeln!(io::stdout(), "{}; the book has {count}", status(&done, &book, &roots, &stages))?)
}

fn status(
    progress: &Progress,
    book: &Book,
    roots: &[Position],
    stages: &[Option<Stage>],
) -> String {
    let Progress { searches, nodes, elapsed, .. } = progress;
    let mut status = format!("{searches} searches, {nodes} nodes, {:.0} s", elapsed.as_secs_f64());
    if let [Some(stage)] = stages {
        let summary = stage.advice(book, 1).ok().and_then(|advice| advice.summary());
        status.extend(summary.map(|summary| format!(", {summary}")));
    } else if let [root] = roots
        && let Ok(Some(entry)) = book.entry(root)
        && let Some(verdict) = entry.verdict
        && let Some(best) = book.best_line(root).unwrap_or_default().first()
    {
        status += &format!(", {best} scores {verdict}");
    }
    status
}

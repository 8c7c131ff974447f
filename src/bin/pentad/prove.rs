//! `pentad prove`

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use pentad_app::{
    Knowledge, Session, parse_memory, parse_time,
    prove::{ProveOptions, describe, proved},
    spaced,
};
use pentad_core::{
    files::{FileKind, OutputFile},
    shard::Shard,
};
use pentad_strategy::{Checking, Proving, ProvingOutcome, ProvingProgress};

use crate::{
    input::PositionArgs,
    options::{Jobs, settings},
    output::save,
    terminal::{Meter, NOTES, interruptible, note, say},
};

/// Prove a win that needs many quiet moves, and write it as a strategy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad prove h8h9i9g7 -o win.strategy
  pentad prove empty --rule standard --book work.book -o standard-15.strategy
  parallel pentad prove empty --shard {}/4 --book part-{}.book ::: 1 2 3 4")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Write the strategy to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the work in this book, and go on from what it holds; it is created if it is missing
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Stop after this long, such as 30s, 10m or 8h [default: no limit]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// How often to start from the root, each time with longer searches and more moves
    #[arg(long, value_name = "N", default_value_t = Proving::ROUNDS)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=Proving::MAX_ROUNDS.into()))]
    rounds: u8,
    /// Prove only this share of the lines, for `book merge` to join
    #[arg(long, value_name = "I/N", requires = "book")]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: Jobs,
    /// The memory for the tables of all jobs together, as 64MB or 4GB
    #[arg(long, value_name = "SIZE", default_value = "1GB", value_parser = parse_memory)]
    memory: usize,
    /// Let this network suggest moves instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let root = args.position.input().position()?;
    ensure!(root.outcome().is_none(), "the game is over; --after N takes an earlier position");
    let inputs = args.position.source.iter().chain(&args.network).chain(&args.book);
    let output =
        args.output.as_ref().map(|path| OutputFile::apart_from(path, FileKind::Strategy, inputs));
    let output = output.transpose()?;
    let mut settings = settings(args.jobs.count(), args.network.as_deref())?;
    settings.table_bytes = args.memory;
    let options = ProveOptions { time: args.time, rounds: Some(args.rounds), shard: args.shard };
    let control = interruptible()?;
    let (outcome, progress) = Knowledge::open(args.book.as_slice(), NOTES)?.work(|knowledge| {
        args.book.iter().try_for_each(|_| knowledge.check_archive())?;
        let (session, meter) =
            (Session::new(settings, knowledge.clone()), Meter::new(ProgressBar::new_spinner()));
        Ok(session.prove(&root, &options, &control, |it| meter.show(|| status(it)))?)
    })?;
    note(tally(&progress));
    let advice = match (&outcome, args.shard) {
        (ProvingOutcome::ShardDone, Some(shard)) => {
            let advice = "merge all shards' books, and run again without --shard";
            return say(format_args!("shard {shard} is proved: {advice}"));
        }
        (ProvingOutcome::Stopped, _) if args.book.is_some() => "; run again to go on",
        (ProvingOutcome::Stopped, _) => "; --book would keep the work",
        _ => "",
    };
    let mut strategy =
        proved(outcome, &root, &control).map_err(|cause| anyhow!("{cause}{advice}"))?;
    if let Some(output) = output {
        save(&output, &strategy.to_bytes())?; // A kill in the next pass loses nothing.
        note(format_args!("proved; shrinking its {} stored moves", strategy.stored_moves()));
        let time = args.time.map(|time| time.saturating_sub(progress.elapsed));
        strategy = strategy.shrunk(&Checking {
            memory: args.memory,
            time,
            control,
            ..Checking::default()
        });
        output.without_backup().write(&strategy.to_bytes())?;
    }
    say(describe(&strategy))
}

fn status(progress: &ProvingProgress) -> String {
    let hardest =
        if progress.hardest.is_empty() { "none".into() } else { spaced(&progress.hardest) };
    format!("{}, {} open; hardest line: {hardest}", tally(progress), progress.open)
}

fn tally(ProvingProgress { closed, leaves, retreats, elapsed, .. }: &ProvingProgress) -> String {
    let seconds = elapsed.as_secs_f64();
    format!("{seconds:.0} s, {closed} positions closed, {leaves} leaves, {retreats} moves given up")
}

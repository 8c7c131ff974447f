//! `pentad book grow`

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use pentad_app::{book::BookFile, parse_time};
use pentad_book::Growth;
use pentad_core::shard::Shard;

use crate::{
    input::PositionArgs,
    options::{Jobs, StageArgs, network_named},
    terminal::{Meter, interruptible, say},
};

/// Extend the book from a position, or from each position of a file
#[derive(clap::Args)]
#[command(
    after_help = "Without a limit it grows until Ctrl-C. A book stores each search as it ends.

Examples:
  pentad book grow h8i9j10 --rule renju --time 10m --book my.book
  pentad book grow h8h9j10 --opening soosorv-8 --time 1h --book my.book
  parallel pentad book grow h8 --time 1h --shard {}/4 --book part-{}.book ::: 1 2 3 4"
)]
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

pub fn run(args: Args, file: &BookFile) -> Result<()> {
    let Args { time, nodes, searches, effort, shard, .. } = args;
    let jobs = args.jobs.count();
    let mut growth = Growth { time, nodes, searches, effort, shard, jobs, ..Growth::default() };
    growth.settings.network = network_named(args.network.as_deref())?;
    let (input, opening) = (args.position.input(), (args.stage.opening, &args.stage.announced()?));
    let meter = Meter::new(ProgressBar::new_spinner());
    let status = file.grow(input, opening, &growth, &interruptible()?, |status| meter.show(status));
    drop(meter);
    say(status?)
}

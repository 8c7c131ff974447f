//! `pentad prove`

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use pentad::game::{Move, Position};
use pentad_book::Book;
use pentad_core::{
    files::{FileKind, OutputFile},
    shard::Shard,
};
use pentad_strategy::{Archive, Checking, Proving, ProvingOutcome, ProvingProgress, Strategy};

use crate::{
    book::interruptible,
    input::{self, PositionArgs, note},
    options::{Jobs, network_named, parse_time},
    solve::parse_memory,
    verify,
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
    let root = args.position.record()?.position()?;
    ensure!(root.outcome().is_none(), "the game is over; --after N takes an earlier position");
    let inputs = args.position.source.iter().chain(&args.network).chain(&args.book);
    let output =
        args.output.as_ref().map(|path| OutputFile::apart_from(path, FileKind::Strategy, inputs));
    let output = output.transpose()?;
    let shelf = args.book.as_deref().map(Book::open_or_create).transpose()?;
    shelf.iter().try_for_each(Book::check_writable)?;
    let shelf = shelf.map(|book| Shelf(book.into()));
    let proving = Proving {
        network: network_named(args.network.as_deref())?,
        threads: args.jobs.count(),
        memory: args.memory,
        time: args.time,
        rounds: args.rounds,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        archive: shelf.as_ref().map(|shelf| shelf as &dyn Archive),
    };
    let (control, meter) = (interruptible()?, Meter::new());
    let ended = proving.run(&root, &control, |progress| meter.show(progress));
    meter.spinner.finish_and_clear();
    let ((ending, progress), winner) = (ended?, root.to_move());
    note(tally(&progress));
    let mut strategy = match ending {
        ProvingOutcome::Proved(strategy) => strategy,
        ProvingOutcome::ShardDone => {
            let advice = "merge all shards' books, and run again without --shard";
            return Ok(writeln!(io::stdout(), "shard {} is proved: {advice}", proving.shard)?);
        }
        ProvingOutcome::Unbeaten(line) if line.is_empty() => {
            bail!("not proved: {winner} has no good move")
        }
        ProvingOutcome::Unbeaten(line) => {
            bail!("not proved: {winner} did not beat {}", spaced(&line))
        }
        ProvingOutcome::Stopped => bail!(
            "not proved: {}; {}",
            if control.is_stopped() { "interrupted" } else { "the time ran out" },
            if shelf.is_some() { "run again to go on" } else { "--book would keep the work" }
        ),
    };
    if let Some(output) = output {
        input::save(&output, &strategy.to_bytes())?; // A kill in the next pass loses nothing.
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
    Ok(writeln!(io::stdout(), "{}", verify::strategy::describe(&strategy))?)
}

struct Shelf(Mutex<Book>);

impl Shelf {
    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Archive for Shelf {
    fn load(&self, position: &Position) -> Result<Option<Strategy>> {
        let file = self.book().strategy(position)?;
        file.map(|file| Strategy::from_bytes(&file)).transpose()
    }

    fn save(&self, strategy: &Strategy) -> Result<()> {
        let file = strategy.to_bytes();
        self.book().add_strategy(strategy.root(), strategy.plies(), &file)
    }
}

/// One line that is kept up to date on a terminal, and otherwise a line now and then.
struct Meter {
    spinner: ProgressBar,
    next_line: Mutex<Duration>,
}

impl Meter {
    const INTERVAL: Duration = Duration::from_secs(30);

    fn new() -> Self {
        Self { spinner: ProgressBar::new_spinner(), next_line: Self::INTERVAL.into() }
    }

    fn show(&self, progress: &ProvingProgress) {
        let hardest =
            if progress.hardest.is_empty() { "none".into() } else { spaced(&progress.hardest) };
        let status =
            format!("{}, {} open; hardest line: {hardest}", tally(progress), progress.open);
        let mut next_line = self.next_line.lock().unwrap_or_else(PoisonError::into_inner);
        if io::stderr().is_terminal() {
            self.spinner.set_message(status);
        } else if progress.elapsed >= *next_line {
            *next_line = progress.elapsed + Self::INTERVAL;
            let _ = writeln!(io::stderr(), "{status}"); // The proof goes on unwatched.
        }
    }
}

fn tally(ProvingProgress { closed, leaves, retreats, elapsed, .. }: &ProvingProgress) -> String {
    let seconds = elapsed.as_secs_f64();
    format!("{seconds:.0} s, {closed} positions closed, {leaves} leaves, {retreats} moves given up")
}

fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

//! `pentad solve`

mod memory;
mod output;
mod text;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use output::Output;
use pentad::{
    engine::{Control, Network},
    game::Position,
    records::Record,
    solver::{Kind, Solver},
};
use pentad_book::Book;
use pentad_core::puzzle::{Answer, Batch, Goal, Question};

use crate::{
    book::BookOption,
    input::PositionArgs,
    options::{cores, parse_time},
    terminal,
};

/// Look for a forced win for the side to move, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad solve h8a1i8a15j9o1j10o15
  pentad solve game.psq --after 20 --deep --time 1m
  pentad solve --all --black h8,i8,j9,j10 --white a1 --to-move black
  pentad solve --defend --why h8a1i8a15j8
  pentad solve --rule renju --vcf puzzles.txt
  pentad solve --json h8a1i8a15j9o1j10o15 | pentad verify -")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Attack with fours only [default: with fours and threats of every kind]
    #[arg(long)]
    vcf: bool,
    /// Find the win with the fewest fours; implies --vcf
    #[arg(long)]
    shortest: bool,
    /// Also try quiet moves, where a forced win would follow if the defender passed
    #[arg(long, conflicts_with_all = ["vcf", "shortest"])]
    deep: bool,
    /// List every first move that wins, which tells whether a puzzle has one solution
    #[arg(long, conflicts_with = "defend")]
    all: bool,
    /// List the moves that stop the opponent's forced win instead
    #[arg(long)]
    defend: bool,
    /// With --defend, give the refutation of each move that loses, as a tree always does
    #[arg(long, requires = "defend")]
    why: bool,
    /// The time for each position [default: 10s, or no limit with --nodes]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// The moves to try in each position, which makes a result repeat at the same --jobs
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The memory for the tables of all jobs together, as 64MB or 4GB
    #[arg(long, value_name = "SIZE", default_value = "512MB", value_parser = parse_memory)]
    memory: usize,
    /// Positions to solve at once, or threads for one with --deep [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Let this network suggest moves instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Print a JSON object with the proof, one line for each position
    #[arg(long)]
    json: bool,
    /// Print the proof as an SGF tree of variations
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    /// Write to this file instead of standard output; a name in .sgf or .lib gets the tree
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    book: BookOption,
}

pub fn run(mut args: Args) -> Result<()> {
    let mut output = Output::new(&args)?;
    args.book.lend_board(&mut args.position)?;
    let question = args.question(output.takes_trees());
    let records = args.position.records()?;
    output.check(&records)?;
    let network = args.network.as_deref().map(Network::load).transpose()?;
    let book = args.book.open()?;
    let book = book.as_ref();
    let jobs = args.jobs.map_or_else(cores, usize::from);
    let batch = || Batch { jobs, memory: args.memory, network: network.as_ref() };
    let failures = if let [record] = &records[..] {
        let answer = match memory::recall(book, question, record)? {
            Some(answer) => answer,
            None => solve_one(question, record.position()?, &batch())
                .map_err(|error| anyhow!("{error}; --after N takes the position after fewer moves"))
                .inspect(|answer| memory::keep(book, answer))?,
        };
        let colour = args.output.is_none() && terminal::wants_colour();
        let is_written = output.add(&answer, || text::in_full(&answer, colour))?;
        ensure!(is_written, "there is no proof to write: {}", text::in_short(&answer));
        0
    } else {
        solve_all(question, &records, batch(), book, &mut output)?
    };
    output.finish()?;
    ensure!(failures == 0, "{failures} of {} positions could not be solved", records.len());
    Ok(())
}

fn solve_one(question: Question, position: Position, batch: &Batch) -> Result<Answer> {
    // A limit of nodes promises the same result in every run, which a race of threads cannot keep.
    if let Question { goal: Goal::Win, kind: Kind::Deep, time, nodes: None } = question
        && batch.jobs > 1
    {
        return pentad_strategy::solve_deep(&position, time, batch);
    }
    let solver = &mut Solver::new(batch.memory).network(batch.network.cloned());
    Ok(question.answer(solver, position, &Control::new())?)
}

/// Gives each answer as soon as those before it are in, and returns how many positions were bad.
fn solve_all(
    question: Question,
    records: &[Record],
    batch: Batch,
    book: Option<&Book>,
    output: &mut Output,
) -> Result<usize> {
    let count = records.len();
    let (bar, width) = (terminal::progress_bar(count as u64, "positions"), count.to_string().len());
    let (mut number, mut failures, mut tally) = (0, 0, BTreeMap::<&str, usize>::new());
    let mut give = |answer: Result<Answer>| {
        number += 1;
        bar.inc(1);
        match answer {
            Ok(answer) => {
                *tally.entry(answer.finding.result()).or_default() += 1;
                let line = || {
                    format!(
                        "{number:width$}  {}\n{}",
                        text::in_short(&answer),
                        text::cases(&answer)
                    )
                };
                bar.suspend(|| output.add(&answer, line))?;
            }
            Err(error) => {
                failures += 1;
                bar.suspend(|| writeln!(io::stderr(), "position {number}: {error}"))?;
            }
        }
        anyhow::Ok(())
    };
    let known = records.iter().map(|record| memory::recall(book, question, record));
    let known = known.collect::<Result<Vec<_>>>()?;
    let open = records.iter().zip(&known).filter(|(_, known)| known.is_none());
    let open: Vec<_> = open.map(|(record, _)| record.clone()).collect();
    let mut known = known.into_iter();
    question.answer_all(&open, batch, |answer| {
        // This also passes over the gap that the new answer fills.
        known.by_ref().map_while(|known| known).map(Ok).try_for_each(&mut give)?;
        give(answer.inspect(|answer| memory::keep(book, answer)))
    })?;
    known.flatten().map(Ok).try_for_each(give)?;
    bar.finish_and_clear();
    let tally = tally.iter().rev().map(|(result, count)| format!(", {count} {result}"));
    writeln!(io::stderr(), "{count} positions{}", tally.collect::<String>())?;
    Ok(failures)
}

impl Args {
    fn kind(&self) -> Kind {
        match self {
            Self { shortest: true, .. } => Kind::ShortestVcf,
            Self { vcf: true, .. } => Kind::Vcf,
            Self { deep: true, .. } => Kind::Deep,
            _ => Kind::Vct,
        }
    }

    fn question(&self, is_for_a_tree: bool) -> Question {
        let goal = match self {
            Self { all: true, .. } => Goal::AllWins,
            Self { defend: false, .. } => Goal::Win,
            _ if self.why || is_for_a_tree => Goal::Refutations,
            _ => Goal::Defences,
        };
        let default_time = self.nodes.is_none().then_some(Duration::from_secs(10));
        Question { goal, kind: self.kind(), time: self.time.or(default_time), nodes: self.nodes }
    }
}

/// Reads a size such as `64MB` or `4GB`, where a megabyte is 2^20 bytes.
pub fn parse_memory(text: &str) -> Result<usize> {
    const ADVICE: &str = "write a number and a unit, such as 64MB or 4GB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok().context(ADVICE)?;
    let megabytes = match unit.to_ascii_lowercase().as_str() {
        "m" | "mb" | "mib" => number,
        "g" | "gb" | "gib" => number * 1024.0,
        _ => bail!(ADVICE),
    };
    ensure!((1.0..=65_536.0).contains(&megabytes), "the memory lies between 1MB and 64GB");
    Ok((megabytes * f64::from(1 << 20)) as usize)
}

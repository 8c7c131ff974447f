//! `pentad solve`

mod output;

use std::{collections::BTreeMap, num::NonZero, path::PathBuf, time::Duration};

use anyhow::{Result, anyhow, ensure};
use output::Output;
use pentad::{
    engine::{Control, Network},
    records::Record,
};
use pentad_app::{
    parse_memory, parse_time,
    solve::{KindName, Question, SolveGoal, Solving},
};

use crate::{
    input::PositionArgs,
    options::{BookOption, cores},
    terminal::{exit_in_order, explain, log, note, progress_bar, wants_colour},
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

pub fn run(args: Args) -> Result<()> {
    let (mut output, mut input) = (Output::new(&args)?, args.position.input());
    let knowledge = args.book.open_for(&mut input)?;
    if !knowledge.roots().is_empty() {
        note("a strategy holds no proofs for the solver, and gives only its rule and size");
    }
    let records = input.records()?;
    output.check(&records)?;
    let network = args.network.as_deref().map(Network::load).transpose()?;
    let jobs = args.jobs.map_or_else(cores, usize::from);
    let failures = knowledge.work(|knowledge| {
        exit_in_order(knowledge, || {})?;
        let solver = &mut Solving::new(jobs, args.memory, network, knowledge.clone());
        match &records[..] {
            [record] => args.solve_one(solver, record, &mut output).map(|()| 0),
            _ => args.solve_each(solver, &records, &mut output),
        }
    })?;
    output.finish()?;
    ensure!(failures == 0, "{failures} of {} positions could not be solved", records.len());
    Ok(())
}

impl Args {
    fn goal(&self, output: &Output) -> SolveGoal {
        match self {
            Self { all: true, .. } => SolveGoal::AllWins,
            Self { defend: false, .. } => SolveGoal::Win,
            _ if self.why || output.takes_trees() => SolveGoal::Refutations,
            _ => SolveGoal::Defences,
        }
    }

    fn question(&self) -> Question {
        let Self { shortest, time, nodes, .. } = *self;
        let kind = self.vcf.then_some(KindName::Vcf).or(self.deep.then_some(KindName::Deep));
        Question { kind, shortest, time, nodes }.or_time(Duration::from_secs(10))
    }

    fn solve_one(&self, solver: &mut Solving, record: &Record, output: &mut Output) -> Result<()> {
        let solved =
            solver.solve(record.position()?, self.goal(output), self.question(), &Control::new());
        let advice = "--after N takes the position after fewer moves";
        let solved = solved.map_err(|fault| anyhow!("{}; {advice}", explain(&fault.into())))?;
        let is_written =
            output.add(&solved, || solved.in_full(self.output.is_none() && wants_colour()))?;
        ensure!(is_written, "there is no proof to write: {}", solved.in_short());
        Ok(())
    }

    /// Gives each answer as soon as those before it are in, and returns how many positions were bad.
    fn solve_each(
        &self,
        solver: &Solving,
        records: &[Record],
        output: &mut Output,
    ) -> Result<usize> {
        let count = records.len();
        let (bar, width) = (progress_bar(count as u64, "positions"), count.to_string().len());
        let (mut failures, mut tally) = (0, BTreeMap::<&str, usize>::new());
        solver.solve_each(records, self.goal(output), self.question(), |solved| {
            bar.inc(1);
            let number = bar.position();
            match solved {
                Ok(solved) => {
                    *tally.entry(solved.result()).or_default() += 1;
                    let line =
                        || format!("{number:width$}  {}\n{}", solved.in_short(), solved.cases());
                    bar.suspend(|| output.add(&solved, line))?;
                }
                Err(error) => {
                    failures += 1;
                    bar.suspend(|| log(format_args!("position {number}: {}", explain(&error))));
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        let tally = tally.iter().rev().map(|(result, count)| format!(", {count} {result}"));
        log(format_args!("{count} positions{}", tally.collect::<String>()));
        Ok(failures)
    }
}

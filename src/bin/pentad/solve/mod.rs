//! `pentad solve`

mod batch;
pub mod json;
mod text;

use std::{
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad::{
    engine::Network,
    game::Position,
    solver::{Defence, Kind, Solution, SolveError, Solver, Task},
};
use pentad_core::files::write_atomically;

use crate::{
    input::{self, PositionArgs},
    options::parse_time,
    terminal,
};

/// Look for a forced win for the side to move, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad solve h8a1i8a15j9o1j10o15
  pentad solve game.psq --after 20 --deep --time 1m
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
    /// List the moves that stop the opponent's forced win instead
    #[arg(long)]
    defend: bool,
    /// The time for each position [default: 10s, or no limit with --nodes]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// The moves to try in each position, which makes a result repeat at the same --jobs
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The memory for the tables of all jobs together, as 64MB or 4GB
    #[arg(long, value_name = "SIZE", default_value = "512MB", value_parser = parse_memory)]
    memory: usize,
    /// Positions to solve at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Let this network suggest moves instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Print a JSON object with the proof, one line for each position
    #[arg(long)]
    json: bool,
    /// Print the proof as an SGF tree of variations
    #[arg(long, conflicts_with_all = ["json", "defend"])]
    sgf: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What was found out about one position.
struct Report {
    position: Position,
    kind: Kind,
    finding: Finding,
    nodes: u64,
    elapsed: Duration,
}

enum Finding {
    Attack(Solution),
    Defence(Defence),
}

pub fn run(args: Args) -> Result<()> {
    let records = args.position.records()?;
    let network = args.network.as_deref().map(Network::load).transpose()?;
    if let Some(path) = &args.output {
        input::check_output(path, args.position.source.iter().chain(&args.network))?;
    }
    let mut file = Vec::new();
    let mut print = |text: &str| match args.output {
        Some(_) => file.write_all(text.as_bytes()),
        None => io::stdout().write_all(text.as_bytes()),
    };
    let failures = if let [record] = &records[..] {
        let solver = &mut Solver::new(args.memory).network(network);
        let report = args
            .examine(solver, record.position()?, args.task())
            .map_err(|error| anyhow!("{error}; --after N takes the position after fewer moves"))?;
        let colour = args.output.is_none() && terminal::wants_colour();
        let text = args.as_data(&report)?.unwrap_or_else(|| text::in_full(&report, colour));
        ensure!(!text.is_empty(), "there is no proof to write: {}", text::in_short(&report));
        print(&text)?;
        0
    } else {
        batch::solve_all(&args, &records, network.as_ref(), &mut print)?
    };
    ensure!(args.output.is_none() || !file.is_empty(), "there is no proof to write");
    args.output.as_ref().map_or(Ok(()), |path| write_atomically(path, &file))?;
    ensure!(failures == 0, "{failures} of {} positions could not be solved", records.len());
    Ok(())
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

    fn task(&self) -> Task {
        let default_time = self.nodes.is_none().then_some(Duration::from_secs(10));
        Task::new(self.kind()).time(self.time.or(default_time)).nodes(self.nodes)
    }

    fn examine(
        &self,
        solver: &mut Solver,
        position: Position,
        task: Task,
    ) -> Result<Report, SolveError> {
        let started = Instant::now();
        let finding = match self.defend {
            true => Finding::Defence(solver.defend(&position, &task)?),
            false => Finding::Attack(solver.solve(&position, &task)?),
        };
        let (nodes, elapsed) = (solver.nodes(), started.elapsed());
        Ok(Report { position, kind: self.kind(), finding, nodes, elapsed })
    }

    /// The report as JSON or SGF, if one of them was asked for. Only a win has any SGF.
    fn as_data(&self, report: &Report) -> Result<Option<String>> {
        Ok(match &report.finding {
            _ if self.json => Some(json::line(report)?),
            Finding::Attack(Solution::Win(win)) if self.sgf => {
                Some(win.proof.to_sgf(&report.position))
            }
            _ => self.sgf.then(String::new),
        })
    }
}

/// Reads a size such as `64MB` or `4GB`, where a megabyte is 2^20 bytes.
fn parse_memory(text: &str) -> Result<usize> {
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

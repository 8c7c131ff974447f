//! `pentad verify`

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use pentad_app::{
    name, parse_time,
    solve::{Judgement, ProofClaim, VerifyResult},
};
use pentad_strategy::{Checking, Strategy};

use crate::{
    options::{GameOptions, Jobs},
    terminal::{self, interruptible, say},
};

const MAX_BYTES: u64 = 256 << 20;
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(600);

/// Check a strategy, or the proofs that `solve --json` wrote, by the bare rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad verify strategies/freestyle-15.strategy
  pentad verify proof.json
  pentad solve --json h8a1i8a15j9o1j10o15 | pentad verify -")]
pub struct Args {
    /// A strategy, or one JSON object or many, at most 256 MiB, or - for standard input
    file: PathBuf,
    /// The time for each proof [default: 10m, or no limit for a strategy]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Play out every reply to a strategy without zones, as is always done for a proof
    #[arg(long)]
    exhaustive: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print a JSON object for each proof
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(args: Args) -> Result<()> {
    let name = name(&args.file);
    let bytes = read(&args.file).with_context(|| format!("cannot read {name}"))?;
    if Strategy::is_strategy(&bytes) {
        let read = Strategy::from_bytes(&bytes).with_context(|| format!("cannot read {name}"))?;
        return verify_strategy(read, &args);
    }
    let time = args.time.unwrap_or(TIME_FOR_A_PROOF);
    let claims =
        ProofClaim::parse_all(&bytes).with_context(|| format!("{name} is no proof file"))?;
    let bar = terminal::progress_bar(claims.len() as u64, "proofs");
    let (mut proofs, mut held, mut late) = (0, 0, 0);
    for (index, claim) in claims.iter().enumerate() {
        let verdict = match claim.judge(args.options.rule, args.options.size, time) {
            // One bad object must not cost the others their verdicts.
            Err(error) if claims.len() > 1 => {
                VerifyResult::new(Judgement::False, format!("{error:#}"))
            }
            verdict => verdict.with_context(|| format!("{name}: object {}", index + 1))?,
        };
        proofs += usize::from(verdict.result != Judgement::NoProof);
        held += usize::from(verdict.result == Judgement::Holds);
        late += usize::from(verdict.result == Judgement::Unknown);
        let text = match claims.len() {
            _ if args.json => serde_json::to_string(&verdict)?,
            1 => verdict.message,
            _ => format!("{}: {}", index + 1, verdict.message),
        };
        bar.suspend(|| say(text))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(proofs > 0, "{name} claims no win, so there is nothing to check");
    ensure!(held + late == proofs, "{} of {proofs} proofs did not pass", proofs - held - late);
    ensure!(late == 0, "{late} of {proofs} proofs were not checked in time; raise --time");
    Ok(())
}

fn verify_strategy(strategy: Strategy, args: &Args) -> Result<()> {
    args.options.input().check_strategy(strategy.root())?;
    let (threads, time, is_exhaustive) = (args.jobs.count(), args.time, args.exhaustive);
    let checking =
        Checking { threads, time, is_exhaustive, control: interruptible()?, ..Checking::default() };
    let bar = terminal::progress_bar(0, "lines");
    let verdict = VerifyResult::of_strategy(strategy, &checking, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let verdict = verdict?;
    say(if args.json { serde_json::to_string(&verdict)? } else { verdict.message })?;
    ensure!(verdict.result != Judgement::Unknown, "the strategy was not checked to the end");
    ensure!(verdict.result == Judgement::Holds, "the strategy did not pass");
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of {} MiB", MAX_BYTES >> 20);
    Ok(bytes)
}

//! `pentad verify`

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use pentad::{
    game::{Outcome, Point, Position, Rule, Size, parse_moves},
    solver::{CheckError, Proof},
};
use pentad_core::text::printable;
use serde::{Deserialize, Serialize};

use crate::{
    options::{GameOptions, parse_time},
    solve::json::VERSION,
    terminal,
};

const MAX_BYTES: u64 = 256 << 20;

/// Check the proofs that `solve --json` wrote, by the bare rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad verify proof.json
  pentad solve --json h8a1i8a15j9o1j10o15 | pentad verify -")]
pub struct Args {
    /// One JSON object or many, at most 256 MiB, or - for standard input
    file: PathBuf,
    /// The time for each proof
    #[arg(long, value_name = "T", default_value = "10m", value_parser = parse_time)]
    time: Duration,
    /// Print a JSON object for each proof
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
struct Claim {
    rule: Option<Rule>,
    size: Option<AnySize>,
    position: String,
    result: String,
    #[serde(default)]
    line: Vec<Point>,
    #[serde(default)]
    proof: Proof,
}

/// Other programs may write a square board's size as a number.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a size is a string such as \"15\" or \"19x15\", with sides from 5 to 26"
)]
enum AnySize {
    Text(Size),
    Side(u8),
}

#[derive(Serialize)]
struct Verdict {
    version: u64,
    /// `holds`, `false`, `unknown` or `no-proof`.
    result: &'static str,
    /// The refutation of a false proof.
    line: Vec<Point>,
    message: String,
}

pub fn run(args: Args) -> Result<()> {
    let name = printable(&args.file.to_string_lossy());
    let bytes = read(&args.file).with_context(|| format!("cannot read {name}"))?;
    let claims = parse(&bytes).with_context(|| format!("{name} is no proof file"))?;
    let bar = terminal::progress_bar(claims.len() as u64, "proofs");
    let (mut proofs, mut held, mut late) = (0, 0, 0);
    for (index, claim) in claims.iter().enumerate() {
        let verdict = match judge(claim, &args) {
            // One bad object must not cost the others their verdicts.
            Err(error) if claims.len() > 1 => Verdict {
                version: VERSION,
                result: "false",
                line: Vec::new(),
                message: format!("{error:#}"),
            },
            verdict => verdict.with_context(|| format!("{name}: object {}", index + 1))?,
        };
        proofs += usize::from(verdict.result != "no-proof");
        held += usize::from(verdict.result == "holds");
        late += usize::from(verdict.result == "unknown");
        let text = match claims.len() {
            _ if args.json => serde_json::to_string(&verdict)?,
            1 => verdict.message,
            _ => format!("{}: {}", index + 1, verdict.message),
        };
        bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(proofs > 0, "{name} claims no win, so there is nothing to check");
    ensure!(held + late == proofs, "{} of {proofs} proofs did not pass", proofs - held - late);
    ensure!(late == 0, "{late} of {proofs} proofs were not checked in time; raise --time");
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

fn parse(bytes: &[u8]) -> Result<Vec<Claim>> {
    // Obeys a byte order mark, as PowerShell redirects to UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let objects = || serde_json::Deserializer::from_str(&text);
    for object in objects().into_iter::<Versioned>() {
        match object?.version {
            VERSION => {}
            0 => bail!("it has version 0, and the first is 1"),
            version => bail!("it has version {version}, which needs a newer Pentad"),
        }
    }
    let claims = objects().into_iter().collect::<Result<Vec<_>, _>>()?;
    ensure!(!claims.is_empty(), "it is empty");
    Ok(claims)
}

fn judge(claim: &Claim, args: &Args) -> Result<Verdict> {
    let position = position_of(claim, args.options)?;
    let verdict = |result, line, message| Ok(Verdict { version: VERSION, result, line, message });
    if claim.result != "win" {
        let result: String = printable(&claim.result).chars().take(24).collect();
        let is_known = ["no-win", "unknown", "threat", "no-threat"].contains(&&*claim.result);
        ensure!(is_known, "{result:?} is not a result");
        return verdict("no-proof", Vec::new(), format!("no proof: the result is {result:?}"));
    }
    let (rule, size, us) = (position.rule(), position.size(), position.to_move());
    match claim.proof.check(&position, Some(args.time)) {
        Ok(()) => {
            let first = claim.proof.nodes[0].attack;
            ensure!(
                claim.line.first().is_none_or(|&point| point == first),
                "the line does not start with the proof's first move, {first}"
            );
            ensure!(
                claim.line.is_empty() || is_winning_line(position, &claim.line),
                "the line is not a legal way to a five"
            );
            let message = format!("the proof holds: {us} wins with {first} ({rule}, size {size})");
            verdict("holds", Vec::new(), message)
        }
        Err(ref error @ CheckError::Refuted { ref line, .. }) => {
            verdict("false", line.clone(), error.to_string())
        }
        Err(error @ CheckError::OutOfTime) => verdict("unknown", Vec::new(), error.to_string()),
        Err(error) => Err(error.into()),
    }
}

fn is_winning_line(mut position: Position, line: &[Point]) -> bool {
    let win = Outcome::Win(position.to_move());
    let mut play = |point| {
        position.outcome().is_none() && position.is_legal(point) && position.play(point).is_ok()
    };
    line.iter().all(|&point| play(point)) && position.outcome() == Some(win)
}

/// The options override the file, to see whether a proof survives another rule or board.
fn position_of(claim: &Claim, options: GameOptions) -> Result<Position> {
    let size = match claim.size {
        Some(AnySize::Text(size)) => size,
        Some(AnySize::Side(side)) => Size::new(side, side)?,
        None => Size::default(),
    };
    let rule = options.rule.or(claim.rule).unwrap_or_default();
    Ok(Position::from_moves(rule, options.size.unwrap_or(size), &parse_moves(&claim.position)?)?)
}

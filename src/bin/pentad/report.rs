//! `pentad report`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use pentad::records::Format;
use pentad_core::files::{Kind, Output};
use pentad_lab::arena::{Conditions, Results, Standings, stats::Sprt};

use crate::{
    convert::{format_meant, format_parser},
    input,
    options::GameOptions,
};

/// Merge the result files of a tournament, and print its standings or its games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad report part-*.jsonl
  pentad report results.jsonl -o games.sgf")]
pub struct Args {
    /// Files that `pentad match` has written, or is still writing
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Judge the games by this test, instead of the one that the match ran
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Write the games in this format, instead of the standings
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(), conflicts_with_all = ["json", "sprt"])]
    to: Option<Format>,
    /// Write the games to this file, in the format that it ends in or that --to names
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["json", "sprt"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(args: Args) -> Result<()> {
    let mut results = Results::read(&args.files)?;
    let Conditions { rule, size, .. } = results.plan.conditions;
    let is_meant = args.options.rule.is_none_or(|meant| meant == rule)
        && args.options.size.is_none_or(|meant| meant == size);
    ensure!(is_meant, "these games were played under {rule} {size}");
    for warning in results.warnings() {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    if args.to.is_some() || args.output.is_some() {
        return export(&results, &args);
    }
    results.plan.sprt = args.sprt.or(results.plan.sprt);
    results.plan.check()?;
    print_standings(&Standings::new(&results), args.json)
}

fn export(results: &Results, args: &Args) -> Result<()> {
    let format = format_meant(args.to, args.output.as_deref())?;
    let records = results.games().map(|game| game.to_record(&results.plan.conditions));
    let text: String = records.map(|record| record.to_text(format)).collect();
    let Some(path) = &args.output else { return Ok(io::stdout().write_all(text.as_bytes())?) };
    input::save(&Output::apart_from(path, Kind::Games, &args.files)?, text.as_bytes())
}

pub fn print_standings(standings: &Standings, json: bool) -> Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

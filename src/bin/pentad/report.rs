//! `pentad report`

use std::{
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use pentad::records::Format;
use pentad_core::files::{FileKind, OutputFile};
use pentad_lab::arena::{MatchConditions, PlayedGame, Results, Schedule, Standings, stats::Sprt};

use crate::{
    options::GameOptions,
    output::{format_meant, format_parser},
    terminal::note,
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
    if args.to.is_some() || args.output.is_some() {
        return export(&args);
    }
    let mut results = read(&args, |_, _| Ok(()))?;
    results.plan.sprt = args.sprt.or(results.plan.sprt);
    results.plan.check()?;
    print_standings(&Standings::new(&results), args.json)
}

fn read(args: &Args, visit: impl FnMut(&Schedule, &PlayedGame) -> Result<()>) -> Result<Results> {
    let results = Results::read(&args.files, visit)?;
    let MatchConditions { rule, size, .. } = results.plan.conditions;
    ensure!(args.options.input().allows(rule, size), "these games were played under {rule} {size}");
    for warning in results.warnings() {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    Ok(results)
}

/// Writes the games in the order of their fixtures. Until that is known, many wait on disk.
fn export(args: &Args) -> Result<()> {
    const IN_MEMORY: usize = 16 << 20;
    let format = format_meant(args.to, args.output.as_deref())?;
    let output =
        args.output.as_ref().map(|path| OutputFile::apart_from(path, FileKind::Games, &args.files));
    let output = output.transpose()?;
    let (mut texts, mut places, mut end) = (tempfile::spooled_tempfile(IN_MEMORY), Vec::new(), 0);
    read(args, |plan, game| {
        let text = game.to_record(&plan.conditions).to_text(format);
        places.push((game.fixture(), end, text.len()));
        end += text.len() as u64;
        Ok(texts.write_all(text.as_bytes())?)
    })?;
    places.sort_unstable();
    let mut write = |stream: &mut dyn Write| {
        for &(_, start, length) in &places {
            let mut text = vec![0; length];
            texts.seek(SeekFrom::Start(start))?;
            texts.read_exact(&mut text)?;
            stream.write_all(&text)?;
        }
        Ok(stream.flush()?)
    };
    match output {
        Some(output) => output.write_with(write)?.1.into_iter().for_each(note),
        None => write(&mut BufWriter::new(io::stdout().lock()))?,
    }
    Ok(())
}

pub fn print_standings(standings: &Standings, json: bool) -> Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

//! `pentad report`

use std::{
    io::{self, BufReader, BufWriter, Read, Write},
    num::NonZero,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use pentad::records::Format;
use pentad_app::report::{ReportOptions, Survey};
use pentad_core::files::{FileKind, OutputFile};
use pentad_results::{MatchConditions, PlayedGame, Results, stats::Sprt};

use crate::{
    options::GameOptions,
    output::{format_meant, format_parser, save},
    terminal::{log, note, print, say},
};

/// Merge result files, and tell the standings and why games were lost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad report part-*.jsonl --anchor old=2400
  pentad report results.jsonl --lost-by mine
  pentad report results.jsonl --game 17
  pentad report results.jsonl --html report.html
  pentad report results.jsonl -o games.sgf")]
pub struct Args {
    /// Files that `pentad match` has written, or is still writing
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Give this brain a rating of 0, or of ELO [default: the second of two; else a mean of 0]
    #[arg(long, value_name = "BRAIN[=ELO]")]
    anchor: Option<String>,
    /// Judge the games by this test, instead of the one that the match ran
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write the report as one self-contained web page, and print only the standings
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the games in this format, instead of the report
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(), conflicts_with_all = OF_REPORT)]
    to: Option<Format>,
    /// Write the games to this file, in the format that it ends in or that --to names
    #[arg(short, long, value_name = "FILE", conflicts_with_all = OF_REPORT)]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    games: GameArgs,
}

/// The flags that an export has no use for.
const OF_REPORT: [&str; 6] = ["json", "sprt", "anchor", "html", "skip", "limit"];

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
struct GameArgs {
    /// Only the losses of the brain with this name or number
    #[arg(long, value_name = "BRAIN")]
    lost_by: Option<String>,
    /// Only games that ended in a fault, such as a crash or a timeout
    #[arg(long)]
    faults: bool,
    /// Only the game with this number, move by move
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Leave out the first N of the games to list
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// List at most N games, or all [default: 40, or 200 with --html]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<usize>,
}

fn parse_limit(text: &str) -> Result<usize> {
    Ok(if text.eq_ignore_ascii_case("all") { usize::MAX } else { text.parse()? })
}

pub fn run(args: Args) -> Result<()> {
    let GameArgs { ref lost_by, faults, game, skip, limit } = args.games;
    let (anchor, lost_by, skip) = (args.anchor.clone(), lost_by.clone(), skip.unwrap_or(0));
    let html = args.html.is_some();
    let options = ReportOptions { anchor, lost_by, faults, game, skip, limit, html };
    if args.to.is_some() || args.output.is_some() {
        return export(&args, &options);
    }
    let page = args.html.as_ref().map(|it| OutputFile::apart_from(it, FileKind::Page, &args.files));
    let (page, mut survey) = (page.transpose()?, Survey::new(&options));
    let mut results = read(&args, |results, game| survey.add(results, game))?;
    args.sprt.map_or(Ok(()), |test| results.judge_by(test))?;
    let mut report = survey.finish(&results)?;
    warn(&report.warnings);
    if let Some((page, html)) = page.zip(report.html.take()) {
        save(&page, html.as_bytes())?;
    }
    match (args.json, html) {
        (true, _) => say(serde_json::to_string(&report)?),
        (false, true) => print(report.summary.to_string()),
        (false, false) => print(report.to_string()),
    }
}

fn read(args: &Args, visit: impl FnMut(&Results, &PlayedGame) -> Result<()>) -> Result<Results> {
    let results = Results::read(&args.files, visit)?;
    let MatchConditions { rule, size, .. } = results.conditions;
    ensure!(args.options.input().allows(rule, size), "these games were played under {rule} {size}");
    Ok(results)
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| log(format_args!("warning: {warning}")));
}

/// Writes the games in the order of their fixtures. Until that is known, many wait on disk.
fn export(args: &Args, options: &ReportOptions) -> Result<()> {
    const IN_MEMORY: usize = 16 << 20;
    let format = format_meant(args.to, args.output.as_deref())?;
    let output =
        args.output.as_ref().map(|path| OutputFile::apart_from(path, FileKind::Games, &args.files));
    let output = output.transpose()?;
    let mut texts = BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY));
    let (mut places, mut end) = (Vec::new(), 0);
    let results = read(args, |results, game| {
        if !options.admits(results, game) {
            return Ok(());
        }
        let text = game.to_text(&results.conditions, format);
        places.push((game.fixture(), end, text.len()));
        end += text.len() as i64;
        Ok(texts.write_all(text.as_bytes())?)
    })?;
    options.check_filters(&results)?;
    let count = results.count();
    ensure!(count == 0 || !places.is_empty(), "none of the {count} games passes the filters");
    warn(&results.warnings());
    places.sort_unstable();
    let mut texts = BufReader::new(texts.into_inner()?);
    let mut write = |stream: &mut dyn Write| {
        for &(_, start, length) in &places {
            let mut text = vec![0; length];
            // Unlike `seek`, this keeps the buffer, which mostly holds the next game.
            texts.seek_relative(start - end)?;
            texts.read_exact(&mut text)?;
            end = start + length as i64;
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

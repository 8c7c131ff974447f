//! `pentad convert`

use std::{
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pentad::records::Format;
use pentad_core::files::write_atomically;

use crate::{input, options::GameOptions};

/// Convert game files between pos, offset, psq and SGF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad convert *.psq -o games.sgf
  pentad convert openings.txt --size 20 --to offset")]
pub struct Args {
    /// Game files in any of the formats, moves such as h8i9, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<PathBuf>,
    /// The format to write [default: the one that --output ends in]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    #[arg(required_unless_present = "output")]
    to: Option<Format>,
    /// Write only this game, counting from 1 through all the files
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

/// Reads a format's name, and lists the names in help and completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// The format that a file's name ends in, such as `.sgf`.
pub fn format_named_by(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

/// The format that `--to` asks for, or else the one that `--output` ends in.
pub fn format_meant(to: Option<Format>, output: Option<&Path>) -> Result<Format> {
    to.or_else(|| format_named_by(output?)).context("the output's name tells no format: give --to")
}

/// Reads everything before it writes anything, so that a bad file leaves no partial output.
pub fn run(args: Args) -> Result<()> {
    let format = format_meant(args.to, args.output.as_deref())?;
    let mut games = Vec::new();
    for source in &args.sources {
        games.extend(input::games(source, args.options)?);
    }
    let games = input::choose(games, args.game)?;
    if format == Format::Psq && games.len() > 1 {
        writeln!(io::stderr(), "note: Piskvork reads only a file's first game; --game picks one")?;
    }
    let text: String = games.iter().map(|game| game.to_text(format)).collect();
    match &args.output {
        Some(path) => write_atomically(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

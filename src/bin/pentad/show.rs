//! `pentad show`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use pentad::game::Point;
use pentad_core::{
    files::{FileKind, OutputFile},
    render::caption,
};
use pentad_records::picture::Diagram;

use crate::{
    input::{PositionArgs, save},
    terminal,
};

/// Draw a position as text or SVG, with move numbers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad show h8i9h9h10
  pentad show game.psq --after 20 -o diagram.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Draw SVG, as an output file named *.svg also does
    #[arg(long)]
    svg: bool,
    /// Leave out the move numbers
    #[arg(long)]
    no_numbers: bool,
    /// Label these free points A, B, C and so on
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    mark: Vec<Point>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let record = args.position.record()?;
    let position = record.position()?;
    let colour = args.output.is_none() && terminal::wants_colour();
    let mut diagram = Diagram::new(&position).numbers(!args.no_numbers).colour(colour);
    for (&point, mark) in args.mark.iter().zip(Diagram::letters().cycle()) {
        position.clone().play(point).context("--mark")?;
        diagram = diagram.mark(point, mark);
    }
    let extension = args.output.as_ref().and_then(|path| path.extension());
    let is_svg = args.svg || extension.is_some_and(|name| name.eq_ignore_ascii_case("svg"));
    let (picture, kind) = match is_svg {
        true => (diagram.svg(), FileKind::Picture),
        false => (diagram.text() + &caption(&record), FileKind::Text),
    };
    match &args.output {
        Some(path) => {
            save(&OutputFile::apart_from(path, kind, &args.position.source)?, picture.as_bytes())
        }
        None => Ok(io::stdout().write_all(picture.as_bytes())?),
    }
}

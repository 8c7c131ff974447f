//! `pentad show`

use std::path::PathBuf;

use anyhow::Result;
use pentad::game::Point;
use pentad_app::{diagram::DiagramOptions, render::caption};
use pentad_core::files::{FileKind, OutputFile};

use crate::{input::PositionArgs, output::save, terminal};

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
    let record = args.position.input().record()?;
    let position = record.position()?;
    let colour = args.output.is_none() && terminal::wants_colour();
    let options = DiagramOptions { no_numbers: args.no_numbers, mark: args.mark };
    let diagram = options.draw(&position)?.colour(colour);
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
        None => terminal::print(picture),
    }
}

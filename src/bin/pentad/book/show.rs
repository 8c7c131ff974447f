//! `pentad book show`

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
use pentad_book::{Book, Page};
use pentad_core::render::caption;
use pentad_records::picture::Diagram;

use super::default_to_book;
use crate::{
    input::{PositionArgs, note},
    terminal,
};

/// Show what the book knows of a position and its moves
#[derive(clap::Args)]
#[command(
    after_help = "Scores are for the side to move. Games are Black's wins, draws and White's wins."
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args, path: &Path) -> Result<()> {
    let book = Book::open(path)?;
    default_to_book(&mut args.position, path)?;
    let record = args.position.record()?;
    let position = record.position()?;
    let boards = book.boards()?;
    if !boards.is_empty() && !boards.contains(&(position.rule(), position.size())) {
        let names = boards.iter().map(|(rule, size)| format!("--rule {rule} --size {size}"));
        note(format_args!("the book holds only {}", names.collect::<Vec<_>>().join(", and ")));
    }
    let page = Page::of(&book, &position)?;
    let mut text = String::new();
    if args.json {
        writeln!(text, "{}", serde_json::to_string(&page)?)?;
    } else {
        let diagram = Diagram::new(&position).colour(terminal::wants_colour());
        let diagram =
            page.marks().fold(diagram, |diagram, (point, mark)| diagram.mark(point, mark));
        write!(text, "{}{}\n{page}", diagram.text(), caption(&record))?;
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

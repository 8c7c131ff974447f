//! `pentad book show`

use anyhow::Result;
use pentad_app::{book::BookFile, render::caption};
use pentad_book::Page;
use pentad_records::picture::Diagram;

use crate::{
    input::PositionArgs,
    terminal::{note, print, say, wants_colour},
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

pub fn run(args: Args, file: &BookFile) -> Result<()> {
    let (book, record) = (file.book, file.record(args.position.input())?);
    let position = record.position()?;
    let boards = book.boards()?;
    if !boards.is_empty() && !boards.contains(&(position.rule(), position.size())) {
        let names = boards.iter().map(|(rule, size)| format!("--rule {rule} --size {size}"));
        note(format_args!("the book holds only {}", names.collect::<Vec<_>>().join(", and ")));
    }
    let page = Page::of(book, &position)?;
    if args.json {
        return say(serde_json::to_string(&page)?);
    }
    let diagram = Diagram::new(&position).colour(wants_colour()).marks(page.marks());
    print(format!("{}{}\n{page}", diagram.text(), caption(&record)))
}

//! `--book` in the commands that search.

use std::path::PathBuf;

use anyhow::Result;
use pentad::{
    engine::{Control, Engine, Query, Report},
    game::Position,
};
use pentad_book::Book;

use crate::input::{PositionArgs, name, note};

#[derive(clap::Args)]
pub struct BookOption {
    /// Take known results from this book and add new ones; it is created if it is missing
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
}

impl BookOption {
    /// Lets typed moves take the book's rule and board.
    pub fn lend_board(&self, position: &mut PositionArgs) -> Result<()> {
        self.book.iter().try_for_each(|path| super::default_to_book(position, path))
    }

    pub fn open(&self) -> Result<Option<Book>> {
        let Some(path) = &self.book else { return Ok(None) };
        let book = Book::open_or_create(path)?;
        if book.is_read_only() {
            note(format_args!("{} is read-only, so nothing is added to it", name(path)));
        }
        Ok(Some(book))
    }
}

/// Searches with the book, if there is one. A failure to store costs only a note.
pub fn search(
    book: Option<&Book>,
    engine: &mut Engine,
    position: &Position,
    query: &Query,
    control: &Control,
    progress: impl FnMut(&Report),
) -> Result<Report> {
    let Some(book) = book else {
        return Ok(engine.search_with(position, query, control, progress)?);
    };
    let answer = book.search(engine, position, query, control, progress)?;
    answer.unsaved.iter().for_each(|error| note(format_args!("{error:#}")));
    Ok(answer.report)
}

//! Work on a book itself, or on a `.db` as if it were one.

mod edit;
mod grow;
mod study;
mod transfer;

use std::path::Path;

use anyhow::{Result, ensure};
use pentad_book::{Book, Database};
use pentad_core::game::{Position, Rule, Size};
use pentad_records::Record;
pub use study::StudyOptions;

use crate::{NoteSink, input::Input, knowledge};

/// What a command may do to its book.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Only read it.
    Read,
    /// Change one that exists.
    Change,
    /// Change it, or create it.
    Create,
}

/// A book or a `.db` that a command has open.
pub struct BookFile<'a> {
    /// Its positions.
    pub book: &'a Book,
    /// The `.db` that they are to be saved in.
    database: Option<&'a Database>,
    notes: NoteSink,
}

impl BookFile<'_> {
    /// Opens the file for `work`. A `.db` is saved afterwards, whether that fails or not.
    pub fn with(
        path: &Path,
        access: Access,
        notes: NoteSink,
        work: impl FnOnce(&BookFile) -> Result<()>,
    ) -> Result<()> {
        if Database::names_a_db(path) && (access == Access::Create || path.exists()) {
            let is_read = access == Access::Read;
            let database =
                if is_read { Database::open_read_only(path) } else { Database::open(path) }?;
            database.notes().iter().for_each(|note| notes.say(note));
            let to_save = (!is_read).then_some(&database);
            let result = work(&BookFile { book: database.book(), database: to_save, notes });
            return knowledge::save(&database, notes).and(result);
        }
        let work = |book: &Book| work(&BookFile { book, database: None, notes });
        if access == Access::Create {
            return Book::add_to(path, work);
        }
        let book = Book::open(path)?;
        if access == Access::Change {
            book.set_read_only(false);
            book.check_writable()?;
        }
        work(&book)
    }

    /// The one game of the input. Typed moves take the book's rule and size.
    pub fn record(&self, mut input: Input) -> Result<Record> {
        input.default_to_book(self.book.boards()?)?;
        input.record()
    }

    /// Refuses a position that would be lost when the file is saved.
    fn check_holds(&self, position: &Position) -> Result<()> {
        let (rule, size) = (position.rule(), position.size());
        let is_held = self.database.is_none_or(|database| database.holds(rule, size));
        ensure!(is_held, "a .db has no place for {rule} on {size}: name a book instead");
        Ok(())
    }
}

/// `renju 15 and freestyle 20`.
pub(crate) fn list_boards(boards: &[(Rule, Size)]) -> String {
    Vec::from_iter(boards.iter().map(|(rule, size)| format!("{rule} {size}"))).join(" and ")
}

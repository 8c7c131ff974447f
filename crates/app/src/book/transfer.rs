//! Other files into a book and out of it.

use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use pentad_book::{Export, Import, Imported, Transfer};
use pentad_records::printable;

use super::{BookFile, list_boards};
use crate::{counted, input::Input, name};

impl BookFile<'_> {
    /// Writes the book, or the input's position or board and all that follows it. Returns how many
    /// positions that were.
    pub fn export(&self, mut input: Input, output: &Path, format: Export) -> Result<u64> {
        let (book, has_board) = (self.book, input.rule.is_some() || input.size.is_some());
        if input.is_given() || has_board {
            input.default_to_book(book.boards()?)?;
        }
        let top = input.position_if_given()?.or(has_board.then(|| input.empty_board()));
        if let Some(top) = &top {
            let is_known = book.entry(top)?.is_some() || !book.moves(top)?.is_empty();
            ensure!(
                is_known,
                "the book has nothing from there on, in {} {}",
                top.rule(),
                top.size()
            );
        }
        let mut transfer = book.export(output, format, top.as_ref())?;
        if top.is_some() && !input.is_given() {
            let others = book.count()?.saturating_sub(transfer.positions);
            transfer.left_out(others, "positions that no line from this empty board reaches");
        }
        self.note_once([(output, &transfer)]);
        Ok(transfer.positions)
    }

    /// Imports or merges files, and writes a line on what each added.
    pub fn add(&self, files: &[PathBuf], options: &Import, mut report: impl Write) -> Result<()> {
        let book = self.book;
        let known = book.boards()?;
        let Imported { files: added, notes, failure } = book.import_all(files, options)?;
        self.note_once(files.iter().map(PathBuf::as_path).zip(&added));
        notes.iter().for_each(|note| self.notes.say(note));
        let mut new = book.boards()?;
        new.retain(|board| !known.contains(board));
        if !known.is_empty() && !new.is_empty() {
            self.notes.say(format_args!(
                "added {}, where the book had {}",
                list_boards(&new),
                list_boards(&known)
            ));
        }
        for (file, Transfer { positions: count, games, .. }) in files.iter().zip(added) {
            let games = match games {
                0 => String::new(),
                games => format!(" from {}", counted(games, "game")),
            };
            let told =
                writeln!(report, "{}: added {}{games}", name(file), counted(count, "position"));
            if failure.is_none() {
                told?;
            }
        }
        failure.map_or(Ok(()), Err)
    }

    /// Gives each note once, however many files have it.
    fn note_once<'a>(&self, files: impl IntoIterator<Item = (&'a Path, &'a Transfer)>) {
        let (mut firsts, mut counts) = (Vec::new(), HashMap::<_, usize>::new());
        for (file, transfer) in files {
            for text in &transfer.notes {
                let count = counts.entry(text).or_default();
                firsts.extend((*count == 0).then_some((file, text)));
                *count += 1;
            }
        }
        for (file, text) in firsts {
            let more = match counts[text] - 1 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            self.notes.say(format_args!("{}{more}: {}", name(file), printable(text)));
        }
    }
}

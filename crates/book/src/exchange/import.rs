//! Files of any format into a book.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use anyhow::{Context, Result, bail};
use pentad_core::{
    engine::Control,
    game::{Rule, Size},
};
use pentad_records::printable;

use super::{Labels, Transfer, csv, db, is_named_db, tree_in};
use crate::{Book, intake::Intake};

/// How to read a file into a book.
#[derive(Clone, Debug)]
pub struct Import {
    /// The rule of games and libraries, in place of their own.
    pub rule: Option<Rule>,
    /// Their board, likewise.
    pub size: Option<Size>,
    /// The name of the encoding of texts, where the file does not give it.
    pub encoding: Option<String>,
    /// What a note calls the way to name that.
    pub encoding_option: &'static str,
    /// The moves that are taken from a game without notes or variations.
    pub depth: usize,
    /// The labels that give results.
    pub labels: Labels,
    /// Whether a bad game or entry is named and passed over, instead of ending the import.
    pub skips_bad: bool,
    /// Stops the import, without the file that it is at.
    pub control: Control,
}

/// What an import of several files did.
#[derive(Debug, Default)]
pub struct Imported {
    /// What each file brought, up to the first that failed.
    pub files: Vec<Transfer>,
    /// What was left out of them all.
    pub notes: Vec<String>,
    /// Why the next file, and so the rest, was not added.
    pub failure: Option<anyhow::Error>,
}

impl Import {
    /// The moves that are taken from a game, unless another number is asked for.
    pub const DEFAULT_DEPTH: usize = 20;
}

impl Default for Import {
    fn default() -> Self {
        Self {
            rule: None,
            size: None,
            encoding: None,
            encoding_option: "--encoding",
            depth: Self::DEFAULT_DEPTH,
            labels: Labels::default(),
            skips_bad: false,
            control: Control::new(),
        }
    }
}

impl Book {
    /// Adds a `.db`, its CSV, another book, or any file of games or variations, all or nothing.
    pub fn import(&self, path: &Path, options: &Import) -> Result<Transfer> {
        self.take_in(|intake| {
            intake.import(path, options)?;
            Ok(intake.outcome(options.depth))
        })
    }

    /// Adds files in turn, each whole or not at all, at about the cost of one that holds them all.
    pub fn import_all(&self, paths: &[impl AsRef<Path>], options: &Import) -> Result<Imported> {
        self.take_in(|intake| {
            let mut imported = Imported::default();
            for path in paths {
                match intake.part(|intake| intake.import(path.as_ref(), options)) {
                    Ok(transfer) => imported.files.push(transfer),
                    // After some errors SQLite has rolled back the earlier files too.
                    Err(error) if imported.files.is_empty() || self.connection.is_autocommit() => {
                        return Err(error);
                    }
                    Err(error) => {
                        imported.failure = Some(self.blame("write", error));
                        break;
                    }
                }
            }
            Ok(Imported { notes: intake.tally.notes(options.depth), ..imported })
        })
    }
}

impl Intake<'_> {
    fn import(&mut self, path: &Path, options: &Import) -> Result<()> {
        self.control = options.control.clone();
        let mut import = || {
            if Book::is_book(path) {
                return self.merge(&Book::open(path)?);
            }
            let mut stream = BufReader::new(File::open(path)?);
            let head = stream.fill_buf()?;
            if head.starts_with(b"SQLite format 3") {
                bail!("it is an SQLite file, but no book");
            } else if csv::is_meant(head) {
                csv::read(stream, options, self)?;
            } else if db::is_meant(head) || is_named_db(path) {
                db::read(&mut stream, options, self)?;
            } else {
                return tree_in::read(stream, path, options, self);
            }
            if options.rule.is_some() || options.size.is_some() {
                self.transfer.notes.push("each of its entries keeps its own rule and size".into());
            }
            Ok(())
        };
        import().with_context(|| format!("cannot import {}", printable(&path.to_string_lossy())))
    }
}

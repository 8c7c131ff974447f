//! Other programs' files, in and out. Whatever is left out on the way is named.

mod csv;
mod database;
mod db;
mod labels;
mod record;
mod tree_in;
mod tree_out;

use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufRead, BufReader, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
pub use database::Database;
use pentad_core::{
    files::{Kind, Output},
    game::{Position, Rule, Size},
    records::FileFormat,
    text::printable,
};

use crate::{Book, entry::place_of, key::Key, node::Node};

/// How to read a file into a book.
#[derive(Clone, Debug)]
pub struct Import {
    /// The rule of games and libraries, in place of their own.
    pub rule: Option<Rule>,
    /// Their board, likewise.
    pub size: Option<Size>,
    /// The name of the encoding of texts, where the file does not give it.
    pub encoding: Option<String>,
    /// The moves that are taken from a game without notes or variations.
    pub depth: usize,
    /// Whether labels such as `W9` and `a` give results.
    pub reads_results: bool,
    /// Whether a bad game or entry is named and passed over, instead of ending the import.
    pub skips_bad: bool,
}

/// A format that a book is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Rapfi's and Yixin's database.
    Db,
    /// Rapfi's text form of one.
    Csv,
    /// A RenLib library.
    Lib,
    /// Smart Game Format.
    Sgf,
}

/// What an import, a merge or an export did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transfer {
    /// The positions that are new to the book, or that were written.
    pub positions: u64,
    /// The games that were read.
    pub games: u64,
    /// What was left out or guessed.
    pub notes: Vec<String>,
}

impl Import {
    /// The moves that are taken from a game, unless another number is asked for.
    pub const DEFAULT_DEPTH: usize = 20;
}

impl Default for Import {
    fn default() -> Self {
        let depth = Self::DEFAULT_DEPTH;
        Self {
            rule: None,
            size: None,
            encoding: None,
            depth,
            reads_results: true,
            skips_bad: false,
        }
    }
}

impl Export {
    /// The kind of file that it makes, and may replace.
    pub fn kind(self) -> Kind {
        match self {
            Self::Db => Kind::Database,
            Self::Csv => Kind::Table,
            Self::Lib => Kind::Library,
            Self::Sgf => Kind::Games,
        }
    }

    /// The format with this name or extension, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        let all = [("db", Self::Db), ("csv", Self::Csv), ("lib", Self::Lib), ("sgf", Self::Sgf)];
        all.into_iter()
            .find_map(|(known, format)| name.eq_ignore_ascii_case(known).then_some(format))
    }
}

impl Transfer {
    /// Notes that some things of a kind were left out, unless they are none.
    pub fn left_out(&mut self, count: u64, what: &str) {
        if count > 0 {
            self.notes.push(format!("left out {what}: {count}"));
        }
    }

    /// Passes on the error of a bad game or entry, unless those are to be skipped.
    fn skip(&mut self, error: anyhow::Error, options: &Import) -> Result<()> {
        if !options.skips_bad {
            bail!("{error:#}; --skip-bad goes on without it");
        }
        self.notes.push(format!("skipped {error:#}"));
        Ok(())
    }
}

impl Book {
    /// Adds a `.db`, its CSV, another book, or any file of games or variations, all or nothing.
    pub fn import(&self, path: &Path, options: &Import) -> Result<Transfer> {
        let import = || {
            if Self::is_book(path) {
                return self.merge(&Self::open(path)?);
            }
            let mut stream = BufReader::new(File::open(path)?);
            let head = stream.fill_buf()?;
            let mut transfer = if head.starts_with(b"SQLite format 3") {
                bail!("it is an SQLite file, but no book");
            } else if csv::is_meant(head) {
                self.take_in(|intake| csv::read(stream, options, intake))?
            } else if db::is_meant(head) || is_named_db(path) {
                self.take_in(|intake| db::read(path, options, intake))?
            } else {
                return self.take_in(|intake| tree_in::read(stream, path, options, intake));
            };
            if options.rule.is_some() || options.size.is_some() {
                transfer.notes.push("each of its entries keeps its own rule and size".into());
            }
            Ok(transfer)
        };
        import().with_context(|| format!("cannot import {}", printable(&path.to_string_lossy())))
    }

    /// Replaces a file, in one step, with the whole book or with a position and all that follows it.
    pub fn export(&self, path: &Path, format: Export, top: Option<&Position>) -> Result<Transfer> {
        let output = Output::apart_from(path, format.kind(), self.connection.path())?;
        self.export_as(&output, format, top)
    }

    fn export_as(
        &self,
        output: &Output,
        format: Export,
        top: Option<&Position>,
    ) -> Result<Transfer> {
        let (mut transfer, backup) =
            output.write_with(|stream| self.export_to(stream, format, top))?;
        transfer.notes.extend(backup.map(|backup| backup.to_string()));
        Ok(transfer)
    }

    /// Like [`export`](Self::export), to a stream.
    pub fn export_to(
        &self,
        stream: &mut dyn Write,
        format: Export,
        top: Option<&Position>,
    ) -> Result<Transfer> {
        self.read(|| match format {
            Export::Db => db::write(self, top, stream),
            Export::Csv => csv::write(self, top, stream),
            Export::Lib => tree_out::write(self, top, FileFormat::Lib, stream),
            Export::Sgf => tree_out::write(self, top, FileFormat::Sgf, stream),
        })
    }

    /// Visits every node, or a position's and all that follow it, in the order of their keys.
    fn scan_below(
        &self,
        top: Option<&Position>,
        mut visit: impl FnMut(Key, Node) -> Result<()>,
    ) -> Result<()> {
        let Some(top) = top else { return self.scan(&[], visit) };
        let mut open = BTreeSet::from([place_of(top)?.key]);
        while let Some(key) = open.pop_first() {
            let node = self.node_or_new(&key)?;
            open.extend(node.links.iter().map(|link| key.child(link.spot)));
            // A pass that gives a turn back leads to an earlier key, and would go round for ever.
            let passed = key.passed();
            if passed > key && self.node(&passed)?.is_some() {
                open.insert(passed);
            }
            visit(key, node)?;
        }
        Ok(())
    }
}

fn is_named_db(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("db"))
}

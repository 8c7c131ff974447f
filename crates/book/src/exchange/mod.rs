//! Other programs' files, in and out. Whatever is left out on the way is named.

mod csv;
mod database;
mod db;
mod import;
mod labels;
mod lock;
mod record;
mod tree_in;
mod tree_out;

use std::{collections::BTreeSet, io::Write, path::Path};

use anyhow::{Result, bail};
pub use database::Database;
pub use import::{Import, Imported};
pub use labels::Labels;
use pentad_core::{
    files::{FileKind, OutputFile},
    game::Position,
};
use pentad_records::{FileFormat, original_name};

use crate::{Book, entry::place_of, key::Key, node::Node};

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

impl Export {
    /// The kind of file that it makes, and may replace.
    pub fn kind(self) -> FileKind {
        match self {
            Self::Db => FileKind::Database,
            Self::Csv => FileKind::Table,
            Self::Lib => FileKind::Library,
            Self::Sgf => FileKind::Games,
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
    /// Replaces a file, in one step, with the whole book or with a position and all that follows it.
    pub fn export(&self, path: &Path, format: Export, top: Option<&Position>) -> Result<Transfer> {
        let output = OutputFile::apart_from(path, format.kind(), &self.path)?;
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
            Export::Db => db::write(self, top, None, stream),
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
    original_name(&path.to_string_lossy().to_lowercase()).ends_with(".db")
}

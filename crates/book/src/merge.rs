//! Adding the facts of another book.

use anyhow::Result;
use rusqlite::{params_from_iter, types::Value};

use crate::{Book, Import, Transfer, intake::Intake, node::Node, proofs::KEEP_PROOF};

impl Intake<'_> {
    pub fn merge(&mut self, other: &Book) -> Result<()> {
        // Once both books are at work, an error no longer shows which of them is at fault.
        other.check_file()?;
        let book = self.book;
        let mut copy = || {
            other.scan(&[], |key, node| self.add(&key, node.facts))?;
            book.copy_rows(other, "game", "INSERT OR IGNORE INTO game VALUES (?, ?, ?)")?;
            book.copy_rows(other, "proof", KEEP_PROOF)
        };
        other.read(|| copy().map_err(|error| book.blame("write", error)))
    }
}

impl Book {
    /// Adds all that another book knows. The result is the same in either direction, and merging
    /// again changes nothing.
    pub fn merge(&self, other: &Self) -> Result<Transfer> {
        self.take_in(|intake| intake.merge(other).map(|()| intake.outcome(Import::DEFAULT_DEPTH)))
    }

    /// Takes over what has been changed, added or deleted from `base` to `theirs`. Where this book
    /// has changed the same thing, both are merged.
    pub(crate) fn merge_changes(&self, base: &Self, theirs: &Self) -> Result<Transfer> {
        self.take_in(|intake| {
            base.scan(&[], |key, old| {
                let is_unchanged = |ours: Node| ours.facts == old.facts;
                if theirs.node(&key)?.is_none() && self.node(&key)?.is_some_and(is_unchanged) {
                    self.remove(&key)?;
                    intake.note_change(&key);
                }
                Ok(())
            })?;
            theirs.scan(&[], |key, Node { facts: mut new, .. }| {
                let old = base.node(&key)?.map(|node| node.facts);
                if old.as_ref() == Some(&new) {
                    return Ok(());
                }
                if let Some((old, mut ours)) = old.zip(self.node(&key)?) {
                    keep_changed(&old.claim, &mut ours.facts.claim, &mut new.claim);
                    keep_changed(&old.comment, &mut ours.facts.comment, &mut new.comment);
                    // An old label stays only if both sides have kept it.
                    let kept =
                        |label: &_| ours.facts.labels.contains(label) && new.labels.contains(label);
                    let gone = Vec::from_iter(old.labels.iter().filter(|label| !kept(label)));
                    for labels in [&mut ours.facts.labels, &mut new.labels] {
                        labels.retain(|label| !gone.contains(&label));
                    }
                    self.put(&key, &ours)?;
                    intake.note_change(&key);
                }
                intake.add(&key, new)
            })?;
            Ok(intake.outcome(Import::DEFAULT_DEPTH))
        })
    }

    fn copy_rows(&self, other: &Self, table: &str, insert: &str) -> Result<()> {
        let mut select = other.connection.prepare(&format!("SELECT * FROM {table}"))?;
        let (columns, mut insert) = (select.column_count(), self.connection.prepare(insert)?);
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values = (0..columns).map(|column| row.get::<_, Value>(column));
            insert.execute(params_from_iter(values.collect::<Result<Vec<_>, _>>()?))?;
        }
        Ok(())
    }
}

/// Empties one of two versions, if it is still the old one.
fn keep_changed<T: Default + PartialEq>(old: &T, ours: &mut T, theirs: &mut T) {
    if let Some(unchanged) = [theirs, ours].into_iter().find(|version| *version == old) {
        *unchanged = T::default();
    }
}

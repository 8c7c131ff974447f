//! Adding many facts at once: those of another book, or of a file.

use anyhow::Result;
use rusqlite::{params_from_iter, types::Value};

use crate::{
    Book, Transfer,
    key::Key,
    node::{Facts, Node},
    proofs::KEEP_PROOF,
};

/// Takes facts in without backing them up, and links the whole book at the end.
pub struct Intake<'a> {
    pub book: &'a Book,
    pub transfer: Transfer,
    clashes: u64,
}

impl Intake<'_> {
    pub fn add(&mut self, key: &Key, facts: Facts) -> Result<()> {
        let known = self.book.node(key)?;
        let mut node = known.clone().unwrap_or_default();
        let clashes = node.facts.claim.zip(facts.claim).is_some_and(|(one, other)| one != other);
        self.clashes += u64::from(clashes);
        node.facts.absorb(facts);
        if known.as_ref() != Some(&node) {
            self.book.put(key, &node)?;
        }
        self.transfer.positions += u64::from(known.is_none());
        Ok(())
    }
}

impl Book {
    /// Adds all that another book knows. The result is the same in either direction, and merging
    /// again changes nothing.
    pub fn merge(&self, other: &Self) -> Result<Transfer> {
        other.read(|| {
            self.take_in(|intake| {
                other.scan(&[], |key, node| intake.add(&key, node.facts))?;
                self.copy_rows(other, "game", "INSERT OR IGNORE INTO game VALUES (?, ?, ?)")?;
                self.copy_rows(other, "proof", KEEP_PROOF)
            })
        })
    }

    /// Takes over what has been changed or added from `base` to `theirs`. Where this book has changed
    /// the same thing, both are merged.
    pub(crate) fn merge_changes(&self, base: &Self, theirs: &Self) -> Result<Transfer> {
        self.take_in(|intake| {
            theirs.scan(&[], |key, Node { facts: mut new, .. }| {
                let old = base.node(&key)?.map(|node| node.facts);
                if old.as_ref() == Some(&new) {
                    return Ok(());
                }
                if let Some((old, mut ours)) = old.zip(self.node(&key)?) {
                    keep_changed(&old.claim, &mut ours.facts.claim, &mut new.claim);
                    keep_changed(&old.comment, &mut ours.facts.comment, &mut new.comment);
                    keep_changed(&old.labels, &mut ours.facts.labels, &mut new.labels);
                    self.put(&key, &ours)?;
                }
                intake.add(&key, new)
            })
        })
    }

    /// Runs `fill` and links the book, in one transaction.
    pub(crate) fn take_in(&self, fill: impl FnOnce(&mut Intake) -> Result<()>) -> Result<Transfer> {
        self.write(|| {
            let mut intake = Intake { book: self, transfer: Transfer::default(), clashes: 0 };
            fill(&mut intake)?;
            self.relink()?;
            let kept = "results or marks that differed from others for their position \
                (a result beats a mark, a mark a score, and a deeper score a shallower)";
            intake.transfer.left_out(intake.clashes, kept);
            Ok(intake.transfer)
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

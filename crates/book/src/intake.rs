//! Adding many facts at once. They are linked and backed up at the end, so that the cost grows
//! with what comes in, however many files bring it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use pentad_core::engine::Control;

use crate::{
    Book, Transfer,
    key::Key,
    links::Changes,
    node::{Facts, unite},
};

/// Linking one position by itself costs as much as linking so many along with the whole book.
const COST_ALONE: usize = 64;
/// Past so many changed positions, the whole book is linked.
const MOST_ALONE: usize = 20_000;
/// A longer comment is not read and written again with each game that passes through its position.
const LONG_COMMENT: usize = 500;

pub struct Intake<'a> {
    pub book: &'a Book,
    /// What the current file has brought.
    pub transfer: Transfer,
    pub tally: Tally,
    /// Makes the current file fail.
    pub control: Control,
    /// Comments that are joined at the end, when each position has all of its own.
    comments: Vec<(Key, String)>,
    /// The positions that have changed, as long as they are few.
    changed: BTreeSet<Key>,
}

/// What is told once for all files.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub clashes: u64,
    pub cut_games: u64,
    pub marks: u64,
    pub impossible: u64,
    pub results: u64,
    /// The labels that would have been results if the user had asked.
    pub letters: u64,
}

impl Intake<'_> {
    pub fn add(&mut self, key: &Key, mut facts: Facts) -> Result<()> {
        ensure!(!self.control.is_stopped(), "it was stopped");
        let known = self.book.node(key)?;
        let mut node = known.clone().unwrap_or_default();
        let clashes = node.facts.claim.zip(facts.claim).is_some_and(|(one, other)| one != other);
        self.tally.clashes += u64::from(clashes);
        let (old, new) = (&mut node.facts.comment, &mut facts.comment);
        if old.len() > LONG_COMMENT || (!old.is_empty() && !new.is_empty() && old != new) {
            self.comments.extend([old, new].map(|text| (key.clone(), std::mem::take(text))));
        }
        node.facts.absorb(facts);
        if known.as_ref() != Some(&node) {
            self.book.put(key, &node)?;
            self.note_change(key);
        }
        self.transfer.positions += u64::from(known.is_none());
        Ok(())
    }

    pub fn note_change(&mut self, key: &Key) {
        if self.changed.len() <= MOST_ALONE {
            self.changed.insert(key.clone());
        }
    }

    /// Takes in one file whole, or nothing of it if `fill` fails.
    pub fn part(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Transfer> {
        let (connection, tally, comments) =
            (&self.book.connection, self.tally, self.comments.len());
        connection.execute_batch("SAVEPOINT part")?;
        let filled = fill(self);
        let transfer = std::mem::take(&mut self.transfer);
        if filled.is_err() && !connection.is_autocommit() {
            connection.execute_batch("ROLLBACK TO part")?;
            self.tally = tally;
            self.comments.truncate(comments);
        }
        filled?;
        connection.execute_batch("RELEASE part")?;
        Ok(transfer)
    }

    /// All that a single file has brought.
    pub fn outcome(&mut self, depth: usize) -> Transfer {
        let mut transfer = std::mem::take(&mut self.transfer);
        transfer.notes.extend(self.tally.notes(depth));
        transfer
    }

    fn finish(self) -> Result<()> {
        let mut comments = BTreeMap::<Key, Vec<String>>::new();
        self.comments.into_iter().for_each(|(key, it)| comments.entry(key).or_default().push(it));
        let enough = self.changed.len() * COST_ALONE;
        if self.changed.len() > MOST_ALONE || !self.book.has_more_than(enough)? {
            self.book.relink()?;
        } else {
            let mut changes = Changes::new();
            for key in self.changed {
                let mut node = self.book.node(&key)?;
                if let Some(node) = &mut node {
                    node.links = self.book.links_from(&key)?;
                }
                changes.insert(key, node);
            }
            self.book.back_up(changes)?;
        }
        for (key, texts) in comments {
            let Some(mut node) = self.book.node(&key)? else { continue };
            let texts = texts.iter().chain([&node.facts.comment]).map(String::as_str);
            node.facts.comment = unite(texts, "\n\n");
            self.book.put(&key, &node)?;
        }
        Ok(())
    }
}

impl Book {
    /// Runs `fill` and links what it adds, in one transaction.
    pub(crate) fn take_in<T>(&self, fill: impl FnOnce(&mut Intake) -> Result<T>) -> Result<T> {
        self.write(|| {
            let (transfer, tally, control, comments, changed) = Default::default();
            let mut intake = Intake { book: self, transfer, tally, control, comments, changed };
            let value = fill(&mut intake)?;
            intake.finish().map(|()| value)
        })
    }
}

impl Tally {
    pub fn notes(self, depth: usize) -> Vec<String> {
        let Self { clashes, cut_games, marks, impossible, results, letters } = self;
        let mut transfer = Transfer::default();
        if letters > 0 {
            transfer.notes.push(format!(
                "labels read as results: {results}; kept as texts, since a, c, W and the like may \
                 be mere names: {letters}; `pentad book import --all-labels` reads those as results too"
            ));
        } else if results > 0 {
            let choice = "`pentad book import --plain-labels` keeps them as texts";
            transfer.notes.push(format!("labels read as results: {results}; {choice}"));
        }
        let kept = "results or marks that differed from others for their position \
            (a result beats a mark, a mark a score, and a deeper score a shallower)";
        transfer.left_out(clashes, kept);
        transfer.left_out(cut_games, &format!("the moves past {depth} (--depth) of games"));
        transfer.left_out(marks, "marks on points");
        transfer.left_out(impossible, "nodes that repeat a point or have dead stones");
        transfer.notes
    }
}

//! Changes by hand. Each is one transaction, adds its position if that is new, and is backed up.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use pentad_core::game::{GameError, Point, Position};

use crate::{
    Book, Claim,
    entry::place_of,
    key::{Key, Place},
    links::Changes,
    node::Facts,
};

impl Book {
    /// The longest comment or label that may be set, which still fits a `.db`.
    pub const MAX_TEXT_BYTES: usize = 60_000;

    /// Adds a position with nothing known of it, unless it is there.
    pub fn add(&self, position: &Position) -> Result<()> {
        let key = place_of(position)?.key;
        self.write(|| self.absorb(self.missing(key)?))
    }

    /// Adds a position and all that its moves passed through, so that it can be found from there.
    pub fn add_line(&self, position: &Position) -> Result<()> {
        self.write(|| {
            let mut earlier = position.clone();
            let mut missing = Vec::from_iter(self.missing(place_of(position)?.key)?);
            while earlier.take_back().is_some() {
                missing.extend(self.missing(place_of(&earlier)?.key)?);
            }
            self.absorb(missing)
        })
    }

    fn missing(&self, key: Key) -> Result<Option<(Key, Facts)>> {
        Ok(self.node(&key)?.is_none().then(|| (key, Facts::default())))
    }

    /// Replaces what is claimed of a position. The board, a proof or a search may overrule it.
    pub fn set_claim(&self, position: &Position, claim: Claim) -> Result<()> {
        let claim = Some(claim).filter(|&claim| claim != Claim::default());
        let key = place_of(position)?.key;
        self.write(|| {
            self.keep_line(&key, position)?;
            self.change(&key, |facts| facts.claim = claim)
        })
    }

    /// Replaces a position's comment.
    pub fn set_comment(&self, position: &Position, comment: &str) -> Result<()> {
        check_length(comment)?;
        let comment = comment.replace("\r\n", "\n").trim().into();
        self.change(&place_of(position)?.key, |facts| facts.comment = comment)
    }

    /// Replaces the text on a point and its mirror images. An empty text erases it.
    pub fn set_label(&self, position: &Position, point: Point, text: &str) -> Result<()> {
        check_length(text)?;
        ensure!(position.size().contains(point), GameError::OffBoard(point, position.size()));
        let place = place_of(position)?;
        let (spot, text) = (place.spot(point), pentad_records::printable(text.trim()));
        self.change(&place.key, |facts| {
            facts.labels.retain(|&(at, _)| at != spot);
            facts.labels.extend((!text.is_empty()).then_some((spot, text)));
        })
    }

    /// Deletes one position, and returns whether it was there.
    pub fn delete(&self, position: &Position) -> Result<bool> {
        let Some(Place { key, .. }) = Place::of(position) else { return Ok(false) };
        self.write(|| {
            let was_there = self.node(&key)?.is_some();
            self.back_up(Changes::from([(key, None)]))?;
            Ok(was_there)
        })
    }

    /// Deletes a position and all that only it leads to, and returns their number.
    pub fn delete_branch(&self, position: &Position) -> Result<u64> {
        let Some(Place { key: top, .. }) = Place::of(position) else { return Ok(0) };
        self.write(|| {
            let mut doomed = Changes::new();
            let mut open = BTreeSet::from([top.clone()]);
            // In the order of keys, each parent's fate is settled before its child's.
            while let Some(key) = open.pop_first() {
                if key != top && self.has_parent_outside(&key, &doomed)? {
                    continue;
                }
                open.extend(self.node_or_new(&key)?.links.iter().map(|link| key.child(link.spot)));
                if self.node(&key)?.is_some() {
                    doomed.insert(key, None);
                }
            }
            let count = doomed.len() as u64;
            self.back_up(doomed)?;
            Ok(count)
        })
    }

    fn has_parent_outside(&self, key: &Key, doomed: &Changes) -> Result<bool> {
        for (parent, _) in key.parents() {
            if !doomed.contains_key(&parent) && self.node(&parent)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn check_length(text: &str) -> Result<()> {
    let limit = Book::MAX_TEXT_BYTES;
    ensure!(text.len() <= limit, "the text is over the limit of {limit} bytes");
    Ok(())
}

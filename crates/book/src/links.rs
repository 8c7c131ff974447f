//! Keeping the links true: after one change by backing it up, and after many by making them anew.
//!
//! Any two positions that a move joins are linked, whichever line brought them into the book.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use crate::{
    Book,
    key::{HEADER, Key, digest},
    node::{Facts, Link, Node},
};

/// Nodes that are not stored yet. `None` deletes one.
pub type Changes = BTreeMap<Key, Option<Node>>;

impl Book {
    /// The node of a position, or the one that it would get.
    pub(crate) fn node_or_new(&self, key: &Key) -> Result<Node> {
        match self.node(key)? {
            Some(node) => Ok(node),
            None => Ok(Node { facts: Facts::default(), links: self.links_from(key)? }),
        }
    }

    pub(crate) fn links_from(&self, key: &Key) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for spot in key.free_spots() {
            let child = key.child(spot);
            links.extend(self.node(&child)?.map(|node| node.linker(&child)(key, spot)));
        }
        Ok(links)
    }

    /// Changes the facts of one position, which is added if it is new.
    pub(crate) fn change(&self, key: &Key, change: impl FnOnce(&mut Facts)) -> Result<()> {
        self.write(|| {
            let mut node = self.node_or_new(key)?;
            change(&mut node.facts);
            self.back_up(Changes::from([(key.clone(), Some(node))]))
        })
    }

    /// Adds facts to several positions at once.
    pub(crate) fn absorb(&self, news: impl IntoIterator<Item = (Key, Facts)>) -> Result<()> {
        let mut changes = Changes::new();
        for (key, facts) in news {
            let mut node =
                changes.remove(&key).flatten().map_or_else(|| self.node_or_new(&key), Ok)?;
            node.facts.absorb(facts);
            changes.insert(key, Some(node));
        }
        self.back_up(changes)
    }

    /// Stores the changes and all that follows from them. The latest position goes first, so that
    /// each is stored once, however many ways lead to it.
    pub(crate) fn back_up(&self, mut changes: Changes) -> Result<()> {
        while let Some((key, node)) = changes.pop_last() {
            match &node {
                Some(node) => self.put(&key, node)?,
                None => self.remove(&key)?,
            }
            let linker = node.map(|node| node.linker(&key));
            for (parent, spot) in key.parents() {
                let link = || linker.as_ref().map(|linker| linker(&parent, spot));
                if let Some(changed) = changes.get_mut(&parent) {
                    changed.as_mut().map(|node| node.set_link(spot, link()));
                } else if let Some(mut node) = self.node(&parent)?
                    && node.set_link(spot, link())
                {
                    changes.insert(parent, Some(node));
                }
            }
        }
        Ok(())
    }

    /// Makes every link anew, and returns the number of positions whose links were wrong or missing.
    pub fn relink(&self) -> Result<u64> {
        self.write(|| {
            let (mut end, mut mended) = (vec![u8::MAX], 0);
            let mut links = Vec::<(Key, Link)>::new();
            // A layer is the positions with one number of turns, on one board.
            while let Some(last) = self.key_before(&end)? {
                end = last.bytes()[..HEADER].to_vec();
                let earlier = self.digests_of_layer_before(&end)?;
                links.sort_unstable_by(|(a, one), (b, other)| (a, one.spot).cmp(&(b, other.spot)));
                let mut own_links = std::mem::take(&mut links).into_iter().peekable();
                self.scan(&end, |key, mut node| {
                    while own_links.next_if(|(parent, _)| *parent < key).is_some() {}
                    let next = || Some(own_links.next_if(|(parent, _)| *parent == key)?.1);
                    let mut own = Vec::from_iter(std::iter::from_fn(next));
                    own.dedup();
                    if own != node.links {
                        node.links = own;
                        self.put(&key, &node)?;
                        mended += 1;
                    }
                    let linker = node.linker(&key);
                    for (parent, spot) in key.parents() {
                        if earlier.contains(&digest(parent.bytes())) {
                            let link = linker(&parent, spot);
                            links.push((parent, link));
                        }
                    }
                    Ok(())
                })?;
            }
            Ok(mended)
        })
    }

    fn digests_of_layer_before(&self, layer: &[u8]) -> Result<HashSet<u64>> {
        let mut digests = HashSet::new();
        if let Some(last) = self.key_before(layer)? {
            self.scan(&last.bytes()[..HEADER], |key, _| {
                digests.insert(digest(key.bytes()));
                Ok(())
            })?;
        }
        Ok(digests)
    }
}

//! Books of format version 1, which may hold false results.
//!
//! Such a book backed up scores from moves after a five, let a claim overrule the board and a
//! search, and took variations named a, b and c for results. It is read through a set of mended
//! nodes, which go into the file with its first change.

use std::collections::HashMap;

use anyhow::Result;

use crate::{
    Book, Claim,
    evaluation::Evaluation,
    file::{Stamp, VERSION},
    key::Key,
    links::Changes,
    node::{Node, Status},
};

/// The nodes that are read in place of the stored ones.
#[derive(Debug)]
pub struct Mends {
    pub nodes: HashMap<Key, Node>,
    /// The state of the file that they were made for.
    stamp: Option<Stamp>,
}

impl Book {
    /// Starts a transaction on what may be an old book. One that writes makes it a new one.
    pub(crate) fn mend(&self, writes: bool) -> Result<()> {
        if self.version()? == VERSION {
            self.is_current.set(true);
            self.mends.take();
            return Ok(());
        }
        let stamp = self.stamp();
        if self.mends.borrow().as_ref().is_none_or(|mends| mends.stamp != stamp) {
            self.mends.replace(Some(Mends { nodes: HashMap::new(), stamp }));
            let mended = self.doubtful_nodes().and_then(|nodes| self.back_up(nodes));
            mended.inspect_err(|_| drop(self.mends.take()))?;
        }
        if writes && let Some(Mends { nodes, .. }) = self.mends.take() {
            nodes.iter().try_for_each(|(key, node)| self.put(key, node))?;
            self.connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(())
    }

    /// The nodes whose verdicts may have changed.
    fn doubtful_nodes(&self) -> Result<Changes> {
        let (mut changes, mut named) = (Changes::new(), HashMap::new());
        self.scan(&[], |key, mut node| {
            named.extend(names_in(&key, &node));
            let was_named = named.remove(&key).is_some_and(|it| node.facts.claim == Some(it));
            if was_named {
                node.facts.claim = None;
            }
            if was_named || key.evident_value().is_some() || is_disputed(&node) {
                if key.is_over() {
                    node.links.iter_mut().for_each(|link| link.status = Status::Illegal);
                }
                changes.insert(key, Some(node));
            }
            Ok(())
        })?;
        Ok(changes)
    }
}

/// The claims made by letters that the letter beside them shows to be names of variations.
fn names_in(key: &Key, node: &Node) -> Vec<(Key, Claim)> {
    let labelled = |name| {
        let labels = node.facts.labels.iter();
        labels.filter(move |(_, text)| text.split('/').any(|part| part == name)).map(|it| it.0)
    };
    let names = [("a", "b", Claim::WIN), ("c", "b", Claim::LOSS), ("D", "C", Claim::DRAW)];
    let names = names.into_iter().filter(|&(_, neighbour, _)| labelled(neighbour).next().is_some());
    let claims = |(name, _, label)| {
        let moves = labelled(name).filter(|&spot| node.link(spot).is_some());
        moves.map(move |spot| (key.child(spot), Claim::new(label, 0)))
    };
    names.flat_map(claims).collect()
}

/// Whether both a claim and a search have a word on a position.
fn is_disputed(Node { facts, links }: &Node) -> bool {
    let verdicts = || links.iter().filter_map(|link| link.verdict);
    let is_searched = facts.finding.is_some()
        || !facts.surveys.is_empty()
        || verdicts().any(|verdict| verdict.effort.nodes > 0);
    is_searched && (facts.claim.is_some() || verdicts().any(Evaluation::is_claim))
}

//! Proofs of forced wins, and their checker. This knows the bare rules and nothing else.

mod check;
mod kind;
mod tree;

use std::collections::BTreeMap;

pub use check::{CheckError, Flaw};
use serde::{Deserialize, Serialize};

use crate::game::Point;

/// The moves that the attacker may use. A forced block counts only if it is such a move too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Fours only: a victory by continuous fours.
    Vcf,
    /// Fours only, and as few as possible.
    ShortestVcf,
    /// Fours, and moves that would be followed by a VCF if the defender passed.
    #[default]
    Vct,
    /// Any move that would be followed by a win of this same kind if the defender passed.
    Deep,
}

/// A forced win for the side to move, as a list of attacks. The first is the one to play now.
///
/// It serialises as the `proof` of `pentad solve --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct Proof {
    /// The attacks, which refer to each other by their place in this list.
    pub nodes: Vec<ProofNode>,
}

/// One attacking move, and the node that meets each reply.
///
/// A reply needs no node if it is illegal, or lets the attacker win with one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProofNode {
    /// The attacker's move.
    #[serde(rename = "move")]
    pub attack: Point,
    /// The replies that have an answer of their own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, usize>"))]
    pub replies: BTreeMap<Point, usize>,
    /// The answer to every other reply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<usize>,
}

impl ProofNode {
    /// An attack that no reply has an answer to yet.
    pub fn new(attack: Point) -> Self {
        Self { attack, replies: BTreeMap::new(), otherwise: None }
    }

    /// The node that meets a reply.
    pub fn answer(&self, reply: Point) -> Option<usize> {
        self.replies.get(&reply).copied().or(self.otherwise)
    }
}

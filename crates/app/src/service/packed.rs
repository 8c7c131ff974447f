//! A tree as columns of numbers, for libraries too large to travel as a list of objects.

use anyhow::ensure;
use pentad_core::game::{Colour, Move, Point, Rule, Size};
use pentad_records::Tree;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::tree::{Edits, GameDetails, MarkName, TreeNode, TreeOrigin, assemble};
use crate::Fault;

const COLUMNS: u16 = 26;

/// A `Tree` in a seventh of the bytes. Each column has the nodes in the same order.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PackedTree {
    rule: Rule,
    size: Size,
    #[serde(default)]
    details: GameDetails,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<TreeOrigin>,
    /// How many places before each node its parent stands. The root has 0.
    parents: Vec<usize>,
    /// Twice each node's move, plus 1 if White is to move after it. No move is 0, a pass 1, `a1` 2,
    /// `b1` 3 and `a2` 28.
    moves: Vec<u16>,
    /// Each label, after the place of its node. They are in the order of the nodes.
    labels: Vec<(usize, Point, String)>,
    /// Likewise, all else that a node holds.
    notes: Vec<(usize, NodeNotes)>,
}

/// As in a `TreeNode`.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct NodeNotes {
    #[serde(skip_serializing_if = "Edits::is_empty")]
    stones: Edits,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(Point, MarkName)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

impl PackedTree {
    /// So many still fit in a request, with a label on every third.
    const MAX_NODES: usize = 4_000_000;

    pub fn of(tree: &Tree) -> anyhow::Result<Self> {
        let (count, limit) = (tree.nodes().len(), Self::MAX_NODES);
        ensure!(count <= limit, "a tree of {count} nodes is over the limit of {limit}");
        let (mut parents, mut moves, mut all_labels, mut notes) = (vec![], vec![], vec![], vec![]);
        for (index, node) in tree.nodes().enumerate() {
            let TreeNode { parent, turn, to_move, stones, comment, labels, marks, properties } =
                TreeNode::of(tree, node);
            parents.push(index - parent.unwrap_or(0));
            moves.push(code_of(turn, to_move));
            all_labels.extend(labels.into_iter().map(|(point, text)| (index, point, text)));
            if !(stones.is_empty()
                && comment.is_empty()
                && marks.is_empty()
                && properties.is_empty())
            {
                notes.push((index, NodeNotes { stones, comment, marks, properties }));
            }
        }
        let (rule, size) = (tree.rule(), tree.size());
        let (details, origin) = (GameDetails::of(tree), TreeOrigin::of(tree));
        Ok(Self { rule, size, details, origin, parents, moves, labels: all_labels, notes })
    }

    pub fn assemble(self, field: &str) -> Result<Tree, Fault> {
        let Self { rule, size, details, origin, parents, moves, labels, notes } = self;
        let turns: Option<Vec<_>> = moves.into_iter().map(meaning_of).collect();
        let Some(turns) = turns.filter(|turns| turns.len() == parents.len()) else {
            return Err(Fault::in_field(
                format_args!("{field}.moves"),
                "each node needs the code of a move",
            ));
        };
        let (mut labels, mut notes) = (labels.into_iter().peekable(), notes.into_iter().peekable());
        let nodes =
            parents.into_iter().zip(turns).enumerate().map(|(index, (back, (turn, to_move)))| {
                let NodeNotes { stones, comment, marks, properties } =
                    notes.next_if(|notes| notes.0 == index).unwrap_or_default().1;
                let own = std::iter::from_fn(|| labels.next_if(|label| label.0 == index));
                let labels = own.map(|(_, point, text)| (point, text)).collect();
                let parent = index.checked_sub(back).filter(|_| back > 0);
                TreeNode { parent, turn, to_move, stones, comment, labels, marks, properties }
            });
        let tree = assemble(field, (rule, size), details, origin, nodes)?;
        match labels.next().is_none() && notes.next().is_none() {
            true => Ok(tree),
            false => {
                Err(Fault::in_field(field, "labels and notes must be in the order of their nodes"))
            }
        }
    }
}

fn code_of(turn: Option<Move>, to_move: Colour) -> u16 {
    let place = |point: Point| 2 + u16::from(point.x()) + COLUMNS * u16::from(point.y());
    2 * turn.map_or(0, |turn| turn.point().map_or(1, place)) + u16::from(to_move == Colour::White)
}

fn meaning_of(code: u16) -> Option<(Option<Move>, Colour)> {
    let turn = match code / 2 {
        0 => None,
        1 => Some(Move::Pass),
        place => {
            let (x, y) = ((place - 2) % COLUMNS, (place - 2) / COLUMNS);
            Some(Point::new(x.try_into().ok()?, y.try_into().ok()?)?.into())
        }
    };
    Some((turn, if code % 2 == 1 { Colour::White } else { Colour::Black }))
}

//! A game with its variations, as a flat list of nodes.

use anyhow::{Context, bail, ensure};
use pentad_core::game::{Colour, Move, Outcome, Point, Rule, Size, Stone};
use pentad_records::{
    Details, FileFormat, Mark, NodeId, Tree,
    nodes::{Assembly, Origin, edits, origin, raw_properties},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, fault::Blame};

/// A game with its variations.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Tree")]
pub struct FlatTree {
    rule: Rule,
    size: Size,
    #[serde(default)]
    details: GameDetails,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<TreeOrigin>,
    /// The root, and then each node after its parent. A node's first child is its main line.
    nodes: Vec<TreeNode>,
}

/// The file that a tree came from, if that was in a code page. It is saved in the same one.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TreeOrigin {
    /// Such as `lib`.
    format: String,
    /// Such as `GBK`.
    encoding: String,
}

/// Who played the main line, and how it ended.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Details")]
pub struct GameDetails {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    outcome: Option<Outcome>,
    reason: Option<String>,
}

/// A move and the notes on the position after it. A node without a move may set up stones.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TreeNode {
    /// Its place in `nodes`. The root has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// Made by the opposite of `to_move`, even where a file has one side move twice.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Move>,
    pub to_move: Colour,
    #[serde(default, skip_serializing_if = "Edits::is_empty")]
    pub stones: Edits,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<(Point, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(Point, MarkName)>,
    /// SGF's other properties: names, and values as SGF escapes them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<(String, String)>,
}

/// The stones that a node sets up, and the points that it clears.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Edits {
    black: Vec<Point>,
    white: Vec<Point>,
    dead: Vec<Point>,
    empty: Vec<Point>,
}

/// A sign on a point. `offered` is a fifth move that a renju opening offered.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Mark")]
pub(super) enum MarkName {
    Cross,
    Triangle,
    Circle,
    Square,
    Offered,
}

const MARKS: [(MarkName, Mark); 5] = [
    (MarkName::Cross, Mark::Cross),
    (MarkName::Triangle, Mark::Triangle),
    (MarkName::Circle, Mark::Circle),
    (MarkName::Square, Mark::Square),
    (MarkName::Offered, Mark::Offered),
];

impl FlatTree {
    /// So many still fit in a request, with their notes.
    const MAX_NODES: usize = 1_000_000;

    pub fn of(tree: &Tree) -> anyhow::Result<Self> {
        let (count, limit) = (tree.nodes().len(), Self::MAX_NODES);
        ensure!(
            count <= limit,
            "a tree of {count} nodes is over the limit of {limit}: ask for it packed"
        );
        Ok(Self {
            rule: tree.rule(),
            size: tree.size(),
            details: GameDetails::of(tree),
            origin: TreeOrigin::of(tree),
            nodes: tree.nodes().map(|node| TreeNode::of(tree, node)).collect(),
        })
    }

    pub fn assemble(self) -> Result<Tree, Fault> {
        let Self { rule, size, details, origin, nodes } = self;
        assemble("tree", (rule, size), details, origin, nodes.into_iter())
    }
}

/// Puts a tree together from the parts of the request's `field`.
pub(super) fn assemble(
    field: &str,
    (rule, size): (Rule, Size),
    GameDetails { black, white, event, outcome, reason }: GameDetails,
    origin: Option<TreeOrigin>,
    nodes: impl Iterator<Item = TreeNode>,
) -> Result<Tree, Fault> {
    let mut nodes = nodes.peekable();
    let root = nodes.peek().context("a tree has at least its root");
    let mut assembly =
        Assembly::new(rule, size, root.blame(format_args!("{field}.nodes"))?.to_move);
    for (index, node) in nodes.enumerate() {
        node.add_to(&mut assembly, index == 0).blame(format_args!("{field}.nodes[{index}]"))?;
    }
    if let Some(TreeOrigin { format, encoding }) = origin {
        let encoding = encoding.parse().blame(format_args!("{field}.origin.encoding"))?;
        // To a writer, a format that it cannot write is as good as any other but its own.
        let format = format.parse().unwrap_or(FileFormat::Rif);
        assembly.set_origin(Origin { format, encoding });
    }
    let details = &mut assembly.tree.details;
    (details.black, details.white, details.event) = (black, white, event);
    (details.outcome, details.reason) = (outcome, reason);
    assembly.finish().context("in the main line").blame(format_args!("{field}.nodes"))
}

impl TreeOrigin {
    pub fn of(tree: &Tree) -> Option<Self> {
        let Origin { format, encoding } = origin(tree)?;
        Some(Self { format: format.to_string(), encoding: encoding.to_string() })
    }
}

impl GameDetails {
    pub fn of(tree: &Tree) -> Self {
        let Details { black, white, event, outcome, reason, .. } = tree.details.clone();
        Self { black, white, event, outcome, reason }
    }
}

impl TreeNode {
    pub fn of(tree: &Tree, node: NodeId) -> Self {
        let mut stones = Edits::default();
        for (point, stone) in edits(tree, node) {
            stones.list(stone).push(point);
        }
        let marks = tree.marks(node).filter_map(|(point, mark)| {
            MARKS.iter().find(|pair| pair.1 == mark).map(|pair| (point, pair.0))
        });
        let properties = raw_properties(tree, node).map(|(name, text)| (name.into(), text.into()));
        Self {
            parent: tree.parent(node).map(NodeId::index),
            turn: tree.move_at(node),
            to_move: tree.to_move(node),
            stones,
            comment: tree.comment(node).unwrap_or_default(),
            labels: tree.labels(node).map(|(point, text)| (point, text.into())).collect(),
            marks: marks.collect(),
            properties: properties.collect(),
        }
    }

    fn add_to(mut self, assembly: &mut Assembly, is_root: bool) -> anyhow::Result<()> {
        let node = match (is_root, self.parent, self.turn) {
            (true, None, None) => Tree::ROOT,
            (true, ..) => bail!("the root has no parent and no move"),
            (false, None, _) => bail!("every node but the first has a parent"),
            (false, Some(parent), _) => assembly.push(parent, self.turn, self.to_move)?,
        };
        let [black, white] = Colour::BOTH.map(Stone::Live);
        for stone in [None, Some(black), Some(white), Some(Stone::Dead)] {
            let points = self.stones.list(stone);
            points.iter().try_for_each(|&point| assembly.edit(node, point, stone))?;
        }
        assembly.tree.add_comment(node, &self.comment);
        for (point, text) in self.labels {
            assembly.tree.add_label(node, assembly.on_board(point)?, &text);
        }
        for (point, mark) in self.marks {
            assembly.tree.add_mark(node, assembly.on_board(point)?, MARKS[mark as usize].1);
        }
        self.properties.iter().try_for_each(|(name, text)| assembly.add_property(node, name, text))
    }
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        [&self.black, &self.white, &self.dead, &self.empty].iter().all(|list| list.is_empty())
    }

    fn list(&mut self, stone: Option<Stone>) -> &mut Vec<Point> {
        match stone {
            Some(Stone::Live(Colour::Black)) => &mut self.black,
            Some(Stone::Live(Colour::White)) => &mut self.white,
            Some(Stone::Dead) => &mut self.dead,
            None => &mut self.empty,
        }
    }
}

//! A game with its variations, kept in flat lists so that nothing about it recurses.

mod lines;
mod notes;

use std::{iter, num::NonZero};

pub use notes::Mark;
pub(super) use notes::Note;
use notes::Notes;

use super::{Reader, Record, RecordError, code_page::Origin};
use pentad_game::{Colour, GameError, Move, Outcome, Position, Rule, Setup, Size};

/// A setup, then moves and passes with their variations, comments, labels and marks.
///
/// A node's first child continues its main line. Labels and marks belong to the board as it stands
/// at their node. A node takes 32 bytes, and a note 20 and its text.
///
/// ```
/// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
/// use pentad::{game::{Move, Setup}, records::Tree};
///
/// let mut tree = Tree::new(&Setup::default())?;
/// let centre = tree.play(Tree::ROOT, "h8".parse::<Move>()?)?;
/// tree.play(centre, "i9".parse::<Move>()?)?;
/// let direct = tree.play(centre, "h9".parse::<Move>()?)?;
/// tree.add_comment(direct, "The direct opening.");
///
/// assert_eq!(tree.find(&Move::parse_line("h8h9")?), Some(direct));
/// assert_eq!(tree.record()?.history(), Move::parse_line("h8i9")?);
/// assert!(tree.to_sgf().ends_with("(;W[ig])\n(;W[hg]C[The direct opening.]))\n"));
/// # Ok::<(), pentad::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    /// Who played the main line, and how it ended.
    pub details: Details,
    rule: Rule,
    size: Size,
    /// Every node comes after its parent and its elder siblings.
    nodes: Vec<Node>,
    notes: Notes,
    pub(super) origin: Option<Origin>,
    /// The first moves, if the file shows them to be given by having no time for them.
    #[doc(hidden)]
    pub untimed_moves: Option<usize>,
}

/// What is known about a game, beside its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or occasion.
    pub event: Option<String>,
    /// The result.
    pub outcome: Option<Outcome>,
    /// Why the game ended, such as `White ran out of time`.
    pub reason: Option<String>,
}

/// A node of one [`Tree`]. Given to another tree, it names some other node or causes a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZero<u32>);

impl NodeId {
    /// The node's place in [`Tree::nodes`], by which a list beside the tree can hold more about it.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    fn at(index: usize) -> Self {
        Self(link_to(index))
    }
}

/// Counting from 1 lets a missing link take no room.
fn link_to(index: usize) -> NonZero<u32> {
    u32::try_from(index + 1).ok().and_then(NonZero::new).expect("a tree has under 2^32 parts")
}

#[derive(Clone, Debug)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: notes::Chain,
    turn: Option<Move>,
    to_move: Colour,
    /// Spares a replay the search through a node's notes.
    has_edits: bool,
}

impl Tree {
    /// The node before the first move, which holds the setup.
    pub const ROOT: NodeId = NodeId(NonZero::<u32>::MIN);

    /// A tree without moves, unless the setup is impossible.
    pub fn new(setup: &Setup) -> Result<Self, GameError> {
        setup.position()?;
        Ok(Self::of_setup(setup))
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every node, each after its parent and its elder siblings.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::at)
    }

    /// The node before this one. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The nodes that may follow this one, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.nodes[node.index()].first_child, |&child| self.next_sibling(child))
    }

    /// The move that leads to a node. The root has none, nor has a node that only holds notes or
    /// sets up other stones.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].turn
    }

    /// Whose turn it is at a node. Its move was the other side's, even where a file has one side
    /// move twice.
    pub fn to_move(&self, node: NodeId) -> Colour {
        self.nodes[node.index()].to_move
    }

    /// The child of `node` with this move, which is added as the last if there is none yet.
    pub fn play(&mut self, node: NodeId, turn: impl Into<Move>) -> Result<NodeId, GameError> {
        let (turn, to_move) = (turn.into(), !self.to_move(node));
        let is_it =
            |&child: &_| (self.move_at(child), self.to_move(child)) == (Some(turn), to_move);
        if let Some(child) = self.children(node).find(is_it) {
            return Ok(child);
        }
        match turn {
            Move::Play(point) if !self.size.contains(point) => {
                Err(GameError::OffBoard(point, self.size))
            }
            Move::Play(point) if self.is_taken(node, point) => Err(GameError::Taken(point)),
            _ => Ok(self.push(node, Some(turn), to_move)),
        }
    }

    /// Gives the turn at a node to this side, and returns the node where it has it: the same one,
    /// unless that takes a pass.
    pub fn give_turn(&mut self, node: NodeId, colour: Colour) -> NodeId {
        if self.to_move(node) == colour {
            return node;
        }
        if self.move_at(node).is_none() && self.children(node).next().is_none() {
            self.set_turn(node, colour);
            return node;
        }
        self.play(node, Move::Pass).expect("a pass is always possible")
    }

    pub(super) fn empty(rule: Rule, size: Size) -> Self {
        let (details, notes) = Default::default();
        let nodes = vec![Node::new(None, None, Colour::Black)];
        Self { details, rule, size, nodes, notes, origin: None, untimed_moves: None }
    }

    /// Whether all its texts read the same in every encoding.
    pub(super) fn is_ascii(&self) -> bool {
        let Details { black, white, event, reason, .. } = &self.details;
        [black, white, event, reason].into_iter().flatten().all(|text| text.is_ascii())
            && self.notes.is_ascii()
    }

    fn of_setup(setup: &Setup) -> Self {
        let mut tree = Self::empty(setup.rule, setup.size);
        tree.set_turn(Self::ROOT, setup.to_move);
        for (point, stone) in setup.stones() {
            tree.add(Self::ROOT, Note::Stone(point, Some(stone)));
        }
        tree
    }

    /// The tree of a record, whether or not its moves are possible.
    pub(super) fn of_record(record: &Record) -> Self {
        let mut tree = Self::of_setup(&record.start());
        let [black, white, event, reason] =
            [&record.black, &record.white, &record.event, &record.reason].map(Clone::clone);
        tree.details = Details { black, white, event, outcome: record.outcome, reason };
        let mut numbered = vec![Self::ROOT];
        let mut node = Self::ROOT;
        for turn in record.history() {
            node = tree.push(node, Some(turn), !tree.to_move(node));
            numbered.extend(turn.point().map(|_| node));
        }
        for (&number, comment) in record.comments.range(..numbered.len()) {
            tree.add_comment(numbered[number], comment);
        }
        tree
    }

    /// Adds a last child, unchecked.
    pub(super) fn push(&mut self, parent: NodeId, turn: Option<Move>, to_move: Colour) -> NodeId {
        let child = NodeId::at(self.nodes.len());
        self.nodes.push(Node::new(Some(parent), turn, to_move));
        match self.nodes[parent.index()].last_child.replace(child) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
        child
    }

    pub(super) fn set_turn(&mut self, node: NodeId, to_move: Colour) {
        self.nodes[node.index()].to_move = to_move;
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// Refuses a tree that is growing past the limits, with a line of this depth.
    pub(super) fn check_limits(&self, depth: usize) -> Result<(), RecordError> {
        let (limit, what) = if depth > Reader::MAX_DEPTH {
            (Reader::MAX_DEPTH, "nodes in a line")
        } else if self.nodes.len() > Reader::MAX_NODES {
            (Reader::MAX_NODES, "nodes in a tree")
        } else if self.notes.count() > Reader::MAX_NODES {
            (Reader::MAX_NODES, "comments, labels and other values in a tree")
        } else if self.notes.text_len() > 4 * Reader::MAX_BYTES {
            (4 * Reader::MAX_BYTES, "bytes of text in a tree")
        } else {
            return Ok(());
        };
        Err(RecordError::new(format!("over the limit of {limit} {what}")))
    }
}

impl Node {
    fn new(parent: Option<NodeId>, turn: Option<Move>, to_move: Colour) -> Self {
        let (first_child, last_child, next_sibling, notes) = Default::default();
        Self {
            parent,
            first_child,
            last_child,
            next_sibling,
            notes,
            turn,
            to_move,
            has_edits: false,
        }
    }
}

impl From<&Position> for Tree {
    fn from(position: &Position) -> Self {
        Self::of_record(&position.into())
    }
}

impl TryFrom<&Record> for Tree {
    type Error = GameError;

    fn try_from(record: &Record) -> Result<Self, GameError> {
        record.position()?;
        Ok(Self::of_record(record))
    }
}

//! A tree taken apart and put together again, with all that a reader may have put in it.

use anyhow::{Context, Result, ensure};

pub use super::code_page::Origin;
use super::{NodeId, Tree, sgf, tree::Note};
use pentad_game::{Colour, GameError, Move, Point, Rule, Size, Stone};

/// The stones that a node sets up, and the points that it clears.
pub fn edits(tree: &Tree, node: NodeId) -> impl Iterator<Item = (Point, Option<Stone>)> {
    tree.edits(node)
}

/// Like [`Tree::properties`], but with each value as SGF escapes it, which keeps its parts apart.
pub fn raw_properties(tree: &Tree, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
    tree.notes(node).filter_map(|note| match note {
        Note::Property(name, value) => Some((name, value)),
        _ => None,
    })
}

/// Where a tree came from, if that was a file in a code page.
pub fn origin(tree: &Tree) -> Option<Origin> {
    tree.origin
}

/// A tree that grows a node at a time. As in a file, only the main line must be playable.
pub struct Assembly {
    /// Takes the comments, labels, marks and details.
    pub tree: Tree,
    /// Each node, and its depth.
    nodes: Vec<(NodeId, usize)>,
}

impl Assembly {
    /// A tree of only its root.
    pub fn new(rule: Rule, size: Size, to_move: Colour) -> Self {
        let mut tree = Tree::empty(rule, size);
        tree.set_turn(Tree::ROOT, to_move);
        Self { tree, nodes: vec![(Tree::ROOT, 0)] }
    }

    /// Gives the tree its [`origin`].
    pub fn set_origin(&mut self, origin: Origin) {
        self.tree.origin = Some(origin).filter(|origin| origin.encoding.is_code_page());
    }

    /// Adds a last child to the node with this [index](NodeId::index).
    pub fn push(&mut self, parent: usize, turn: Option<Move>, to_move: Colour) -> Result<NodeId> {
        let &(parent, depth) = self.nodes.get(parent).context("its parent must come before it")?;
        turn.and_then(Move::point).map(|point| self.on_board(point)).transpose()?;
        self.tree.check_limits(depth + 1)?;
        let node = self.tree.push(parent, turn, to_move);
        self.nodes.push((node, depth + 1));
        Ok(node)
    }

    /// The point, unless it lies off the tree's board.
    pub fn on_board(&self, point: Point) -> Result<Point, GameError> {
        let size = self.tree.size();
        if size.contains(point) { Ok(point) } else { Err(GameError::OffBoard(point, size)) }
    }

    /// Sets up a stone at a node, or clears its point.
    pub fn edit(&mut self, node: NodeId, point: Point, stone: Option<Stone>) -> Result<()> {
        ensure!(self.tree.move_at(node).is_none(), "a node has a move or stones, not both");
        self.tree.add(node, Note::Stone(self.on_board(point)?, stone));
        Ok(())
    }

    /// Adds one of the [`raw_properties`].
    pub fn add_property(&mut self, node: NodeId, name: &str, value: &str) -> Result<()> {
        ensure!(sgf::is_plain_property(name), "{name:?} cannot be the name of a property");
        ensure!(sgf::is_escaped(value), "a value of {name} has a ] or \\ that is not escaped");
        self.tree.add(node, Note::Property(name, value));
        Ok(())
    }

    /// The tree, unless its main line cannot be played.
    pub fn finish(self) -> Result<Tree, GameError> {
        self.tree.position(self.tree.end())?;
        Ok(self.tree)
    }
}

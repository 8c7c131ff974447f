//! The lines through a tree: finding them, replaying them and cutting them out.

use std::{collections::HashSet, iter};

use super::{Details, NodeId, Tree};
use crate::Record;
use pentad_game::{Colour, GameError, Move, Point, Position, Setup, Stone};

impl Tree {
    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(Self::ROOT), |&node| self.children(node).next())
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(Self::ROOT)
    }

    /// A node and all that follow it, a line at a time, the main line first.
    pub fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(top), move |&node| {
            let mut way_up = self.ancestry(node).take_while(|&node| node != top);
            self.children(node).next().or_else(|| way_up.find_map(|node| self.next_sibling(node)))
        })
    }

    /// The last node of every line, the main line's first.
    pub fn leaves(&self) -> impl Iterator<Item = NodeId> {
        self.descendants(Self::ROOT).filter(|&node| self.children(node).next().is_none())
    }

    /// Whether there is more than the main line.
    pub fn has_variations(&self) -> bool {
        self.main_line().count() < self.nodes.len()
    }

    /// The first node that these moves lead to from the root.
    pub fn find(&self, moves: &[Move]) -> Option<NodeId> {
        let mut open = vec![(Self::ROOT, moves)];
        while let Some((node, moves)) = open.pop() {
            let Some((&next, later)) = moves.split_first() else { return Some(node) };
            let elder = open.len();
            open.extend(self.children(node).filter_map(|child| match self.move_at(child) {
                Some(turn) => (turn == next).then_some((child, later)),
                None => Some((child, moves)),
            }));
            open[elder..].reverse();
        }
        None
    }

    /// The position at a node. A reader checks only the main line, so that one slip in a library
    /// does not lock the rest away: in a variation, this may find a point played twice.
    pub fn position(&self, node: NodeId) -> Result<Position, GameError> {
        Ok(self.replay(node, |_, _| ()).map_err(|(_, error)| error)?.1)
    }

    /// The main line.
    pub fn record(&self) -> Result<Record, GameError> {
        self.record_at(self.end())
    }

    /// The line up to a node, from the last setup on its way.
    pub fn record_at(&self, node: NodeId) -> Result<Record, GameError> {
        let take_comment = |node, record: &mut Record| {
            self.comment(node).into_iter().for_each(|comment| add_comment(record, &comment));
        };
        let (record, position) = self.replay(node, take_comment).map_err(|(_, error)| error)?;
        let Details { black, white, event, outcome, reason } = self.details_if(node == self.end());
        let outcome = outcome.or_else(|| record.shown_by(&position));
        Ok(Record { black, white, event, outcome, reason, ..record })
    }

    /// A tree of the line up to a node, and of all that follows it.
    ///
    /// ```
    /// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
    /// use pentad::{game::Move, records::Reader};
    ///
    /// let sgf = b"(;B[hh](;W[ig])(;W[hg](;B[ig])(;B[gg])))";
    /// let tree = Reader::new().trees(&sgf[..], "")?.next().unwrap()?;
    /// let branch = tree.branch(tree.find(&Move::parse_line("h8h9")?).unwrap());
    /// assert_eq!((tree.leaves().count(), branch.leaves().count()), (3, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn branch(&self, top: NodeId) -> Self {
        let mut branch = Self::empty(self.rule, self.size);
        branch.details = self.details_if(self.main_line().any(|node| node == top));
        branch.origin = self.origin;
        branch.set_turn(Self::ROOT, self.to_move(Self::ROOT));
        // The nodes from the root to the one last copied, each with its copy.
        let mut line: Vec<(NodeId, NodeId)> = Vec::new();
        for node in self.way_to(top).into_iter().chain(self.descendants(top).skip(1)) {
            while line.pop_if(|(last, _)| Some(*last) != self.parent(node)).is_some() {}
            let copy = line.last().map_or(Self::ROOT, |&(_, parent)| {
                branch.push(parent, self.move_at(node), self.to_move(node))
            });
            self.notes(node).for_each(|note| branch.add(copy, note));
            line.push((node, copy));
        }
        branch
    }

    /// The result is the main line's alone.
    fn details_if(&self, has_the_end: bool) -> Details {
        let details = self.details.clone();
        if has_the_end { details } else { Details { outcome: None, reason: None, ..details } }
    }

    fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| self.parent(node))
    }

    fn way_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut way: Vec<_> = self.ancestry(node).collect();
        way.reverse();
        way
    }

    pub(crate) fn to_move_before(&self, node: NodeId) -> Colour {
        self.parent(node).map_or(Colour::Black, |parent| self.to_move(parent))
    }

    pub(crate) fn is_taken(&self, node: NodeId, point: Point) -> bool {
        let last_word = self.ancestry(node).find_map(|node| match self.move_at(node) {
            Some(turn) => (turn == Move::Play(point)).then_some(true),
            None => {
                let here = self.edits(node).filter(|&(at, _)| at == point);
                here.map(|(_, stone)| stone.is_some()).max()
            }
        });
        last_word == Some(true)
    }

    /// The moves up to a node and the position there, or else the node at fault.
    pub(crate) fn replay(
        &self,
        last: NodeId,
        mut visit: impl FnMut(NodeId, &mut Record),
    ) -> Result<(Record, Position), (NodeId, GameError)> {
        let mut record = Record::new(self.rule, self.size, Vec::new());
        let mut position = Position::new(self.rule, self.size);
        for node in self.way_to(last) {
            if let Some(turn) = self.move_at(node) {
                let is_out_of_turn = position.to_move() == self.to_move(node);
                for turn in is_out_of_turn.then_some(Move::Pass).into_iter().chain([turn]) {
                    position.make(turn).map_err(|error| (node, error))?;
                    record.push(turn);
                }
            } else if self.sets_up(node) {
                let setup = self.setup_at(node, &record, &position);
                position = setup.position().map_err(|error| (node, error))?;
                record.setup = Some(setup).filter(|setup| !setup.is_initial());
                (record.moves, record.passes) = Default::default();
                for comment in record.comments.split_off(&1).into_values() {
                    add_comment(&mut record, &comment);
                }
            }
            visit(node, &mut record);
        }
        Ok((record, position))
    }

    /// The stones once a node has changed them, each colour's in the order they came.
    fn setup_at(&self, node: NodeId, record: &Record, position: &Position) -> Setup {
        let changed: HashSet<_> = self.edits(node).map(|(point, _)| point).collect();
        let start = record.start();
        let before = start.stones().map(|(point, _)| point).chain(record.moves.iter().copied());
        let kept = before.filter(|point| !changed.contains(point));
        let stones = kept.map(|point| (point, position.stone(point))).chain(self.edits(node));
        let mut setup = Setup::new(self.rule, self.size);
        setup.to_move = self.to_move(node);
        let placed = |(point, stone): (Point, Option<Stone>)| Some((point, stone?));
        stones.filter_map(placed).for_each(|(point, stone)| setup.add(point, stone));
        setup
    }
}

fn add_comment(record: &mut Record, text: &str) {
    let comment = record.comments.entry(record.moves.len()).or_default();
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(text);
}

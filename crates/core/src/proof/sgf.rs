//! A proof as a tree of variations, for a player to explore.

use std::collections::HashSet;

use super::Proof;
use crate::{
    game::{Colour, Move, Point, Position},
    records::{NodeId, Tree},
};

/// Shared nodes unfold into a tree, which past this many moves is more than viewers can open.
const MAX_MOVES: usize = 200_000;

impl Proof {
    /// The position's moves and then this proof, which must hold, as an SGF game with variations.
    ///
    /// A pass stands for all the replies that are not listed. A line that transposes into another
    /// ends with a comment, as do all that are left once 200,000 moves are written.
    pub fn to_sgf(&self, position: &Position) -> String {
        let tree = Tree::from(position);
        let attacker = position.to_move();
        let mut unfolding = Unfolding {
            proof: self,
            lengths: vec![None; self.nodes.len()],
            position: position.clone(),
            attacker,
            line: Vec::new(),
            seen: HashSet::new(),
            moves: 0,
            node: tree.end(),
            tree,
        };
        unfolding.comment(&format!("{attacker} to move and win."));
        unfolding.attack(0);
        unfolding.tree.to_sgf()
    }
}

struct Unfolding<'a> {
    proof: &'a Proof,
    /// The attacks in each node's longest line, once known.
    lengths: Vec<Option<usize>>,
    position: Position,
    attacker: Colour,
    /// The stones played since the start, and whether each is the attacker's.
    line: Vec<(bool, Point)>,
    seen: HashSet<Vec<(bool, Point)>>,
    moves: usize,
    tree: Tree,
    node: NodeId,
}

impl Unfolding<'_> {
    fn attack(&mut self, index: usize) {
        let Some(node) = self.proof.nodes.get(index) else { return };
        let is_five = self.position.wins(node.attack, self.attacker);
        self.with_move(node.attack.into(), |tree| {
            let mut answers: Vec<_> = node.replies.iter().map(|(&p, &to)| (Some(p), to)).collect();
            answers.retain(|&(reply, _)| reply.is_some_and(|reply| tree.position.is_legal(reply)));
            // Viewers take the first variation for the main line.
            answers.sort_by_cached_key(|&(_, answer)| std::cmp::Reverse(tree.length(answer, 0)));
            answers.extend(node.otherwise.map(|answer| (None, answer)));
            if is_five {
                tree.comment("Five.");
            } else if answers.is_empty() {
                tree.comment("No legal reply stops the five.");
            } else if tree.moves >= MAX_MOVES {
                tree.comment("The rest of this line is left out for its size.");
            } else if answers.len() > 1 && !tree.is_new() {
                tree.comment("Transposes into an earlier variation.");
            } else {
                tree.variations(&answers);
            }
        });
    }

    fn variations(&mut self, answers: &[(Option<Point>, usize)]) {
        for &(reply, answer) in answers {
            self.with_move(reply.map_or(Move::Pass, Move::Play), |tree| {
                tree.comment(if reply.is_none() { "Any other move." } else { "" });
                tree.attack(answer);
            });
        }
    }

    fn with_move(&mut self, turn: Move, go_on: impl FnOnce(&mut Self)) {
        let is_attack = self.position.to_move() == self.attacker;
        if let Ok(child) = self.tree.play(self.node, turn)
            && self.position.make(turn).is_ok()
        {
            let (parent, stones) = (std::mem::replace(&mut self.node, child), self.line.len());
            self.moves += 1;
            self.line.extend(turn.point().map(|point| (is_attack, point)));
            go_on(self);
            self.line.truncate(stones);
            self.position.take_back();
            self.node = parent;
        }
    }

    fn comment(&mut self, text: &str) {
        self.tree.add_comment(self.node, text);
    }

    fn is_new(&mut self) -> bool {
        let mut stones = self.line.clone();
        stones.sort_unstable();
        self.seen.insert(stones)
    }

    fn length(&mut self, index: usize, depth: usize) -> usize {
        let Some(node) = self.proof.nodes.get(index) else { return 0 };
        if self.lengths[index].is_none() && depth < self.position.size().area() {
            self.lengths[index] = Some(0); // Ends a cycle.
            let answers = node.replies.values().chain(&node.otherwise);
            let longest = answers.map(|&answer| self.length(answer, depth + 1)).max();
            self.lengths[index] = Some(1 + longest.unwrap_or(0));
        }
        self.lengths[index].unwrap_or(0)
    }
}

//! A proof as a tree of variations, for a player to explore.

use std::{cmp::Reverse, collections::HashSet};

use super::Proof;
use crate::game::{Move, Point, Position};
use pentad_records::{NodeId, Tree};

/// Shared nodes unfold into a tree, which past this many moves is more than viewers can open.
const MAX_MOVES: usize = 200_000;

impl Proof {
    /// The position's moves and then this proof, which must hold, as variations.
    ///
    /// A pass stands for all the replies that are not listed. A line that transposes into another
    /// ends with a comment, as do all that are left once there are 200,000 moves.
    pub fn to_tree(&self, position: &Position) -> Tree {
        let mut tree = Tree::from(position);
        let start = tree.end();
        tree.add_comment(start, &format!("{} to move and win.", position.to_move()));
        self.add_to_tree(&mut tree, start, position, 1);
        tree
    }

    /// Adds the variations after the node that has the `position`, as one of `proofs` that share
    /// the tree's room.
    #[doc(hidden)]
    pub fn add_to_tree(&self, tree: &mut Tree, start: NodeId, position: &Position, proofs: usize) {
        let mut unfolding = Unfolding {
            proof: self,
            lengths: vec![None; self.nodes.len()],
            position: position.clone(),
            line: Vec::new(),
            seen: HashSet::new(),
            moves_left: MAX_MOVES / proofs,
        };
        unfolding.attack(tree, start, 0);
    }

    /// The [tree](Self::to_tree) as an SGF game.
    pub fn to_sgf(&self, position: &Position) -> String {
        self.to_tree(position).to_sgf()
    }
}

struct Unfolding<'a> {
    proof: &'a Proof,
    /// The attacks in each node's longest line, once known.
    lengths: Vec<Option<usize>>,
    position: Position,
    /// The stones played since the start, and whether each is the attacker's.
    line: Vec<(bool, Point)>,
    seen: HashSet<Vec<(bool, Point)>>,
    moves_left: usize,
}

impl Unfolding<'_> {
    fn attack(&mut self, tree: &mut Tree, parent: NodeId, index: usize) {
        let Some(node) = self.proof.nodes.get(index) else { return };
        let is_five = self.position.wins(node.attack, self.position.to_move());
        self.after(tree, parent, node.attack.into(), true, |this, tree, here| {
            let listed = node.replies.iter().filter(|&(&reply, _)| this.position.is_legal(reply));
            let mut answers: Vec<_> = listed.map(|(&reply, &to)| (Move::Play(reply), to)).collect();
            // Viewers take the first variation for the main line.
            answers.sort_by_cached_key(|&(_, answer)| Reverse(this.length(answer, 0)));
            answers.extend(node.otherwise.map(|answer| (Move::Pass, answer)));
            if is_five {
                tree.add_comment(here, "Five.");
            } else if answers.is_empty() {
                tree.add_comment(here, "No legal reply stops the five.");
            } else if this.moves_left == 0 {
                tree.add_comment(here, "The rest of this line is left out for its size.");
            } else if answers.len() > 1 && !this.is_new() {
                tree.add_comment(here, "Transposes into an earlier variation.");
            } else {
                answers
                    .into_iter()
                    .for_each(|(reply, answer)| this.reply(tree, here, reply, answer));
            }
        });
    }

    fn reply(&mut self, tree: &mut Tree, parent: NodeId, reply: Move, answer: usize) {
        self.after(tree, parent, reply, false, |this, tree, here| {
            if reply == Move::Pass {
                tree.add_comment(here, "Any other move.");
            }
            this.attack(tree, here, answer);
        });
    }

    fn after(
        &mut self,
        tree: &mut Tree,
        parent: NodeId,
        turn: Move,
        is_attack: bool,
        go_on: impl FnOnce(&mut Self, &mut Tree, NodeId),
    ) {
        if self.position.make(turn).is_err() {
            return;
        }
        let stones = self.line.len();
        self.line.extend(turn.point().map(|point| (is_attack, point)));
        self.moves_left = self.moves_left.saturating_sub(1);
        if let Ok(here) = tree.play(parent, turn) {
            go_on(self, tree, here);
        }
        self.line.truncate(stones);
        self.position.take_back();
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

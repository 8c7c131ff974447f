//! A proof as a tree of variations, for a player to explore.

use std::collections::HashSet;

use super::Proof;
use crate::{
    game::{Colour, Point, Position, Stone},
    records::{
        Record,
        sgf::{comment, move_node, root_node},
    },
};

/// Shared nodes unfold into a tree, which past this many moves is more than viewers can open.
const MAX_MOVES: usize = 200_000;

impl Proof {
    /// The position's moves and then this proof, which must hold, as an SGF game with variations.
    ///
    /// A pass stands for all the replies that are not listed. A line that transposes into another
    /// ends with a comment, as do all that are left once 200,000 moves are written.
    pub fn to_sgf(&self, position: &Position) -> String {
        let mut text = format!("({}\n", root_node(&Record::from(position)));
        for (index, &point) in position.moves().iter().enumerate() {
            text += &move_node(Colour::after(index), point);
        }
        let attacker = position.to_move();
        text += &comment(&format!("{attacker} to move and win."));
        let mut tree = Tree {
            proof: self,
            lengths: vec![None; self.nodes.len()],
            position: position.clone(),
            attacker,
            line: Vec::new(),
            seen: HashSet::new(),
            moves: 0,
            text,
        };
        tree.attack(0);
        tree.text + ")\n"
    }
}

struct Tree<'a> {
    proof: &'a Proof,
    /// The attacks in each node's longest line, once known.
    lengths: Vec<Option<usize>>,
    position: Position,
    attacker: Colour,
    /// The stones played since the start, and whether each is the attacker's.
    line: Vec<(bool, Point)>,
    seen: HashSet<Vec<(bool, Point)>>,
    moves: usize,
    text: String,
}

impl Tree<'_> {
    fn attack(&mut self, index: usize) {
        let Some(node) = self.proof.nodes.get(index) else { return };
        let is_five = self.position.wins(node.attack, self.attacker);
        self.with_stone(node.attack, self.attacker, |tree| {
            let mut answers: Vec<_> = node.replies.iter().map(|(&p, &to)| (Some(p), to)).collect();
            answers.retain(|&(reply, _)| reply.is_some_and(|reply| tree.is_legal_reply(reply)));
            // Viewers take the first variation for the main line.
            answers.sort_by_cached_key(|&(_, answer)| std::cmp::Reverse(tree.length(answer, 0)));
            answers.extend(node.otherwise.map(|answer| (None, answer)));
            if is_five {
                tree.text += &comment("Five.");
            } else if answers.is_empty() {
                tree.text += &comment("No legal reply stops the five.");
            } else if tree.moves >= MAX_MOVES {
                tree.text += &comment("The rest of this line is left out for its size.");
            } else if answers.len() > 1 && !tree.is_new() {
                tree.text += &comment("Transposes into an earlier variation.");
            } else {
                tree.variations(&answers);
            }
        });
    }

    fn variations(&mut self, answers: &[(Option<Point>, usize)]) {
        let (open, close) = if answers.len() > 1 { ("\n(", ")") } else { ("", "") };
        for &(reply, answer) in answers {
            self.text += open;
            if let Some(reply) = reply {
                self.with_stone(reply, !self.attacker, |tree| tree.attack(answer));
            } else {
                self.text += if self.attacker == Colour::Black { ";W[]" } else { ";B[]" };
                self.text += &comment("Any other move.");
                self.attack(answer);
            }
            self.text += close;
        }
    }

    fn with_stone(&mut self, point: Point, colour: Colour, go_on: impl FnOnce(&mut Self)) {
        if self.position.place(point, Stone::Live(colour)).is_ok() {
            self.text += &move_node(colour, point);
            self.moves += 1;
            self.line.push((colour == self.attacker, point));
            go_on(self);
            self.line.pop();
            self.position.undo();
        }
    }

    /// After a pass the position no longer knows whose turn it is.
    fn is_legal_reply(&self, reply: Point) -> bool {
        self.position.is_free(reply)
            && (self.attacker == Colour::Black || !self.position.is_forbidden(reply))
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

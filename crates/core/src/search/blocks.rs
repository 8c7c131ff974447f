//! The replies to a four. Only caro ever has a choice: a stone beyond the row can seal it.

use std::cmp::Reverse;

use super::{
    Worker, loss_in,
    node::{Kind, Node},
};

impl Worker<'_> {
    /// The node's score, where the opponent has a five to make.
    #[inline]
    pub(super) fn search_blocks(&mut self, node: &Node) -> i32 {
        let mut blocks = self.board.blocks();
        let has_choice = blocks.len() > 1;
        if has_choice {
            // The network learns no position that faces a four, so the history alone orders.
            let credit = self.history.credit(&self.board, &self.tunables);
            blocks.sort_by_key(|&block| Reverse(credit(block)));
        }
        let Node { kind, beta, depth, .. } = *node;
        let mut best = loss_in(self.board.ply() + 2);
        for (tried, &block) in blocks.iter().enumerate() {
            let alpha = node.alpha.max(best);
            let score = if tried == 0 {
                self.search_move(block, kind.first_child(), alpha, beta, depth)
            } else {
                let reduction = self.tunables.reduction_of_later_blocks;
                match self.null_window(block, alpha, depth, reduction, true) {
                    score if kind == Kind::Principal && score > alpha => {
                        self.search_move(block, kind, alpha, beta, depth)
                    }
                    score => score,
                }
            };
            if score > best {
                best = score;
                self.extend_line(node, block);
            }
            if best >= beta {
                if has_choice {
                    self.history.record_best(&self.board, block, &blocks[..tried], depth);
                }
                break;
            }
        }
        best
    }
}

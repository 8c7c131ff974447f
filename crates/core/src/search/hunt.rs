//! The hunt for a forced win, once a move's score is as good as decided.
//!
//! An iteration spends most of its nodes on how large such a lead is. The hunt asks only whether the
//! win is forced, so one reply that survives ends a node, and what is won is never searched again.

use super::{
    MAX_ITERATION, PLY, Query, Worker,
    root::{RootMove, lines_wanted},
};
use crate::score::DECISIVE;

/// The hunt starts so many plies short of the iterations.
const HEAD_START: usize = 3;

#[derive(Default)]
pub(super) struct Hunt {
    /// The nodes that it may still take. A depth is never left unfinished, so it can be in debt.
    credit: i64,
    plies: usize,
}

impl Worker<'_> {
    /// Gives the hunt its share of the `nodes` that an iteration took.
    pub(super) fn hunt(
        &mut self,
        hunt: &mut Hunt,
        moves: &mut [RootMove],
        query: &Query,
        nodes: u64,
    ) {
        let (least, lines) = (self.tunables.hunt_from, lines_wanted(query, moves));
        let is_hunted = |root_move: &RootMove| (least..DECISIVE).contains(&root_move.score.abs());
        let hunted = moves[..lines].iter().filter(|one| is_hunted(one)).count();
        if hunted == 0 {
            return;
        }
        // One hopeless line among many must not take the time of them all.
        let share = nodes as i64 * hunted as i64 / lines as i64;
        hunt.credit += share * i64::from(self.tunables.hunt_percent) / 100;
        hunt.plies = hunt.plies.max(self.iteration.saturating_sub(HEAD_START));
        while hunt.credit > 0 && hunt.plies < MAX_ITERATION as usize {
            let (depth, nodes_before) = (hunt.plies as i32 * PLY, self.budget.nodes());
            let is_settled = if moves[0].score < 0 && is_hunted(&moves[0]) {
                moves.iter_mut().all(|root_move| self.hunt_loss(root_move, depth))
            } else {
                let mut hunted = moves[..lines].iter_mut().filter(|one| is_hunted(one));
                hunted.all(|one| {
                    if one.score > 0 {
                        self.hunt_win(one, depth)
                    } else {
                        self.hunt_loss(one, depth)
                    }
                })
            };
            hunt.credit -= (self.budget.nodes() - nodes_before) as i64;
            if is_settled || self.budget.is_exhausted() {
                break;
            }
            hunt.plies += 1;
        }
        moves[..lines].sort_by_key(|root_move| std::cmp::Reverse(root_move.score));
    }

    /// Whether the move turns out to win or to lose.
    fn hunt_win(&mut self, root_move: &mut RootMove, depth: i32) -> bool {
        let score = self.null_window(root_move.point(), DECISIVE, depth, 0, true);
        match score {
            _ if self.budget.is_exhausted() || score.abs() <= DECISIVE => return false,
            0.. => root_move.rescore(score),
            _ => root_move.cap(score),
        }
        true
    }

    /// The score is left to the next iteration, which finds the loss in the table and weighs the
    /// other moves against it.
    fn hunt_loss(&mut self, root_move: &mut RootMove, depth: i32) -> bool {
        if !root_move.is_lost() {
            let score = self.null_window(root_move.point(), -DECISIVE - 1, depth, 0, true);
            // A search that finds a defence may return the window's very edge, -DECISIVE.
            if score < -DECISIVE && !self.budget.is_exhausted() {
                root_move.cap(score);
            }
        }
        root_move.is_lost()
    }
}

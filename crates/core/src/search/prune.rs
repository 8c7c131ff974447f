//! Pruning and reducing whole nodes: the steps that trust the network, or a look for fours, in place
//! of a search.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    PLY, Worker,
    node::{Kind, Node, Step},
    table::{Bound, Entry},
};
use crate::{board::Threat, eval::Outlook, game::Point, score::DECISIVE};

impl Worker<'_> {
    #[inline]
    pub(super) fn stop_at_horizon(&mut self, node: &Node) -> Step {
        let tunables = &self.tunables;
        let unrest = self.swing(node.outlook.fall) + self.swing(node.outlook.rise);
        let horizon = tunables.horizon_base
            - tunables.horizon_by_swing * unrest / 256
            - tunables.horizon_threatened * i32::from(self.is_threatened());
        if node.depth > horizon {
            return Continue(());
        }
        let value = node.outlook.value;
        if node.entry.is_some() && (value >= node.beta || has_looked_for_fours(node)) {
            return Break(estimate(node));
        }
        let win = if value < node.beta { self.win_by_fours() } else { None };
        let bound = if win.is_some() || value >= node.beta { Bound::Lower } else { Bound::Exact };
        Break(self.conclude(node, win, value, bound))
    }

    #[inline]
    pub(super) fn reverse_futility(&self, node: &Node) -> Step {
        let tunables = &self.tunables;
        // A lead that a search has already confirmed has less far to go.
        let confirmed = node.entry.filter(|entry| entry.is_at_least(node.beta));
        let known = confirmed.map_or(0, |entry| entry.depth.min(node.depth).max(0));
        let depth = node.depth - known * tunables.futility_confirmed / 100;
        let percent = tunables.futility_fall + tunables.futility_fall_slope * depth / PLY;
        let margin = tunables.futility_base + tunables.futility_slope * depth / PLY
            - tunables.futility_improving * i32::from(self.is_improving())
            + tunables.futility_threatened * i32::from(self.is_threatened())
            + tunables.futility_by_correction * node.correction.abs() / 100
            + self.swing(node.outlook.fall) * percent / 100;
        let estimate = estimate(node);
        let is_far_ahead = estimate - margin.max(0) >= node.beta && node.beta > -DECISIVE;
        if node.kind != Kind::Principal && is_far_ahead && estimate < DECISIVE {
            if node.entry.is_none() {
                // The next iteration comes here again, and can then spare the network.
                self.store(&Node { depth: 0, ..*node }, estimate, Bound::Lower, None);
            }
            return Break(node.beta + (estimate - node.beta) / 2);
        }
        Continue(())
    }

    #[inline]
    pub(super) fn take_win_by_fours(&mut self, node: &Node) -> Step {
        if has_looked_for_fours(node) || node.kind == Kind::Principal {
            return Continue(());
        }
        match self.win_by_fours() {
            win @ Some((_, score)) if score >= node.beta => {
                Break(self.conclude(node, win, score, Bound::Lower))
            }
            _ => Continue(()),
        }
    }

    /// Ends a node that searches no further: stores and returns its win, or else its `estimate`.
    #[inline]
    fn conclude(
        &mut self,
        node: &Node,
        win: Option<(Point, i32)>,
        estimate: i32,
        bound: Bound,
    ) -> i32 {
        let (best, score) = win.map_or((None, estimate), |(point, score)| (Some(point), score));
        best.inspect(|&point| self.end_line_with(node, point));
        self.store(node, score, bound, best);
        score
    }

    /// A fall or rise as a score, but no more than is worth waiting for.
    #[inline]
    pub(super) fn swing(&self, steps: u8) -> i32 {
        (i32::from(steps) * Outlook::STEP).min(self.tunables.swing_limit)
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.board.has(!self.board.to_move(), Threat::FourThree)
    }

    #[inline]
    pub(super) fn internal_iterative_reduction(&self, node: &mut Node) {
        if node.depth < 4 * PLY {
            return;
        }
        node.depth -= match (node.kind, node.entry) {
            // Such a node has no best move to remember.
            (Kind::All, None) => self.tunables.iir_at_all_nodes,
            (Kind::All, _) | (_, Some(Entry { best: Some(_), .. })) => 0,
            _ => self.tunables.iir,
        };
    }
}

/// A node whose value alone reached beta has been stored without that look.
#[inline]
fn has_looked_for_fours(node: &Node) -> bool {
    node.entry.is_some_and(|entry| entry.bound != Bound::Lower || entry.best.is_some())
}

/// The network's value, corrected by what the table knows.
#[inline]
pub(super) fn estimate(node: &Node) -> i32 {
    let value = node.outlook.value;
    let corrects = |entry: &Entry| entry.is_at_least(value) || entry.is_at_most(value);
    let is_true = |entry: &Entry| entry.score.abs() < DECISIVE || entry.is_decided();
    node.entry.filter(corrects).filter(is_true).map_or(value, |entry| entry.score)
}

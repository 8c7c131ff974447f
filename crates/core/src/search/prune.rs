//! The steps of a node that trust the network, or a look for fours, in place of a search.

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
        let unrest = self.swing(node.outlook.fall) + self.swing(node.outlook.rise);
        if node.depth > self.tunables.horizon_base - self.tunables.horizon_by_swing * unrest / 256 {
            return Continue(());
        }
        if node.entry.is_some() {
            return Break(estimate(node));
        }
        let value = node.outlook.value;
        let win = if value < node.beta { self.win_by_fours() } else { None };
        let bound = if win.is_some() || value >= node.beta { Bound::Lower } else { Bound::Exact };
        Break(self.conclude(node, win, value, bound))
    }

    #[inline]
    pub(super) fn reverse_futility(&self, node: &Node) -> Step {
        let tunables = &self.tunables;
        let is_threatened = self.board.has(!self.board.to_move(), Threat::FourThree);
        // A lead that a search has already confirmed has less far to go.
        let confirmed = node.entry.filter(|entry| entry.is_at_least(node.beta));
        let known = confirmed.map_or(0, |entry| entry.depth.min(node.depth).max(0));
        let depth = node.depth - known * tunables.futility_confirmed / 100;
        let percent = tunables.futility_fall + tunables.futility_fall_slope * depth / PLY;
        let margin = tunables.futility_base + tunables.futility_slope * depth / PLY
            - tunables.futility_improving * i32::from(self.is_improving())
            + tunables.futility_threatened * i32::from(is_threatened)
            + self.swing(node.outlook.fall) * percent / 100;
        let estimate = estimate(node);
        let is_far_ahead = estimate - margin.max(0) >= node.beta && node.beta > -DECISIVE;
        if node.kind != Kind::Principal && is_far_ahead && estimate < DECISIVE {
            return Break((estimate + node.beta) / 2);
        }
        Continue(())
    }

    #[inline]
    pub(super) fn take_win_by_fours(&mut self, node: &Node) -> Step {
        if node.entry.is_some() || node.kind == Kind::Principal {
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
    pub(super) fn reduce_if_unguided(&self, node: &mut Node) {
        if node.depth >= 4 * PLY
            && node.kind != Kind::All
            && node.entry.is_none_or(|e| e.best.is_none())
        {
            node.depth -= self.tunables.unguided_reduction;
        }
    }
}

/// The network's value, corrected by what the table knows.
#[inline]
pub(super) fn estimate(node: &Node) -> i32 {
    let value = node.outlook.value;
    let corrects = |entry: &Entry| entry.is_at_least(value) || entry.is_at_most(value);
    let is_true = |entry: &Entry| entry.score.abs() < DECISIVE || entry.is_decided();
    node.entry.filter(corrects).filter(is_true).map_or(value, |entry| entry.score)
}

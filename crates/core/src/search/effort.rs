//! How many of a node's moves are searched, and how deeply: late move pruning, late move reductions
//! (LMR) and extensions.

use super::{
    PLY, Worker,
    node::{Kind, Node},
    order::Candidate,
    prune::estimate,
    table::Bound,
};
use crate::{board::Threat, game::Point};

impl Worker<'_> {
    /// The depth that a move takes. Forcing lines are narrow, and so cheap to follow further.
    #[inline]
    pub(super) fn cost(&self, node: &Node, point: Point) -> i32 {
        match self.board.threat(point, self.board.to_move()) {
            threat if threat > Threat::Four => self.tunables.cost_of_four,
            Threat::Four => PLY,
            _ if node.defences.is_some() => self.tunables.cost_of_defence,
            threat if threat >= Threat::OpenThree => self.tunables.cost_of_three,
            _ => PLY,
        }
    }

    /// An obvious move leaves little to choose, and gains depth. A doubtful one loses some.
    #[inline]
    pub(super) fn first_move_extension(&self, candidate: Candidate) -> i32 {
        let clarity = (self.tunables.first_move_surprise - candidate.surprise).clamp(-128, 128);
        clarity * self.tunables.first_move_extension / 64
    }

    /// The table's move gains depth, unless it failed when it was last searched.
    #[inline]
    pub(super) fn table_move_extension(&self, node: &Node) -> i32 {
        let has_failed = node.entry.is_some_and(|entry| entry.bound == Bound::Upper);
        self.tunables.table_move_extension - self.tunables.table_move_failed * i32::from(has_failed)
    }

    pub(super) fn max_surprise(&self, depth: i32) -> i32 {
        self.tunables.surprise_base + self.tunables.surprise_slope * depth / PLY
    }

    /// Long shots are worth a try where the value may well rise, but not from far below alpha.
    #[inline]
    pub(super) fn max_surprise_at(&self, node: &Node) -> i32 {
        const MAX_LAG: i32 = 400;
        let lag =
            if node.is_hunting() { 0 } else { (node.alpha - estimate(node)).clamp(0, MAX_LAG) };
        let by_rise = self.tunables.surprise_by_rise * self.swing(node.outlook.rise) / 256;
        let by_threat = self.tunables.surprise_threatened * i32::from(node.defences.is_some());
        self.max_surprise(node.depth) + by_rise
            - by_threat
            - self.tunables.surprise_by_lag * lag / 256
    }

    /// Late move pruning: the most moves that a node searches.
    pub(super) fn max_count(&self, node: &Node) -> usize {
        let tunables = &self.tunables;
        let count = tunables.count_base + tunables.count_slope * node.depth.max(0) / (10 * PLY);
        let count = if self.is_improving() { count * 3 / 2 } else { count };
        let more = tunables.count_at_principal * i32::from(node.kind == Kind::Principal);
        (count + more).unsigned_abs() as usize
    }

    /// The late move reduction below the root.
    #[inline]
    pub(super) fn reduction_at(&self, node: &Node, candidate: Candidate, tried: usize) -> i32 {
        // Where the value may well fall, the first move often fails and a rival must be ready.
        let by_fall = self.tunables.reduction_by_fall * self.swing(node.outlook.fall) / 256;
        // A hunt must try every defence, and most are hopeless.
        let by_surprise = self.tunables.hunt_reduction * candidate.surprise / 64;
        let by_hunt = if node.is_hunting() { by_surprise * log_depth(node.depth) / 16 } else { 0 };
        (self.reduction(node.kind, node.depth, candidate, tried) - by_fall + by_hunt).max(0)
    }

    /// The late move reduction of a move that has `tried` others before it. Below zero, it has none.
    #[inline]
    pub(super) fn reduction(
        &self,
        kind: Kind,
        depth: i32,
        candidate: Candidate,
        tried: usize,
    ) -> i32 {
        let tunables = &self.tunables;
        let by_count = tunables.reduction_by_count * log2_in_16ths(tried as i32 + 1) / 16;
        let by_surprise = tunables.reduction_by_surprise * candidate.surprise / 64;
        // Such fours push bad news past the horizon.
        let is_idle_four = self.board.threat(candidate.point, self.board.to_move()) == Threat::Four;
        tunables.reduction_base + (by_count + by_surprise) * log_depth(depth) / 16
            - tunables.reduction_at_principal * i32::from(kind == Kind::Principal)
            + tunables.reduction_of_idle_fours * i32::from(is_idle_four)
    }
}

/// The base-two logarithm of one more than a depth's plies, in 16ths.
#[inline]
fn log_depth(depth: i32) -> i32 {
    log2_in_16ths(depth.max(0) + PLY) - log2_in_16ths(PLY)
}

/// The base-two logarithm of a positive number, linear between the powers of two.
#[inline]
fn log2_in_16ths(number: i32) -> i32 {
    let whole = (number.unsigned_abs() | 1).ilog2() as i32;
    16 * whole + ((number << 4) >> whole) % 16
}

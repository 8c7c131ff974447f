//! How many of a node's moves are searched, and how deeply.

use super::{
    PLY, Worker,
    node::{Kind, Node},
    order::Candidate,
    prune::estimate,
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

    pub(super) fn max_surprise(&self, depth: i32) -> i32 {
        self.tunables.surprise_base + self.tunables.surprise_slope * depth / PLY
    }

    /// Long shots are worth a try where the value may well rise, but not from far below alpha.
    #[inline]
    pub(super) fn max_surprise_at(&self, node: &Node) -> i32 {
        const MAX_LAG: i32 = 400;
        let lag = (node.alpha - estimate(node)).clamp(0, MAX_LAG);
        let by_rise = self.tunables.surprise_by_rise * self.swing(node.outlook.rise) / 256;
        self.max_surprise(node.depth) + by_rise - self.tunables.surprise_by_lag * lag / 256
    }

    pub(super) fn max_count(&self, depth: i32) -> usize {
        let count =
            self.tunables.count_base + self.tunables.count_slope * depth.max(0) / (10 * PLY);
        if self.is_improving() { count * 3 / 2 } else { count }.unsigned_abs() as usize
    }

    /// The depth taken from a move that has `tried` others before it; below zero, none is.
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
        let by_depth = log2_in_16ths(depth.max(0) + PLY) - log2_in_16ths(PLY);
        // Such fours push bad news past the horizon.
        let is_idle_four = self.board.threat(candidate.point, self.board.to_move()) == Threat::Four;
        tunables.reduction_base + (by_count + by_surprise) * by_depth / 16
            - tunables.reduction_at_principal * i32::from(kind == Kind::Principal)
            + tunables.reduction_of_idle_fours * i32::from(is_idle_four)
    }
}

/// The base-two logarithm of a positive number, linear between the powers of two.
#[inline]
fn log2_in_16ths(number: i32) -> i32 {
    let whole = (number.unsigned_abs() | 1).ilog2() as i32;
    16 * whole + ((number << 4) >> whole) % 16
}

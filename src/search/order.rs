//! The order in which a node tries its moves: by prior, corrected by their history.

use std::iter::zip;

use super::Worker;
use crate::{
    board::PointSet,
    eval::{self, PRIOR_SCALE},
    game::Point,
};

/// A move, with minus the logarithm of its chance to be best, in 64ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub surprise: i32,
    pub point: Point,
}

const UNIT: i32 = PRIOR_SCALE / 64;

/// One node's moves, best first. The unlikely ones are seldom needed, and are ranked only then.
#[derive(Clone, Default)]
pub struct Ranking {
    pub candidates: Vec<Candidate>,
    points: Vec<Point>,
    logits: Vec<i32>,
    /// The indices of the moves whose priors are good enough to ask the history about.
    hopeful: Vec<u16>,
    /// The logit of all moves together.
    norm: i32,
}

impl Ranking {
    /// Appends the moves that were too surprising.
    pub fn add_unlikely(&mut self) {
        let (likely, norm) = (self.candidates.len(), self.norm);
        let ranked: PointSet = self.candidates.iter().map(|candidate| candidate.point).collect();
        let all =
            zip(&self.points, &self.logits).map(|(&point, &logit)| candidate(point, logit, norm));
        self.candidates.extend(all.filter(|candidate| !ranked.contains(candidate.point)));
        self.candidates[likely..].sort_unstable();
    }
}

#[inline]
fn candidate(point: Point, logit: i32, norm: i32) -> Candidate {
    Candidate { surprise: (norm - logit) / UNIT, point }
}

impl Worker<'_> {
    /// Ranks those of `moves` that are within `max_surprise`.
    pub(super) fn rank(&mut self, moves: PointSet, max_surprise: i32, ranking: &mut Ranking) {
        let Ranking { candidates, points, logits, hopeful, norm } = ranking;
        points.clear();
        moves.iter().for_each(|point| points.push(point));
        logits.resize(points.len(), 0);
        self.evaluator.priors(&self.board, points, logits);

        // Most moves are hopeless, and are spared the rest of the work.
        let top = logits.iter().copied().max().unwrap_or(0);
        let least = top - (max_surprise + self.tunables.history_room).max(0) * UNIT;
        hopeful.resize(points.len(), 0);
        let mut count = 0;
        for (index, &logit) in zip(0.., logits.iter()) {
            // Writing always is cheaper than a branch that cannot be predicted.
            hopeful[count] = index;
            count += usize::from(logit >= least);
        }
        let hopeful = hopeful[..count].iter().map(|&index| usize::from(index));

        let credit = self.history.credit(&self.board, &self.tunables);
        hopeful.clone().for_each(|index| logits[index] += credit(points[index]) * UNIT);
        *norm = eval::log_sum_exp(hopeful.clone().map(|index| logits[index]));
        candidates.clear();
        candidates.extend(hopeful.map(|index| candidate(points[index], logits[index], *norm)));
        candidates.sort_unstable();
        candidates.truncate(candidates.partition_point(|c| c.surprise <= max_surprise));
    }
}

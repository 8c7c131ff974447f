//! The order in which a node tries its moves: by prior, amended by what the search has seen.

use std::iter::zip;

use wide::i32x8;

use super::{Worker, amendments::Circumstances};
use crate::{
    board::{PointSet, Points, ones_of_byte},
    eval::{self, PRIOR_SCALE},
    game::Point,
};

/// A move, with minus the logarithm of its chance to be best, in 64ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub surprise: i32,
    pub point: Point,
}

impl Candidate {
    /// By surprise, then by point, in one comparison.
    #[inline]
    fn sort_key(&self) -> i64 {
        i64::from(self.surprise) << 16 | self.point.index() as i64
    }
}

const UNIT: i32 = PRIOR_SCALE / 64;

/// One node's moves, best first. The unlikely ones are seldom needed, and are ranked only then.
#[derive(Clone)]
pub struct Ranking {
    pub candidates: Vec<Candidate>,
    pub circumstances: Circumstances,
    /// Only the first `logits.len()` are valid.
    points: [Point; Point::COUNT],
    logits: Vec<i32>,
    /// Room for the indices of the moves whose priors are good enough to ask the history about.
    hopeful: [u16; Point::COUNT],
    /// The logit of all moves together.
    norm: i32,
    promoted: Points,
}

impl Default for Ranking {
    fn default() -> Self {
        let (points, hopeful) = ([Point::ORIGIN; _], [0; _]);
        let (candidates, circumstances, logits, norm, promoted) = Default::default();
        Self { candidates, circumstances, points, logits, hopeful, norm, promoted }
    }
}

impl Ranking {
    /// Takes `gain` from a move's surprise, once, unless it is among the first `passed`. It joins
    /// the candidates if that brings it within `max_surprise`.
    pub fn promote(&mut self, point: Point, gain: i32, passed: usize, max_surprise: i32) {
        if self.promoted.contains(&point) {
            return;
        }
        self.promoted.push(point);
        let surprise = match self.candidates.iter().position(|ranked| ranked.point == point) {
            Some(index) if index < passed => return,
            Some(index) => self.candidates.remove(index).surprise - gain,
            None => {
                let points = &self.points[..self.logits.len()];
                let Ok(index) = points.binary_search_by_key(&point.index(), |point| point.index())
                else {
                    return;
                };
                candidate(point, self.logits[index], self.norm).surprise - gain
            }
        };
        if surprise <= max_surprise {
            let ahead =
                self.candidates[passed..].partition_point(|rival| rival.surprise <= surprise);
            self.candidates.insert(passed + ahead, Candidate { surprise, point });
        }
    }

    /// Appends the moves that were too surprising.
    pub fn add_unlikely(&mut self) {
        let (likely, norm) = (self.candidates.len(), self.norm);
        let ranked: PointSet = self.candidates.iter().map(|candidate| candidate.point).collect();
        let all =
            zip(&self.points, &self.logits).map(|(&point, &logit)| candidate(point, logit, norm));
        self.candidates.extend(all.filter(|candidate| !ranked.contains(candidate.point)));
        self.candidates[likely..].sort_unstable_by_key(Candidate::sort_key);
    }
}

#[inline]
fn candidate(point: Point, logit: i32, norm: i32) -> Candidate {
    Candidate { surprise: (norm - logit) / UNIT, point }
}

impl Worker<'_> {
    /// Ranks those of `moves` that are within `max_surprise`.
    pub(super) fn rank(&mut self, moves: PointSet, max_surprise: i32, ranking: &mut Ranking) {
        let Ranking { candidates, circumstances, points, logits, hopeful, norm, promoted } =
            ranking;
        promoted.clear();
        let points = moves.list(points);
        logits.resize(points.len(), 0);
        self.evaluator.priors(&self.board, points, logits);

        // Most moves are hopeless, and are spared the rest of the work.
        let top = logits.iter().copied().max().unwrap_or(0);
        let least = top - (max_surprise + self.tunables.history_room).max(0) * UNIT;
        let hopeful = indices_of_at_least(least, logits, hopeful);
        let hopeful = hopeful.iter().map(|&index| usize::from(index));

        let credit = self.history.credit(&self.board, &self.tunables);
        *circumstances = Circumstances::of(&self.board);
        for index in hopeful.clone() {
            let amendment = self.history.amendments.of(&self.board, circumstances, points[index]);
            logits[index] += (credit(points[index]) + amendment) * UNIT;
        }
        *norm = eval::log_sum_exp(hopeful.clone().map(|index| logits[index]));
        candidates.clear();
        candidates.extend(hopeful.map(|index| candidate(points[index], logits[index], *norm)));
        let mut likely = 0;
        for index in 0..candidates.len() {
            // Writing always is cheaper than a branch that cannot be predicted.
            let candidate = candidates[index];
            candidates[likely] = candidate;
            likely += usize::from(candidate.surprise <= max_surprise);
        }
        candidates.truncate(likely);
        candidates.sort_unstable_by_key(Candidate::sort_key);
    }
}

/// The indices of the logits that reach `least`, found eight at a time. `buffer` holds the result.
#[inline]
fn indices_of_at_least<'a>(
    least: i32,
    logits: &[i32],
    buffer: &'a mut [u16; Point::COUNT],
) -> &'a [u16] {
    let (eights, rest) = logits.as_chunks::<8>();
    let (mut len, mut start) = (0, 0);
    for &eight in eights {
        let below = i32x8::new(eight).simd_lt(i32x8::splat(least)).to_bitmask();
        let (places, count) = ones_of_byte(!below as u8);
        buffer[len..len + 8].copy_from_slice(&places.map(|place| start + place));
        (len, start) = (len + count, start + 8);
    }
    for (index, &logit) in zip(start.., rest) {
        buffer[len] = index;
        len += usize::from(logit >= least);
    }
    &buffer[..len]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promoted_move_gains_once_and_never_overtakes_one_that_was_tried() {
        let point = Point::from_index;
        let logits = [10, 50, 60, 100, 140, 200].map(|surprise| -surprise * UNIT).into();
        let mut ranking = Ranking { logits, ..Ranking::default() };
        (0..6).for_each(|index| ranking.points[index] = point(index));
        ranking.candidates =
            (0..4).map(|index| candidate(point(index), ranking.logits[index], 0)).collect();

        // One that was tried, one twice, one from past the limit, one from too far, and no move.
        for promoted in [0, 3, 3, 4, 5, 9] {
            ranking.promote(point(promoted), 85, 2, 100);
        }
        let order = ranking.candidates.iter().map(|ranked| (ranked.point.index(), ranked.surprise));
        assert_eq!(order.collect::<Vec<_>>(), [(0, 10), (1, 50), (3, 15), (4, 55), (2, 60)]);

        ranking.add_unlikely();
        let rest = ranking.candidates[5..].iter().map(|ranked| ranked.point);
        assert_eq!(rest.collect::<Vec<_>>(), [point(5)]);
    }

    #[test]
    fn the_logits_that_reach_a_bound_are_found_at_any_length() {
        let logits: Vec<i32> = (0..26 * 26).map(|index| index * index % 23 - 11).collect();
        let buffer = &mut [0; Point::COUNT];
        for len in (0..40).chain([logits.len()]) {
            for least in -12..=12 {
                let reaches = |&index: &u16| logits[usize::from(index)] >= least;
                let expected: Vec<u16> = (0..len as u16).filter(reaches).collect();
                assert_eq!(indices_of_at_least(least, &logits[..len], buffer), expected);
            }
        }
    }
}

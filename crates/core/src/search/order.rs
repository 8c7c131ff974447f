//! Move ordering: by the network's policy, amended by what the search has seen.

use std::iter::zip;

use bytemuck::{cast_slice, cast_slice_mut};
use wide::{i32x4, i32x8};

use super::{INFINITY, PLY, Worker, amendments::Circumstances, policy_cache};
use crate::{
    board::{PointList, PointSet, ones_of_byte},
    eval::{self, PRIOR_SCALE},
    game::Point,
};

/// A move, with its *surprise*: the negative log policy, in 64ths of a nat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub surprise: i32,
    pub point: Point,
}

impl Candidate {
    const POINT_BITS: u32 = Point::COUNT.ilog2();

    /// By surprise, then by point, in one comparison.
    #[inline]
    fn sort_key(&self) -> i32 {
        self.surprise << Self::POINT_BITS | self.point.index() as i32
    }

    #[inline]
    fn of_sort_key(key: i32) -> Self {
        let point = Point::from_index(key as usize % Point::COUNT);
        Self { surprise: key >> Self::POINT_BITS, point }
    }
}

const UNIT: i32 = PRIOR_SCALE / 64;
/// A deeper node searches more moves than the policy cache holds.
const CACHED_DEPTH: i32 = 6 * PLY;
/// The next iteration wants more surprising moves, so the cache takes in those up to this much more.
const CACHED_BEYOND: i32 = 64;

/// Room for the network's priors of one position.
pub struct Priors {
    points: [Point; Point::COUNT],
    logits: [i32; Point::COUNT],
    indices: [u16; Point::COUNT],
}

impl Default for Priors {
    fn default() -> Self {
        Self { points: [Point::ORIGIN; _], logits: [0; _], indices: [0; _] }
    }
}

/// One node's likeliest moves, best first. The others are seldom needed, and are ranked only then.
#[derive(Clone, Default)]
pub struct Ranking {
    pub candidates: Vec<Candidate>,
    pub circumstances: Circumstances,
    promoted: PointList,
}

impl Ranking {
    /// Takes `gain` from a candidate's surprise, once, unless it is among the first `passed`.
    pub fn promote(&mut self, point: Point, gain: i32, passed: usize) {
        let waiting = &mut self.candidates[passed..];
        if let Some(index) = waiting.iter().position(|ranked| ranked.point == point)
            && !self.promoted.contains(&point)
        {
            self.promoted.push(point);
            let surprise = waiting[index].surprise - gain;
            let ahead = waiting[..index].partition_point(|rival| rival.surprise <= surprise);
            waiting.copy_within(ahead..index, ahead + 1);
            waiting[ahead] = Candidate { surprise, point };
        }
    }
}

impl Worker<'_> {
    /// Ranks all of `moves`.
    pub(super) fn rank_all(&mut self, moves: PointSet) -> Vec<Candidate> {
        let mut ranking = Ranking::default();
        self.add_priors(moves, INFINITY, &mut ranking.candidates);
        self.amend(&mut ranking);
        ranking.candidates
    }

    /// Ranks those of a node's `moves` that may be within `max_surprise`.
    pub(super) fn rank(
        &mut self,
        moves: PointSet,
        depth: i32,
        max_surprise: i32,
        ranking: &mut Ranking,
    ) {
        // The history may yet lift a move that the policy alone would leave out.
        let reach = (max_surprise + self.tunables.history_room).max(1);
        ranking.candidates.clear();
        if depth > CACHED_DEPTH {
            self.add_priors(moves, reach, &mut ranking.candidates);
        } else {
            self.add_cached_priors(moves, reach, &mut ranking.candidates);
        }
        self.amend(ranking);
    }

    #[inline]
    fn add_cached_priors(&mut self, moves: PointSet, reach: i32, candidates: &mut Vec<Candidate>) {
        let (hash, reach) = (self.board.hash(), reach.min(policy_cache::MAX_REACH));
        let (slot, is_near) = (self.table.policy(hash), |one: &Candidate| one.surprise <= reach);
        if let Some(known) = slot.get(hash, reach) {
            candidates.extend(known.filter(|one| is_near(one) && moves.contains(one.point)));
            return;
        }
        let further = (reach + CACHED_BEYOND).min(policy_cache::MAX_REACH);
        self.add_priors(moves, further, candidates);
        if candidates.len() > policy_cache::MOVES {
            sort(candidates);
            candidates.truncate(policy_cache::MOVES);
        }
        slot.put(hash, further, candidates);
        candidates.retain(is_near);
    }

    /// Appends the rest of `moves` in no order, as more surprising than all that were ranked.
    pub(super) fn add_unlikely(&mut self, mut moves: PointSet, candidates: &mut Vec<Candidate>) {
        candidates.iter().for_each(|ranked| moves.remove(ranked.point));
        let (ranked, least) = (candidates.len(), candidates.last().map_or(0, |last| last.surprise));
        if !moves.is_empty() {
            self.add_priors(moves, INFINITY, candidates);
        }
        let least = least.max(self.tunables.surprise_base + self.tunables.history_room);
        candidates[ranked..].iter_mut().for_each(|candidate| candidate.surprise += least);
    }

    /// Appends those of `moves` that are at most `reach` more surprising than the likeliest, with
    /// that difference as their surprise.
    #[inline]
    fn add_priors(&mut self, moves: PointSet, reach: i32, candidates: &mut Vec<Candidate>) {
        let Priors { points, logits, indices } = &mut *self.priors;
        let points = moves.list(points);
        let logits = &mut logits[..points.len()];
        self.evaluator.priors(&self.board, points, logits);
        let top = logits.iter().copied().max().unwrap_or(0);
        let indices = indices_of_at_least(top - reach * UNIT, logits, indices);
        candidates.extend(indices.iter().map(|&index| usize::from(index)).map(|index| Candidate {
            surprise: (top - logits[index]) / UNIT,
            point: points[index],
        }));
    }

    /// Brings in what the search has seen, makes the chances add up to one, and sorts by them.
    #[inline]
    fn amend(&self, ranking: &mut Ranking) {
        let Ranking { candidates, circumstances, promoted } = ranking;
        promoted.clear();
        let credit = self.history.credit(&self.board, &self.tunables);
        *circumstances = Circumstances::of(&self.board);
        for Candidate { surprise, point } in candidates.iter_mut() {
            *surprise -=
                credit(*point) + self.history.amendments.of(&self.board, circumstances, *point);
        }
        let logits = candidates.iter().map(|candidate| -candidate.surprise * UNIT);
        let norm = eval::log_sum_exp(logits) / UNIT;
        candidates.iter_mut().for_each(|candidate| candidate.surprise += norm);
        sort(candidates);
    }
}

/// Sorts by [`Candidate::sort_key`].
#[inline]
fn sort(candidates: &mut [Candidate]) {
    match candidates.len() {
        ..=16 => sort_by_counting::<4>(candidates),
        17..=40 => sort_by_counting::<10>(candidates),
        _ => candidates.sort_unstable_by_key(Candidate::sort_key),
    }
}

/// Puts each of at most `4 * FOURS` candidates after as many as precede it, which takes no branch that
/// could be mispredicted.
#[inline]
fn sort_by_counting<const FOURS: usize>(candidates: &mut [Candidate]) {
    let (mut all, mut places) = ([i32x4::splat(i32::MAX); FOURS], [i32x4::ZERO; FOURS]);
    let keys: &mut [i32] = cast_slice_mut(&mut all);
    zip(keys, &*candidates).for_each(|(key, candidate)| *key = candidate.sort_key());
    let keys: &[i32] = &cast_slice(&all)[..candidates.len()];
    for &key in keys {
        zip(&mut places, all).for_each(|(place, other)| *place -= other.simd_gt(i32x4::splat(key)));
    }
    for (&key, &place) in zip(keys, cast_slice::<_, i32>(&places)) {
        candidates[place as usize] = Candidate::of_sort_key(key);
    }
}

/// Brings the likeliest of one or more candidates to the front, and returns it.
pub fn select_likeliest(candidates: &mut [Candidate]) -> Candidate {
    let likeliest = (0..candidates.len()).min_by_key(|&index| candidates[index].sort_key());
    candidates.swap(0, likeliest.unwrap_or(0));
    candidates[0]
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
        let candidate = |(index, surprise)| Candidate { surprise, point: point(index) };
        let candidates = [10, 50, 60, 100, 140].into_iter().enumerate().map(candidate).collect();
        let mut ranking = Ranking { candidates, ..Ranking::default() };

        // One that was tried, one twice, another, and no candidate.
        for promoted in [0, 3, 3, 4, 9] {
            ranking.promote(point(promoted), 85, 2);
        }
        assert_eq!(
            ranking.candidates,
            [(0, 10), (1, 50), (3, 15), (4, 55), (2, 60)].map(candidate)
        );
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

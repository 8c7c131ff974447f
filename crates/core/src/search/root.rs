//! The root's moves, and one iteration over them.

use std::cmp::Reverse;

use super::{
    Finish, INFINITY, Line, PLY, Query, Worker, appraise::Weighed, loss_in, node::Kind,
    order::Candidate, win_in,
};
use crate::{
    board::{Board, PointSet, Threat},
    game::Point,
    score::{DECISIVE, MAX_ESTIMATE, Score},
};

#[derive(Clone, Debug)]
pub struct RootMove {
    candidate: Candidate,
    /// The score when the move was last among the best.
    pub score: i32,
    /// The most that it scores, by its last search or by any that has seen it lose.
    bound: i32,
    /// The move and its continuation.
    line: Vec<Point>,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn to_line(&self) -> Line {
        Line { score: Score(self.score), moves: self.line.clone(), proved: false }
    }

    pub fn is_lost(&self) -> bool {
        self.bound <= -DECISIVE
    }

    /// Notes that a search gives it no more than `bound`. An estimate never undoes a loss.
    pub fn cap(&mut self, bound: i32) {
        if !self.is_lost() || bound <= -DECISIVE {
            self.bound = bound;
        }
    }

    /// Whether it has been seen to lose since it got its score.
    pub fn is_refuted(&self) -> bool {
        self.is_lost() && self.score > -DECISIVE
    }

    pub fn point(&self) -> Point {
        self.candidate.point
    }

    /// Takes a new score, and drops the continuation that led to the old one.
    pub fn rescore(&mut self, score: i32) {
        self.score = score;
        self.line.truncate(1);
    }

    /// The more, the better it answers the query.
    fn merit(&self, query: &Query) -> i32 {
        query.aim.map_or(self.score, |aim| -(self.score - aim).abs())
    }

    /// `None` if it was never searched.
    pub fn weighed(&self) -> Option<Weighed> {
        let Self { candidate: Candidate { point, .. }, bound, nodes, .. } = *self;
        (nodes > 0).then_some(Weighed { point, bound, nodes })
    }
}

/// How many of the moves get a score and a line of their own.
pub fn lines_wanted(query: &Query, moves: &[RootMove]) -> usize {
    query.lines.clamp(1, moves.len())
}

/// Ends a search that has seen one of its best moves lose, but has not weighed all the others against
/// it. Any move that may survive is a better hope, and while there is one, the game is not lost.
pub fn replace_lost(moves: &mut [RootMove], query: &Query) {
    let wanted = lines_wanted(query, moves);
    let (best, others) = moves.split_at_mut(wanted);
    if !best.iter().any(RootMove::is_lost) {
        return;
    }
    // The others' scores are out of date, but they have fallen short of all the best ones' estimates.
    let estimates = best.iter().map(|one| one.score).filter(|&score| score > -DECISIVE);
    let most = estimates.min().unwrap_or(INFINITY);
    others.iter_mut().for_each(|one| one.rescore(one.score.min(one.bound).min(most)));
    best.iter_mut().filter(|one| one.is_refuted()).for_each(|one| one.rescore(one.bound));
    let survivors = best.iter().filter(|one| !one.is_lost()).count();
    moves.sort_by_key(RootMove::is_lost);
    moves[survivors..wanted].sort_by_key(|one| (one.is_lost(), Reverse(one.merit(query))));
}

/// The moves to choose from; not empty unless the board is full.
pub fn choices(board: &Board, query: &Query, finish: Finish) -> PointSet {
    let narrow =
        |all: PointSet, some: PointSet| if (all & some).is_empty() { all } else { all & some };
    let free = board.free_points();
    let legal = narrow(free, free.iter().filter(|&point| board.is_legal(point)).collect());
    let mut wanted = legal;
    query.excluded.iter().for_each(|&point| wanted.remove(point));
    let allowed = narrow(legal, wanted);

    let us = board.to_move();
    let urgent = if !query.only.is_empty() && query.lines >= allowed.iter().count() {
        allowed
    } else if sees_no_stone(board) && query.aim.is_none() {
        // The network sees nothing on an empty board, and the centre has the most room.
        let points = query.lines.saturating_mul(if query.distinct { 8 } else { 1 });
        let radius = points.saturating_sub(1).isqrt().div_ceil(2).max(1);
        let centre = board.size().centre();
        free.iter().filter(|point| usize::from(point.steps_to(centre)) <= radius).collect()
    } else if query.lines > 1 || query.aim.is_some() {
        let wants_more = query.lines > (allowed & board.candidates()).iter().count();
        if wants_more { allowed } else { PointSet::default() }
    } else if board.has(us, Threat::Five) {
        board.points_with(us, Threat::Five).into_iter().collect()
    } else if board.has(!us, Threat::Five) {
        // With no full block, still stand in the way of a five: the opponent may overlook the rest.
        let blocks = board.blocks();
        if blocks.is_empty() {
            board.points_with(!us, Threat::Five).into_iter().collect()
        } else {
            blocks.into_iter().collect()
        }
    } else {
        finish.defences(board).map(|defences| defences.points).unwrap_or_default()
    };
    if (allowed & urgent).is_empty() {
        narrow(allowed, board.candidates())
    } else {
        allowed & urgent
    }
}

/// Dead stones count as the edge.
fn sees_no_stone(board: &Board) -> bool {
    let is_bare =
        |point: Point| !board.cells()[point.index()].windows.iter().any(|w| w.has_stones());
    board.candidates().iter().all(is_bare)
}

/// A move's score, if the patterns alone show that it wins or loses. A search that is cut short
/// then still blocks a four.
fn plain_score(board: &Board, point: Point, finish: Finish) -> Option<i32> {
    let us = board.to_move();
    if board.threat(point, us) == Threat::Five {
        Some(win_in(1))
    } else if !finish.allows(board, 2) {
        None
    } else if board.has(!us, Threat::Five) {
        (!board.blocks().contains(&point)).then_some(loss_in(2))
    } else if board.has(us, Threat::Five) {
        None
    } else if let Some(win) = finish.quick_win(board).filter(|win| win.point == point) {
        Some(win_in(win.plies as usize))
    } else {
        let ignored = finish.defences(board).filter(|defences| !defences.points.contains(point));
        ignored.map(|defences| loss_in(defences.otherwise_lost_in as usize))
    }
}

impl Worker<'_> {
    /// The choices in the order of their priors, but plain wins and the table's move first and plain losses last.
    pub(super) fn root_moves(&mut self, choices: PointSet) -> Vec<RootMove> {
        let candidates = self.rank_all(choices);
        let value = self.finish.faded(&self.board, self.evaluator.value(&self.board));
        self.frames[self.board.ply()].value = value;
        let to_root_move = |candidate: Candidate| {
            let score = plain_score(&self.board, candidate.point, self.finish).unwrap_or(value);
            let bound = if score <= -DECISIVE { score } else { INFINITY };
            RootMove { candidate, score, bound, line: vec![candidate.point], nodes: 0 }
        };
        let mut moves: Vec<_> = candidates.into_iter().map(to_root_move).collect();
        let remembered = self.table.get(self.board.hash()).and_then(|entry| entry.best);
        moves.sort_by_key(
            |&RootMove { score, candidate: Candidate { surprise, point }, .. }| {
                // Far from all stones the priors are equal, and the centre has the most room.
                let is_new = Some(point) != remembered;
                (Reverse(score), is_new, surprise, point.steps_to(self.board.size().centre()))
            },
        );
        moves
    }

    /// Searches the moves one iteration deeper, and brings the best `query.lines` to the front.
    /// If the budget runs out, what was learnt until then is kept.
    pub(super) fn iterate(&mut self, moves: &mut [RootMove], query: &Query) {
        let wanted = lines_wanted(query, moves);
        for index in 0..moves.len() {
            let to_beat = (index >= wanted).then(|| moves[wanted - 1].score);
            let (root_move, nodes_before) = (&mut moves[index], self.budget.nodes());
            let is_among_best = match (query.aim, to_beat) {
                (_, None) => self.score_exactly(root_move, -INFINITY, INFINITY),
                (None, Some(floor)) => self.challenge(root_move, floor, index),
                (Some(aim), Some(rival)) => {
                    let miss = (rival - aim).abs();
                    miss > 0 && self.score_exactly(root_move, aim - miss, aim + miss)
                }
            };
            root_move.nodes += self.budget.nodes() - nodes_before;
            if is_among_best {
                let merit = root_move.merit(query);
                let better =
                    moves[..index.min(wanted)].partition_point(|m| m.merit(query) >= merit);
                moves[better..=index].rotate_right(1);
            }
            if self.budget.is_exhausted() {
                moves[..wanted].sort_by_key(|root_move| Reverse(root_move.merit(query)));
                return;
            }
        }
    }

    /// Whether a move that comes after `tried` others scores above `floor`.
    fn challenge(&mut self, root_move: &mut RootMove, floor: i32, tried: usize) -> bool {
        let depth = self.iteration as i32 * PLY;
        let candidate = root_move.candidate;
        let max_surprise = self.max_surprise(depth) + self.tunables.surprise_at_root;
        if floor > -DECISIVE && (root_move.is_lost() || candidate.surprise > max_surprise) {
            return false;
        }
        if self.makes_five(candidate.point) {
            return self.score_exactly(root_move, floor, INFINITY);
        }
        let reduction = self.reduction(Kind::Principal, depth, candidate, tried).max(0);
        let score = self.null_window(candidate.point, floor, depth - PLY, reduction, true);
        if self.budget.is_exhausted() {
            return false;
        }
        if score <= floor {
            root_move.cap(score);
            return false;
        }
        // A lower bound that looks like a loss must not be reported as one.
        root_move.rescore(if root_move.is_lost() { score } else { score.max(-MAX_ESTIMATE) });
        // Without time to learn by how much, it is still the better move.
        self.score_exactly(root_move, floor, INFINITY) || self.budget.is_exhausted()
    }

    /// Whether a move's score lies between `floor` and `ceiling`; if so it is stored with its line.
    /// An aspiration window around the last score makes most searches cheaper.
    fn score_exactly(&mut self, root_move: &mut RootMove, floor: i32, ceiling: i32) -> bool {
        let (point, depth) = (root_move.point(), (self.iteration as i32 - 1) * PLY);
        if self.makes_five(point) {
            root_move.score = win_in(1);
            return (floor + 1..ceiling).contains(&root_move.score);
        }
        // The further a score is from level, the more it moves.
        let by_score = self.tunables.aspiration_by_score * root_move.score.abs().min(1000) / 1000;
        let narrowest = self.tunables.aspiration_width + by_score;
        let mut width = if self.iteration < 4 { 2 * INFINITY } else { narrowest };
        let guess = root_move.score.clamp(floor, ceiling);
        let (mut alpha, mut beta) = (floor.max(guess - width), ceiling.min(guess + width));
        let mut fail_highs = 0;
        loop {
            // A move that is better than expected stays the best, so its score matters less.
            let reduction = (fail_highs * self.tunables.aspiration_reduction).min(depth / 2);
            let score = self.search_move(point, Kind::Principal, alpha, beta, depth - reduction);
            fail_highs = if score >= beta { fail_highs + 1 } else { 0 };
            if self.budget.is_exhausted() {
                return false;
            }
            if score < beta {
                root_move.cap(score);
            }
            if score <= floor || score >= ceiling {
                return false;
            }
            width = (2 * width).min(2 * INFINITY);
            if score <= alpha {
                alpha = floor.max(score - width);
            } else if score >= beta {
                beta = ceiling.min(score + width);
            } else {
                root_move.rescore(score);
                root_move.line.extend_from_slice(&self.frames[self.board.ply() + 1].line);
                return true;
            }
        }
    }

    fn makes_five(&self, point: Point) -> bool {
        self.board.threat(point, self.board.to_move()) == Threat::Five
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The points and scores to report, of moves given by their score and bound, from a1 on.
    fn replaced(lines: usize, moves: &[(i32, i32)]) -> Vec<(String, i32)> {
        let root_move = |(row, &(score, bound)): (usize, _)| {
            let point = format!("a{}", row + 1).parse().unwrap();
            let candidate = Candidate { surprise: 0, point };
            RootMove { candidate, score, bound, line: vec![point], nodes: 1 }
        };
        let mut moves: Vec<_> = moves.iter().enumerate().map(root_move).collect();
        replace_lost(&mut moves, &Query { lines, ..Query::default() });
        moves[..lines].iter().map(|one| (one.point().to_string(), one.score)).collect()
    }

    #[test]
    fn a_lost_move_gives_way_to_one_that_may_survive() {
        let (lost, a2) = (loss_in(20), || "a2".to_string());
        assert_eq!(replaced(1, &[(lost, lost), (-300, -900)]), [(a2(), -900)]);
        assert_eq!(replaced(1, &[(-1100, lost), (-300, INFINITY)]), [(a2(), -1100)]);
        assert_eq!(replaced(1, &[(-1100, lost), (-300, loss_in(30))]), [("a1".into(), lost)]);
    }

    #[test]
    fn lines_stay_in_order_when_some_are_replaced() {
        let lost = loss_in(20);
        let moves = [(-1100, lost), (-1300, lost), (-1500, -1500), (-300, -1700)];
        let expected = [("a3".into(), -1500), ("a4".into(), -1700), ("a1".into(), lost)];
        assert_eq!(replaced(3, &moves), expected);
    }

    #[test]
    fn an_untried_move_never_outranks_a_line_that_survives() {
        let moves = [(-900, -900), (loss_in(20), loss_in(20)), (-300, INFINITY)];
        assert_eq!(replaced(2, &moves), [("a1".into(), -900), ("a3".into(), -900)]);
    }
}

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
    /// The most that it scores, by its last search.
    bound: i32,
    /// The move and its continuation.
    pub line: Vec<Point>,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
    pub is_lost: bool,
}

impl RootMove {
    pub fn to_line(&self) -> Line {
        Line { score: Score(self.score), moves: self.line.clone(), proved: false }
    }

    /// Whether it has been seen to lose since it got its score.
    pub fn is_refuted(&self) -> bool {
        self.is_lost && self.score > -DECISIVE
    }

    /// The move and its score.
    pub fn verdict(&self) -> (Point, i32) {
        (self.candidate.point, self.score)
    }

    /// `None` if it was never searched.
    pub fn weighed(&self) -> Option<Weighed> {
        let Self { candidate: Candidate { point, .. }, bound, nodes, .. } = *self;
        (bound < INFINITY).then_some(Weighed { point, bound, nodes })
    }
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
            RootMove {
                candidate,
                score,
                bound: INFINITY,
                line: vec![candidate.point],
                nodes: 0,
                is_lost: score <= -DECISIVE,
            }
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
        let merit = |score: i32| query.aim.map_or(score, |aim| -(score - aim).abs());
        let wanted = query.lines.clamp(1, moves.len());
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
                let score = merit(root_move.score);
                let better =
                    moves[..index.min(wanted)].partition_point(|m| merit(m.score) >= score);
                moves[better..=index].rotate_right(1);
            }
            if self.budget.is_exhausted() {
                moves[..wanted].sort_by_key(|root_move| Reverse(merit(root_move.score)));
                if moves[0].is_refuted() {
                    // Any untested move is a better hope.
                    moves.sort_by_key(|root_move| root_move.is_lost);
                }
                return;
            }
        }
    }

    /// Whether a move that comes after `tried` others scores above `floor`.
    fn challenge(&mut self, root_move: &mut RootMove, floor: i32, tried: usize) -> bool {
        let depth = self.iteration as i32 * PLY;
        let RootMove { candidate, is_lost, .. } = *root_move;
        let max_surprise = self.max_surprise(depth) + self.tunables.surprise_at_root;
        if floor > -DECISIVE && (is_lost || candidate.surprise > max_surprise) {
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
        root_move.is_lost |= score <= -DECISIVE && score <= floor;
        if score <= floor {
            root_move.bound = score;
            return false;
        }
        // A lower bound that looks like a loss must not be reported as one.
        root_move.score = if root_move.is_lost { score } else { score.max(-MAX_ESTIMATE) };
        root_move.line.truncate(1);
        // Without time to learn by how much, it is still the better move.
        self.score_exactly(root_move, floor, INFINITY) || self.budget.is_exhausted()
    }

    /// Whether a move's score lies between `floor` and `ceiling`; if so it is stored with its line.
    /// An aspiration window around the last score makes most searches cheaper.
    fn score_exactly(&mut self, root_move: &mut RootMove, floor: i32, ceiling: i32) -> bool {
        let (point, depth) = (root_move.candidate.point, (self.iteration as i32 - 1) * PLY);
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
            root_move.is_lost |= score <= -DECISIVE && score < beta;
            if score < beta {
                root_move.bound = score;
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
                root_move.score = score;
                root_move.line.truncate(1);
                root_move.line.extend_from_slice(&self.frames[self.board.ply() + 1].line);
                return true;
            }
        }
    }

    fn makes_five(&self, point: Point) -> bool {
        self.board.threat(point, self.board.to_move()) == Threat::Five
    }
}

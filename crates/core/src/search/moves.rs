//! A node's loop over its moves: in which order, and with which window.

use smallvec::SmallVec;

use super::{
    INFINITY, Worker, loss_in,
    node::{Kind, Node},
    order::{Candidate, select_likeliest},
};
use crate::{
    board::{Board, PointList},
    game::Point,
    score::DECISIVE,
};

/// What a node's moves have reached so far.
struct Progress {
    score: i32,
    /// The best move, once one has beaten alpha.
    best: Option<Point>,
    count: usize,
    /// The first moves that fell short of beta.
    failures: PointList,
    /// The opponent's answer to the latest move.
    refutation: Option<Point>,
}

impl Progress {
    /// Pruning before a move is known to survive would claim a loss that may be false.
    fn may_prune(&self) -> bool {
        self.score > -DECISIVE
    }
}

impl Worker<'_> {
    /// The node's score, and its best move if that beats alpha.
    pub(super) fn search_moves(&mut self, node: &Node) -> (i32, Option<Point>) {
        let ply = self.board.ply();
        let score =
            node.defences.map_or(-INFINITY, |d| loss_in(ply + d.otherwise_lost_in as usize));
        let (best, count, failures, refutation) = Default::default();
        let mut progress = Progress { score, best, count, failures, refutation };

        let is_sensible = |&point: &Point| {
            self.board.is_legal(point) && node.defences.is_none_or(|d| d.points.contains(point))
        };
        let remembered = node.entry.and_then(|entry| entry.best).filter(is_sensible);
        if let Some(point) = remembered {
            let extension = self.table_move_extension(node);
            self.try_move(node, Candidate { surprise: 0, point }, 0, extension, &mut progress);
        }
        if progress.score < node.beta {
            self.try_ranked_moves(node, remembered, &mut progress);
        }

        if let Some(best) = progress.best.filter(|_| !self.budget.is_exhausted()) {
            progress.failures.retain(|&mut point| point != best);
            self.history.record_best(&self.board, best, &progress.failures, node.depth);
        }
        // With only forbidden points left, the game is as good as drawn.
        if progress.score == -INFINITY { (0, None) } else { (progress.score, progress.best) }
    }

    fn try_ranked_moves(&mut self, node: &Node, skip: Option<Point>, progress: &mut Progress) {
        let ply = self.board.ply();
        let moves = node.defences.map_or_else(|| self.board.candidates(), |d| d.points);
        let mut ranking = self.frames[ply].ranking.take().unwrap_or_default();
        let (max_surprise, max_count) = (self.max_surprise_at(node), self.max_count(node));
        self.rank(moves, node.depth, max_surprise, &mut ranking);
        let is_wanted = |board: &Board, point| Some(point) != skip && board.is_legal(point);
        let mut searched = SmallVec::<[Candidate; 16]>::new();
        let mut deferred = SmallVec::<[(Candidate, usize); 4]>::new();
        for passed in 0.. {
            let tried = progress.count + deferred.len();
            if self.is_over(node, progress) || (progress.may_prune() && tried >= max_count) {
                break;
            }
            // The point that the opponent wants is often the one to take.
            if let Some(point) = progress.refutation.take() {
                ranking.promote(point, self.tunables.refutation_weight, passed);
            }
            let Some(&candidate) = ranking.candidates.get(passed) else { break };
            if candidate.surprise > max_surprise && progress.may_prune() {
                break;
            }
            if !is_wanted(&self.board, candidate.point) {
                continue;
            }
            // A first move that is expected to decide the node is better searched together.
            let may_defer = tried > 0 || node.kind == Kind::All;
            if may_defer && self.is_claimed(candidate.point, node.depth) {
                deferred.push((candidate, tried));
            } else {
                let extension = if tried == 0 { self.first_move_extension(candidate) } else { 0 };
                self.try_move(node, candidate, tried, extension, progress);
                searched.push(candidate);
            }
        }
        for &(candidate, tried) in &deferred {
            if !self.is_over(node, progress) {
                self.try_move(node, candidate, tried, 0, progress);
                searched.push(candidate);
            }
        }
        let likely = ranking.candidates.len();
        if !progress.may_prune() && !self.is_over(node, progress) {
            self.add_unlikely(moves, &mut ranking.candidates);
        }
        for index in likely..ranking.candidates.len() {
            if progress.may_prune() || self.is_over(node, progress) {
                break;
            }
            let candidate = select_likeliest(&mut ranking.candidates[index..]);
            if is_wanted(&self.board, candidate.point) {
                self.try_move(node, candidate, progress.count, 0, progress);
                searched.push(candidate);
            }
        }
        if self.is_cut_off(node, progress) {
            let (board, amendments) = (&self.board, &mut self.history.amendments);
            amendments.learn(board, &ranking.circumstances, &searched, node.depth, &self.tunables);
        }
        self.frames[ply].ranking = Some(ranking);
    }

    #[inline]
    fn is_over(&self, node: &Node, progress: &Progress) -> bool {
        progress.score >= node.beta || self.budget.is_exhausted()
    }

    /// The scores of an aborted search mean nothing, and must teach nothing.
    #[inline]
    fn is_cut_off(&self, node: &Node, progress: &Progress) -> bool {
        progress.score >= node.beta && !self.budget.is_exhausted()
    }

    /// Whether another thread is searching this move.
    #[inline]
    fn is_claimed(&self, point: Point, depth: i32) -> bool {
        self.claims.is_some_and(|claims| claims.is_claimed(self.board.hash_after(point), depth))
    }

    #[inline]
    fn try_move(
        &mut self,
        node: &Node,
        candidate: Candidate,
        tried: usize,
        extension: i32,
        progress: &mut Progress,
    ) {
        let (point, alpha) = (candidate.point, node.alpha.max(progress.score));
        let depth = node.depth + extension - self.cost(node, point);
        let _claim =
            self.claims.and_then(|all| all.claim(self.board.hash_after(point), node.depth));
        let score = if tried == 0 {
            self.search_move(point, node.kind.first_child(), alpha, node.beta, depth)
        } else {
            let reduction = self.reduction_at(node, candidate, tried);
            // A principal node searches a promising move in full anyway.
            let verifies = node.kind != Kind::Principal;
            match self.null_window(point, alpha, depth, reduction, verifies) {
                score if node.kind == Kind::Principal && score > alpha => {
                    self.search_move(point, Kind::Principal, alpha, node.beta, depth)
                }
                score => score,
            }
        };
        if score < node.beta && progress.count < progress.failures.inline_size() {
            progress.failures.push(point);
        }
        progress.refutation = self.frames[self.board.ply() + 1].best;
        progress.count += 1;
        progress.score = progress.score.max(score);
        if score > alpha {
            progress.best = Some(point);
            self.extend_line(node, point);
        }
    }

    /// A null-window search of whether a move beats `alpha`: at reduced depth first, and deeper while
    /// it seems to. It comes to the full depth only if it `verifies`.
    #[inline]
    pub(super) fn null_window(
        &mut self,
        point: Point,
        alpha: i32,
        depth: i32,
        reduction: i32,
        verifies: bool,
    ) -> i32 {
        self.play(point);
        let mut score = -self.search(Kind::Cut, -alpha - 1, -alpha, depth - reduction);
        let is_promising = |score: i32| score > alpha && score < DECISIVE;
        if is_promising(score) && reduction.min(depth - 1) >= self.tunables.halfway_reduction {
            let depth = depth - reduction.min(depth) / 2;
            score = -self.search(Kind::All, -alpha - 1, -alpha, depth);
        }
        if verifies && is_promising(score) && reduction > 0 && depth > 0 {
            let is_striking = score > alpha + self.tunables.striking_margin;
            let depth = depth + self.tunables.striking_extension * i32::from(is_striking);
            score = -self.search(Kind::All, -alpha - 1, -alpha, depth);
        }
        self.board.undo();
        score
    }

    /// A move's score for the side that plays it.
    #[inline]
    pub(super) fn search_move(
        &mut self,
        point: Point,
        kind: Kind,
        alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        self.play(point);
        let score = -self.search(kind, -beta, -alpha, depth);
        self.board.undo();
        score
    }
}

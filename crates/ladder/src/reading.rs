//! Reading ahead: a plain alpha-beta search of the most appealing moves.

use std::collections::{BinaryHeap, HashMap};

use pentad_core::{
    board::{Board, PointList, PointSet, Threat},
    engine::Control,
    game::Point,
    score::{DECISIVE, WIN},
};

use super::{
    Decision,
    dice::Dice,
    values::{Prospects, appeal},
};

/// The depth that a free move costs. The answer to a three costs 1, and a four's block nothing.
const PLY: i32 = 2;
const MAX_DEPTH: i32 = 30 * PLY;
/// How many fours in a row are followed past the horizon.
const FOURS: i32 = 6;
/// The free moves that are tried at the root, and below it.
const ROOT_WIDTH: usize = 16;
const WIDTH: usize = 9;
/// Moves after this many get a shallower search first.
const FULL_DEPTH_MOVES: usize = 3;
/// The most that chance adds to a move's score, so that games differ.
const VARIETY: i32 = 12;

/// One search. A function gives `None` once the nodes are spent or the search is stopped.
pub struct Reading<'a> {
    board: &'a mut Board,
    prospects: Prospects,
    control: &'a Control,
    budget: u64,
    nodes: u64,
    /// The best move of each position so far.
    best_moves: HashMap<u64, Point>,
}

impl<'a> Reading<'a> {
    pub fn new(board: &'a mut Board, budget: u64, control: &'a Control) -> Self {
        Self {
            prospects: Prospects::of(board),
            board,
            control,
            budget,
            nodes: 0,
            best_moves: HashMap::new(),
        }
    }

    /// Improves on a first idea, among moves that are ranked by their appeal.
    pub fn improve(
        mut self,
        mut decision: Decision,
        mut moves: Vec<Point>,
        dice: Dice,
    ) -> Decision {
        match self.answers() {
            Some((answers, _)) => moves.retain(|&point| answers.contains(point)),
            None => moves.truncate(ROOT_WIDTH),
        }
        decision.point = moves.first().copied().unwrap_or(decision.point);
        for depth in (PLY..=MAX_DEPTH).step_by(PLY as usize) {
            let is_settled = moves.len() < 2 || decision.score.abs() >= DECISIVE;
            if is_settled || self.iterate(&mut moves, depth, dice, &mut decision).is_none() {
                break;
            }
        }
        Decision { nodes: self.nodes, ..decision }
    }

    fn iterate(
        &mut self,
        moves: &mut [Point],
        depth: i32,
        dice: Dice,
        decision: &mut Decision,
    ) -> Option<()> {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let point = moves[index];
            let luck = if best.abs() < DECISIVE { dice.at(point).up_to(VARIETY) } else { 0 };
            let score = self.try_move(point, index, depth - PLY, best - luck, WIN)?;
            if score + luck > best {
                best = if score.abs() < DECISIVE { score + luck } else { score };
                moves[..=index].rotate_right(1);
                *decision = Decision { point, score, depth: (depth / PLY) as u32, nodes: 0 };
            }
        }
        Some(())
    }

    fn visit(&mut self, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes >= self.budget
            || (self.nodes.is_multiple_of(1024) && self.control.is_stopped())
        {
            return None;
        }
        let (us, ply) = (self.board.to_move(), self.board.ply() as i32);
        let faces_five = self.board.has(!us, Threat::Five);
        if self.board.has(us, Threat::Five) {
            return Some(WIN - ply - 1);
        } else if !faces_five && !self.legal_with(Threat::OpenFour).is_empty() {
            return Some(WIN - ply - 3);
        }
        let (moves, cost, mut best) = if depth <= 0 && !faces_five {
            let fours =
                if depth > -FOURS { self.legal_with(Threat::FourPlus) } else { PointList::new() };
            (fours, 1, self.prospects.value(us))
        } else if let Some((answers, cost)) = self.answers() {
            let legal = answers.iter().filter(|&point| self.board.is_legal(point));
            (legal.collect(), cost, ply + if faces_five { 2 } else { 4 } - WIN)
        } else {
            let moves = self.free_moves();
            let worst = if moves.is_empty() { 0 } else { -WIN };
            (moves, PLY, worst)
        };
        if best >= beta || moves.is_empty() {
            return Some(best);
        }
        let width = if cost == PLY { WIDTH } else { moves.len() };
        for (index, point) in self.in_order(&moves).take(width).enumerate() {
            alpha = alpha.max(best);
            let score = self.try_move(point, index, depth - cost, alpha, beta)?;
            if score > alpha {
                self.best_moves.insert(self.board.hash(), point);
            }
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    /// A move's score, with `depth` left after it. A late move must first show that it may be better.
    fn try_move(
        &mut self,
        point: Point,
        index: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let before = self.prospects;
        self.board.play(point);
        self.prospects = before.after_move(self.board);
        let score = (|| {
            if index >= FULL_DEPTH_MOVES && depth > PLY {
                let score = -self.visit(depth - PLY, -alpha - 1, -alpha)?;
                if score <= alpha {
                    return Some(score);
                }
            }
            Some(-self.visit(depth, -beta, -alpha)?)
        })();
        self.board.undo();
        self.prospects = before;
        score
    }

    /// The only moves that meet the opponent's four or open three, and the depth that they cost.
    fn answers(&self) -> Option<(PointSet, i32)> {
        let (board, us) = (&*self.board, self.board.to_move());
        if board.has(!us, Threat::Five) {
            return Some((board.blocks().into_iter().collect(), 0));
        }
        let open_fours = board.points_with(!us, Threat::OpenFour).into_iter();
        let mut answers = open_fours
            .filter(|&point| !board.is_forbidden(point, !us))
            .map(|point| board.spoilers(point, !us, Threat::OpenFour))
            .reduce(|all, next| all & next)?;
        answers.extend(board.points_with(us, Threat::Four));
        Some((answers, 1))
    }

    fn legal_with(&self, least: Threat) -> PointList {
        let mut points = self.board.points_with(self.board.to_move(), least);
        points.retain(|&mut point| self.board.is_legal(point));
        points
    }

    /// The legal moves that make or stop anything.
    fn free_moves(&self) -> PointList {
        let us = self.board.to_move();
        let mut points = PointSet::default();
        points.extend(self.board.points_with(us, Threat::OpenTwo));
        points.extend(self.board.points_with(!us, Threat::OpenTwo));
        points.iter().filter(|&point| self.board.is_legal(point)).collect()
    }

    /// The best move of an earlier visit, and then the others by their appeal.
    fn in_order(&self, moves: &[Point]) -> impl Iterator<Item = Point> + use<> {
        let known = self.best_moves.get(&self.board.hash()).copied();
        let rank = |point| if known == Some(point) { i32::MAX } else { appeal(self.board, point) };
        let mut heap = BinaryHeap::from_iter(moves.iter().map(|&point| (rank(point), point)));
        std::iter::from_fn(move || Some(heap.pop()?.1))
    }
}

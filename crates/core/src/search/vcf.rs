//! A quick look for a win by fours. It misses some, but what it finds is true.

use super::{Finish, MAX_PLY, Worker, win_in};
use crate::{
    board::{Board, Threat, bearing},
    game::Point,
    limits::{Budget, Control},
};

impl Worker<'_> {
    /// The first four and the score of a win by fours. The opponent must have no five to make.
    #[inline]
    pub(super) fn win_by_fours(&mut self) -> Option<(Point, i32)> {
        let Self { board, budget, finish, .. } = self;
        Look { board, budget, finish: *finish, max_ply: MAX_PLY }.win()
    }
}

/// Whether a search finds a win for the side to move without asking the network. The opponent must
/// have no five to make.
pub fn has_win_by_fours(board: &mut Board) -> bool {
    const MAX_NODES: u64 = 2000;
    let budget = &mut Budget::new(None, Some(MAX_NODES), &Control::new());
    Look { board, budget, finish: Finish::default(), max_ply: usize::MAX }.win().is_some()
}

struct Look<'a> {
    board: &'a mut Board,
    budget: &'a mut Budget,
    finish: Finish,
    max_ply: usize,
}

impl Look<'_> {
    #[inline]
    fn win(&mut self) -> Option<(Point, i32)> {
        if self.board.has(self.board.to_move(), Threat::Four) { self.try_fours(None) } else { None }
    }

    #[inline]
    fn play(&mut self, point: Point) {
        self.budget.spend();
        self.board.play(point);
    }

    /// Tries the fours that build on the attacker's `last`, so that unrelated ones do not multiply.
    fn try_fours(&mut self, last: Option<Point>) -> Option<(Point, i32)> {
        let attacker = self.board.to_move();
        // A four that builds nothing can only win by being impossible to block.
        let least = if self.board.restricts(!attacker) { Threat::Four } else { Threat::FourPlus };
        let follows = |point| {
            last.is_none_or(|last| bearing(last, point).is_some_and(|(_, steps)| steps.abs() <= 4))
        };
        let fours = self.board.points_with(attacker, least);
        let mut fours = fours.iter().copied().filter(|&point| follows(point));
        fours.find_map(|point| Some((point, self.try_four(point)?)))
    }

    fn try_four(&mut self, point: Point) -> Option<i32> {
        if self.budget.is_exhausted()
            || self.board.ply() + 2 >= self.max_ply
            || !self.finish.allows(self.board, 3)
            || !self.board.is_legal(point)
        {
            return None;
        }
        self.play(point);
        let mut blocks = self.board.blocks().into_iter();
        let score = blocks.try_fold(win_in(self.board.ply() + 2), |worst, block| {
            self.play(block);
            let score = self.go_on_after(point);
            self.board.undo();
            Some(worst.min(score?))
        });
        self.board.undo();
        score
    }

    fn go_on_after(&mut self, last: Point) -> Option<i32> {
        let attacker = self.board.to_move();
        if let Some(win) = self.finish.quick_win(self.board) {
            return Some(win_in(self.board.ply() + win.plies as usize));
        }
        if self.board.has(!attacker, Threat::Five) {
            let mut blocks = self.board.blocks();
            blocks.retain(|&mut block| self.board.threat(block, attacker) >= Threat::Four);
            return blocks.into_iter().find_map(|block| self.try_four(block));
        }
        Some(self.try_fours(Some(last))?.1)
    }
}

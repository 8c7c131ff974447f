//! The end of the game by a full board or by a manager's limit. A win that would come later is none.

use super::{Query, Worker};
use crate::{
    board::{Board, Defences, QuickWin, Threat},
    game::{Point, Position},
};

/// An edge is worth less and less over the last plies, which leave no time to use it.
const FADING_PLIES: usize = 24;

/// The free points that are left when the game is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finish(usize);

impl Finish {
    /// A limit that the game has already reached is evidently not in force.
    pub fn of(position: &Position, query: &Query) -> Self {
        let left_free = query.draw_at.map(|stones| position.size().area().saturating_sub(stones));
        Self(left_free.filter(|&free| free < position.free_points().count()).unwrap_or(0))
    }

    #[inline]
    pub fn plies_left(self, board: &Board) -> usize {
        board.free_count().saturating_sub(self.0)
    }

    /// Whether the game lasts for so many more plies.
    #[inline]
    pub fn allows(self, board: &Board, plies: i32) -> bool {
        plies as usize <= self.plies_left(board)
    }

    #[inline]
    pub fn quick_win(self, board: &Board) -> Option<QuickWin> {
        board.quick_win().filter(|win| self.allows(board, win.plies))
    }

    #[inline]
    pub fn defences(self, board: &Board) -> Option<Defences> {
        board.defences().filter(|defences| self.allows(board, defences.otherwise_lost_in))
    }

    #[inline]
    pub fn faded(self, board: &Board, value: i32) -> i32 {
        value * self.plies_left(board).min(FADING_PLIES) as i32 / FADING_PLIES as i32
    }
}

impl Worker<'_> {
    /// The drawishness, in thousandths, of the position that a line leads to.
    pub(super) fn drawishness_after(&mut self, line: &[Point]) -> Option<u16> {
        for &point in line {
            // Nothing is left to judge once a five can be made.
            if !self.board.has(self.board.to_move(), Threat::Five) {
                self.board.play(point);
            }
        }
        let plies_left = self.finish.plies_left(&self.board);
        let drawishness = self.evaluator.drawishness(&self.board, plies_left);
        let decisiveness = drawishness.map(|share| (1000.0 * (1.0 - share)) as i32);
        let faded = decisiveness.map(|value| self.finish.faded(&self.board, value));
        (0..self.board.ply()).for_each(|_| self.board.undo());
        Some(1000 - faded? as u16)
    }
}

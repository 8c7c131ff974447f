//! Correction history: how far the network has lately misjudged the positions that follow each move.
//!
//! Only the last two moves count. An older stone also stands in the positions that a search ends
//! in, so its correction would move both sides of the error alike, and drift without bound.

use std::iter::zip;

use super::{
    PLY,
    history::{LOOK_BACK, nudge, recent_moves},
};
use crate::{board::Board, game::Point};

/// Corrections count in this part of a score's unit, so that small lessons add up.
const FINE: i32 = 64;
/// The most that one move corrects, and that one error counts as.
const MAX_ERROR: i32 = 200;
/// Deeper searches teach more, up to this depth.
const TRUSTED_DEPTH: i32 = 7 * PLY;

/// By side to move, by how long ago the move was, and by its point. A pass comes last.
pub struct Corrections([[[i16; Point::COUNT + 1]; LOOK_BACK]; 2]);

impl Corrections {
    pub const NONE: Self = Self([[[0; _]; _]; _]);

    pub fn as_mut_slice(&mut self) -> &mut [i16] {
        self.0.as_flattened_mut().as_flattened_mut()
    }

    /// What to add to the network's value of the board.
    #[inline]
    pub fn of(&self, board: &Board) -> i32 {
        let rows = zip(&self.0[board.to_move() as usize], recent_moves(board));
        rows.map(|(row, recent)| i32::from(row[recent])).sum::<i32>() / FINE
    }

    /// Notes that a search to `depth` scored the board `error` above its corrected value. Each ply
    /// takes `rate` 1024ths of that in.
    #[inline]
    pub fn learn(&mut self, board: &Board, error: i32, depth: i32, rate: i32) {
        let weight = depth.clamp(0, TRUSTED_DEPTH) + PLY;
        let step = error.clamp(-MAX_ERROR, MAX_ERROR) * weight * rate / (1024 * PLY / FINE);
        for (row, recent) in zip(&mut self.0[board.to_move() as usize], recent_moves(board)) {
            nudge(&mut row[recent], step, MAX_ERROR * FINE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Position, Rule, Size, parse_moves},
        search::Tunable,
    };

    fn board(moves: &str) -> Board {
        let moves = parse_moves(moves).unwrap();
        Board::from(&Position::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap())
    }

    #[test]
    fn an_error_is_learnt_for_each_recent_move_and_within_a_limit() {
        let most = *Tunable::named("correction_rate").unwrap().range.end();
        for sign in [1, -1] {
            let mut corrections = Corrections::NONE;
            (0..1000)
                .for_each(|_| corrections.learn(&board("h8h9"), sign * 30_000, 99 * PLY, most));
            let learnt = ["h8h9", "a1h9", "h8a1", "h9h8", "a1h8h9"]
                .map(|moves| sign * corrections.of(&board(moves)));
            assert_eq!(learnt, [2 * MAX_ERROR, MAX_ERROR, MAX_ERROR, 0, 0]);
        }
    }
}

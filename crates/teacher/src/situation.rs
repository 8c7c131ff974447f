//! Which positions need a network's judgement.

use pentad_core::{board::Board, game::Point, search::first_of_win_by_fours};
use pentad_lab::training::{choices, must_block, trainer::plies_left};

use crate::record::Value;

pub enum Situation {
    /// The game is as good as over.
    Settled(Value),
    /// This move begins a win by fours.
    WinByFours(Point),
    /// A four must be blocked by one of these moves.
    Forced(Vec<Point>),
    Open(Vec<Point>),
}

impl Situation {
    pub fn of(board: &mut Board) -> Self {
        if board.quick_win().is_some() {
            return Self::Settled(Value::WON);
        }
        if plies_left(board) == 0 {
            return Self::Settled(Value::DRAWN);
        }
        let is_forced = must_block(board);
        if !is_forced && let Some(first) = first_of_win_by_fours(board) {
            return Self::WinByFours(first);
        }
        match choices(board) {
            none if none.is_empty() => Self::Settled(Value::LOST),
            blocks if is_forced => Self::Forced(blocks),
            moves => Self::Open(moves),
        }
    }
}

//! The hand-written evaluation: what it is worth to be able to make each threat.

use pentad_core::{
    board::{Board, Threat},
    game::{Colour, Point},
};

/// What a threat that a stone would make on a free point is worth.
pub struct Worth {
    /// As a reason to play there.
    pub to_make: i32,
    /// As a reason for the opponent to play there.
    pub to_stop: i32,
    /// As a part of the position's value.
    to_have: i32,
}

impl Worth {
    /// `restricted` says that the colour has forbidden points.
    pub fn of(threat: Threat, restricted: bool) -> Self {
        let is_forbidden = restricted && threat == Threat::DoubleThree;
        let (to_make, to_stop, to_have) = match if is_forbidden { Threat::Foul } else { threat } {
            Threat::Quiet | Threat::Foul => (0, 0, 0),
            Threat::OpenTwo => (10, 7, 1),
            Threat::Three => (11, 7, 2),
            Threat::DoubleTwo => (24, 17, 5),
            Threat::ThreePlus => (27, 19, 6),
            Threat::OpenThree => (36, 28, 10),
            Threat::OpenThreePlus => (62, 48, 20),
            Threat::DoubleThree => (400, 250, 45),
            Threat::Four => (24, 14, 9),
            Threat::FourPlus => (52, 36, 22),
            Threat::FourThree => (2_500, 600, 55),
            Threat::OpenFour => (6_000, 1_400, 30),
            Threat::Five => (100_000, 30_000, 30),
        };
        Self { to_make, to_stop, to_have }
    }

    fn at(board: &Board, point: Point, colour: Colour) -> Self {
        Self::of(board.threat(point, colour), board.restricts(colour))
    }
}

/// How good a move looks to the side to move.
pub fn appeal(board: &Board, point: Point) -> i32 {
    let us = board.to_move();
    Worth::at(board, point, us).to_make + Worth::at(board, point, !us).to_stop
}

/// For Black and White, the worth of all the threats that they can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospects([i32; 2]);

impl Prospects {
    pub fn of(board: &Board) -> Self {
        let points = board.free_points();
        Self(
            Colour::BOTH
                .map(|side| points.iter().map(|at| Worth::at(board, at, side).to_have).sum()),
        )
    }

    /// The same as [`of`](Self::of), from the prospects before the board's last move.
    pub fn after_move(mut self, board: &Board) -> Self {
        for old in board.changes_at(board.ply() - 1) {
            for colour in Colour::BOTH {
                let was = Worth::of(Threat::of_pair(old.threats, colour), board.restricts(colour));
                self.0[colour as usize] +=
                    Worth::at(board, old.point, colour).to_have - was.to_have;
            }
        }
        self
    }

    /// The position's value to the side to move, whose threats come first and so count for more.
    pub fn value(self, to_move: Colour) -> i32 {
        self.0[to_move as usize] * 3 / 2 - self.0[!to_move as usize]
    }
}

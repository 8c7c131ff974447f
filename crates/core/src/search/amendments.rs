//! A correction history for the policy: how far the network has lately misjudged each move's chance
//! to cause a cutoff.
//!
//! A move has an amendment in each of a few circumstances, and their sum joins its prior. They
//! learn by the gradient of the priors' own loss, so a cutoff that was expected teaches nothing.

use std::array::from_fn;

use super::{PLY, Tunables, history::nudge, order::Candidate};
use crate::{
    board::{Board, Cell, Threat, scramble},
    eval::{CERTAIN, PRIOR_SCALE, chance_of},
    game::Point,
};

/// Amendments count in this part of a surprise's unit, so that small lessons add up.
const FINE: i32 = 64;
/// Each circumstance has a row of amendments, one for each point. Rows overlap, as the history's do.
const ROW_STARTS: usize = 1 << 16;
/// The circumstances that all moves of a position share.
const SHARED: usize = 7;
/// Deeper searches teach more, up to this depth.
const TRUSTED_DEPTH: i32 = 7 * PLY;
/// The chance that a failed move is blamed for besides its own, so that long shots learn too.
const LEAST_BLAME: i32 = CERTAIN * 15 / 100;

/// What the moves of a position have in common, as the starts of their rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances([u16; SHARED]);

impl Circumstances {
    #[inline]
    pub fn of(board: &Board) -> Self {
        let us = board.to_move();
        let surroundings = |ago| board.recent_cell(ago).map_or(0, identity);
        let place = |ago| board.recent_move(ago).map_or(Point::COUNT, Point::index) as u64;
        let keys = [
            surroundings(0),
            surroundings(1),
            place(2),
            place(3),
            board.hash_of_points_with(us, Threat::Four),
            board.hash_of_points_with(!us, Threat::Four),
            board.hash_of_points_with(!us, Threat::FourThree),
        ];
        Self(from_fn(|kind| row_start(keys[kind], kind, board)))
    }

    /// The indices of a move's amendments. Its own windows are one more circumstance.
    #[inline]
    fn indices(&self, board: &Board, point: Point) -> [usize; SHARED + 1] {
        let own = row_start(identity(board.cell(point)), SHARED, board);
        from_fn(|kind| usize::from(*self.0.get(kind).unwrap_or(&own)) + point.index())
    }
}

/// Tells apart the points, and the stones on their lines.
#[inline]
fn identity(cell: &Cell) -> u64 {
    let windows = bytemuck::cast(cell.windows.map(|window| window.index() as u16));
    scramble(windows) ^ cell.point.index() as u64
}

#[inline]
fn row_start(key: u64, kind: usize, board: &Board) -> u16 {
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let salt = (2 * kind + board.to_move() as usize) as u64;
    ((key ^ salt << 20).wrapping_mul(SPREAD) >> 48) as u16
}

pub struct Amendments(Box<[i16; ROW_STARTS + Point::COUNT]>);

impl Amendments {
    pub fn none() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn as_mut_slice(&mut self) -> &mut [i16] {
        self.0.as_mut_slice()
    }

    /// How much of a move's surprise they take away.
    #[inline]
    pub fn of(&self, board: &Board, circumstances: &Circumstances, point: Point) -> i32 {
        let indices = circumstances.indices(board, point);
        indices.iter().map(|&index| i32::from(self.0[index])).sum::<i32>() / FINE
    }

    /// Notes that of the moves `tried` to `depth`, the last alone caused a cutoff.
    pub fn learn(
        &mut self,
        board: &Board,
        circumstances: &Circumstances,
        tried: &[Candidate],
        depth: i32,
        tunables: &Tunables,
    ) {
        let Some((best, failures)) = tried.split_last() else { return };
        let chance = |candidate: &Candidate| chance_of(candidate.surprise * PRIOR_SCALE / 64);
        // A move that had no rival may not have been the best.
        let percent = if failures.is_empty() { tunables.amendment_unrivalled } else { 100 };
        let praise = (best.point, (CERTAIN - chance(best)) * percent / 100);
        let blames = failures.iter().map(|failure| (failure.point, -chance(failure) - LEAST_BLAME));

        let weight = depth.clamp(0, TRUSTED_DEPTH) + 2 * PLY;
        let size = tunables.amendment_rate * FINE * weight / (4 * PLY);
        let limit = tunables.amendment_limit * FINE;
        for (point, error) in blames.chain([praise]) {
            let step = (error / (CERTAIN / 1024) * size / 1024).clamp(-limit / 2, limit / 2);
            for index in circumstances.indices(board, point) {
                nudge(&mut self.0[index], step, limit);
            }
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
        let mut board = Board::from(&Position::new(Rule::Freestyle, Size::default()));
        parse_moves(moves).unwrap().into_iter().for_each(|point| board.play(point));
        board
    }

    fn candidate(point: &str, surprise: i32) -> Candidate {
        Candidate { point: point.parse().unwrap(), surprise }
    }

    fn taught(
        tried: &[Candidate],
        times: usize,
        tunables: &Tunables,
    ) -> impl Fn(&str, &str) -> i32 {
        let (mut amendments, lesson) = (Amendments::none(), board("h8h9i8i9j8"));
        for _ in 0..times {
            amendments.learn(&lesson, &Circumstances::of(&lesson), tried, 99 * PLY, tunables);
        }
        move |moves, point| {
            let board = board(moves);
            amendments.of(&board, &Circumstances::of(&board), point.parse().unwrap())
        }
    }

    #[test]
    fn a_cutoff_teaches_as_much_as_it_surprises() {
        let tunables = Tunables::default();
        let [expected, likely, unlikely] = [0, 44, 640].map(|surprise| {
            let tried = [candidate("k8", 640), candidate("g8", surprise)];
            taught(&tried, 1, &tunables)("h8h9i8i9j8", "g8")
        });
        assert_eq!(expected, 0);
        assert!(likely > 0 && likely.abs_diff(unlikely / 2) <= 2, "{likely} {unlikely}");
    }

    #[test]
    fn each_shared_circumstance_carries_a_lesson_over_within_its_limit() {
        let most = |name| *Tunable::named(name).unwrap().range.end();
        let (amendment_rate, limit) = (most("amendment_rate"), most("amendment_limit"));
        let tunables = Tunables { amendment_rate, amendment_limit: limit, ..Tunables::default() };
        let tried = [candidate("k8", 0), candidate("g8", 640)];
        let amendment = taught(&tried, 100, &tunables);
        let shared = |moves, point| (amendment(moves, point) as f32 / limit as f32).round() as i32;
        assert_eq!(shared("h8h9i8i9j8", "g8"), 8);
        assert_eq!(shared("h8h9i8i9j8", "k8"), -8);
        assert_eq!(shared("h8h9i8i9j8", "k9"), 0);
        // The same threats and windows, but other recent moves.
        assert_eq!(shared("i8i9j8h9h8", "g8"), 4);
        assert_eq!(shared("h8h9i8i9j8a1", "g8"), 0);
    }
}

//! A position as the GPU sees it, with what is to be learnt from it.

use bytemuck::{Pod, Zeroable};
use pentad_core::{
    board::{Board, Threat},
    eval::weights,
    game::Point,
};
use pentad_lab::training::trainer::plies_left;

pub const MAX_SIDE: usize = 20;
/// The integer that stands for a chance of one.
const CERTAIN: f32 = i16::MAX as f32;
/// No pair of threats has these bytes.
const STONES: [u8; 2] = [0xee, 0xff];
/// A surprise counts in these parts of a nat, from 1.
const PER_NAT: f32 = 16.0;
/// The surprise of a move that may be chosen, but has no chance.
const NO_CHANCE: u8 = u8::MAX;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Value {
    /// A draw counts half.
    pub win: f32,
    pub draw: f32,
}

impl Value {
    pub const WON: Self = Self { win: 1.0, draw: 0.0 };
    pub const LOST: Self = Self { win: 0.0, draw: 0.0 };
    pub const DRAWN: Self = Self { win: 0.5, draw: 1.0 };

    /// As the opponent sees it.
    pub fn flipped(self) -> Self {
        Self { win: 1.0 - self.win, ..self }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + share * (to - from);
        Self { win: mix(self.win, other.win), draw: mix(self.draw, other.draw) }
    }

    pub fn logit(self) -> f32 {
        let win = 0.01 + 0.98 * self.win;
        (win / (1.0 - win)).ln()
    }
}

/// `records.py` and `records.cuh` read this layout.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    pub side: i16,
    /// Of the side to move, and of the opponent.
    views: [i16; 2],
    head: i16,
    stones: i16,
    plies_left: i16,
    /// The cells of the last two moves, or -1.
    recent: [i16; 2],
    /// Negative where only the moves are to be learnt.
    win: i16,
    draw: i16,
    flags: i16,
    pub spare: [i16; 5],
    /// In reading order: a stone or the pair of threats, and the move's surprise or else zero.
    cells: [[u8; 2]; MAX_SIDE * MAX_SIDE],
}

impl Record {
    /// The board must be square.
    pub fn of(board: &Board, choices: &[Point]) -> Self {
        let (own, size) = (board.to_move(), board.size());
        let stones = size.area() - board.free_count();
        let flags = [
            board.has(own, Threat::Four),
            board.has(!own, Threat::Four),
            board.has(!own, Threat::OpenFour),
            board.has(!own, Threat::DoubleThree),
        ];
        let mut record = Self {
            side: size.width().into(),
            views: [own, !own].map(|viewer| weights::view_of(board.rule(), viewer) as i16),
            head: weights::head_of(board) as i16,
            stones: stones as i16,
            plies_left: plies_left(board) as i16,
            flags: flags.iter().rev().fold(0, |flags, &flag| flags << 1 | i16::from(flag)),
            ..Self::zeroed()
        };
        record.recent =
            [0, 1].map(|ago| board.recent_move(ago).map_or(-1, |at| record.index(at) as i16));
        for point in board.candidates().iter() {
            record.cell(point)[0] = weights::row_of_threats(board.cell(point).threats, own) as u8;
        }
        for ago in 0..stones {
            let stone = board.recent_move(ago).expect("these games have no passes");
            record.cell(stone)[0] = STONES[1 - ago % 2];
        }
        choices.iter().for_each(|&point| record.cell(point)[1] = NO_CHANCE);
        record
    }

    pub fn set_value(&mut self, value: Option<Value>) {
        let chances = value.map(|Value { win, draw }| [win, draw].map(|x| (x * CERTAIN) as i16));
        [self.win, self.draw] = chances.unwrap_or([-1; 2]);
    }

    pub fn set_chance(&mut self, point: Point, chance: f32) {
        self.cell(point)[1] = (1.5 - PER_NAT * chance.min(1.0).ln()) as u8;
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y()) * self.side as usize + usize::from(point.x())
    }

    fn cell(&mut self, point: Point) -> &mut [u8; 2] {
        &mut self.cells[self.index(point)]
    }
}

//! Zobrist keys.

use crate::game::{Colour, Point, Position, Stone};

pub const TURN: u64 = scramble(0);

/// For Black, White and dead stones.
static STONES: [[u64; Point::COUNT]; 3] = {
    let mut keys = [[0; Point::COUNT]; 3];
    let mut n = 0;
    while n < 3 * Point::COUNT {
        keys[n / Point::COUNT][n % Point::COUNT] = scramble(n as u64 + 1);
        n += 1;
    }
    keys
};

/// SplitMix64: spreads consecutive numbers over all 64 bits.
pub const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub fn of_move(point: Point, colour: Colour) -> u64 {
    STONES[colour as usize][point.index()] ^ TURN
}

/// The rule and size count too, so that a table can outlive a change of either.
pub fn of_position(position: &Position) -> u64 {
    let size = position.size();
    let game = [0, 0, size.width(), size.height(), position.rule().number(), 0, 0, 0];
    let turn = if position.to_move() == Colour::White { TURN } else { 0 };
    position.moves().iter().fold(scramble(u64::from_le_bytes(game)) ^ turn, |hash, &point| {
        hash ^ match position.stone(point) {
            Some(Stone::Live(colour)) => STONES[colour as usize][point.index()],
            _ => STONES[2][point.index()],
        }
    })
}

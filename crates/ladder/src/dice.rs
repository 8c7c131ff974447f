//! Chance that depends only on a seed, the stones and the question.

use pentad_core::{
    board::scramble,
    game::{Point, Position},
};

/// The dice for one move. A question always gets the same answer.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, position: &Position) -> Self {
        position.moves().iter().fold(Self(scramble(seed)), |dice, &point| dice.at(point))
    }

    /// Other dice, for one topic.
    pub fn about(self, topic: i32) -> Self {
        Self(scramble(self.0 ^ topic as u64))
    }

    /// Other dice, for one point.
    pub fn at(self, point: Point) -> Self {
        self.about(256 * (1 + i32::from(point.x())) + i32::from(point.y()))
    }

    /// A number from 0 to `most`.
    pub fn up_to(self, most: i32) -> i32 {
        (self.0 % (most as u64 + 1)) as i32
    }

    /// True so many times in a hundred.
    pub fn chance(self, percent: i32) -> bool {
        self.up_to(99) < percent
    }
}

//! How the moves look without reading ahead, to a player who may overlook a line.

use std::cmp::Reverse;

use pentad_core::{
    board::{Board, Shape, Threat},
    game::{Colour, DIRECTIONS, Point},
};

use super::{dice::Dice, values::Worth};

/// One look at the board.
pub struct Glance<'a> {
    pub board: &'a Board,
    /// Where the eye rests.
    pub focus: Point,
    /// How often, in a hundred, one of the opponent's lines goes unseen.
    pub oversight: i32,
    /// The most, in hundredths, that whim adds to a move's appeal.
    pub whim: i32,
    pub dice: Dice,
}

impl Glance<'_> {
    /// Puts the most appealing move first.
    pub fn rank(&self, moves: &mut [Point]) {
        moves.sort_by_cached_key(|&point| (Reverse(self.appeal(point)), point));
    }

    fn appeal(&self, point: Point) -> i32 {
        let (us, dice) = (self.board.to_move(), self.dice.at(point));
        let worth = self.worth(point, us).to_make + self.worth(point, !us).to_stop;
        let distance = i32::from(point.steps_to(self.focus));
        worth * (100 + dice.about(0).up_to(self.whim)) + dice.about(1).up_to(250) - 150 * distance
    }

    fn worth(&self, point: Point, colour: Colour) -> Worth {
        let mut shapes = self.board.shapes(point, colour);
        for (direction, shape) in shapes.iter_mut().enumerate() {
            if *shape > Shape::Two && self.overlooks(point, direction, colour, *shape) {
                *shape = Shape::Dead;
            }
        }
        let restricted = self.board.restricts(colour);
        Worth::of(Threat::join(shapes, restricted), restricted)
    }

    /// A line is seen or missed as a whole. People miss diagonals more than rows and columns, the
    /// opponent's lines more than their own, and threes more than fours.
    fn overlooks(&self, point: Point, direction: usize, colour: Colour, shape: Shape) -> bool {
        let (dx, dy) = DIRECTIONS[direction];
        let line = i32::from(point.x()) * i32::from(dy) - i32::from(point.y()) * i32::from(dx);
        let mut percent = self.oversight * if dx != 0 && dy != 0 { 6 } else { 4 } / 5;
        if colour == self.board.to_move() {
            percent /= 2;
        } else if shape == Shape::Five {
            percent = percent * percent / 200;
        }
        self.dice.about(direction as i32).about(line).chance(percent)
    }
}

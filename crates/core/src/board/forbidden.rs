//! Renju's forbidden points: the tables name the suspects, and recursion decides.

use super::{
    Board, PointList, Shape, Tables, Threat, along, bearing,
    lines::{Lines, Stretch},
};
use crate::game::{Colour, Colour::Black, Point};

impl Board {
    /// Whether the rule forbids a free point to `colour`.
    #[inline]
    pub fn is_forbidden(&self, point: Point, colour: Colour) -> bool {
        self.restricts(colour)
            && self.threat(point, colour) >= Threat::DoubleThree
            && self.tables.is_foul(
                &self.lines,
                point,
                self.shapes(point, colour),
                &mut PointList::new(),
            )
    }

    /// Whether the side to move may play on a point.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_free(point) && !self.is_forbidden(point, self.to_move)
    }

    /// The points that make a straight four with a black stone on `stone`, and all that they make.
    pub(super) fn straight_fours(
        &self,
        stone: Point,
        direction: usize,
    ) -> [Option<(Point, [Shape; 4])>; 2] {
        [-1, 1]
            .map(|sign| self.tables.straight_four(&self.lines, stone, (direction, sign), &[stone]))
    }
}

impl Tables {
    /// `imagined` holds black stones that the recursion has added to the lines.
    pub(super) fn is_foul(
        &self,
        lines: &Lines,
        point: Point,
        shapes: [Shape; 4],
        imagined: &mut PointList,
    ) -> bool {
        match Threat::join(shapes, true) {
            Threat::Five => return false,
            Threat::Foul => return true,
            _ if open_threes(shapes) < 2 => return false,
            _ => {}
        }
        imagined.push(point);
        let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
        let real =
            threes.filter(|&direction| self.is_real_three(lines, point, direction, imagined));
        let is_double = real.take(2).count() == 2;
        imagined.pop();
        is_double
    }

    /// A three counts only if a legal move that makes no five turns it into a straight four.
    fn is_real_three(
        &self,
        lines: &Lines,
        stone: Point,
        direction: usize,
        imagined: &mut PointList,
    ) -> bool {
        [-1, 1].into_iter().any(|sign| {
            self.straight_four(lines, stone, (direction, sign), imagined).is_some_and(
                |(end, shapes)| {
                    !shapes.contains(&Shape::Five) && !self.is_foul(lines, end, shapes, imagined)
                },
            )
        })
    }

    /// The point on one side of an imagined stone that makes a straight four with it, and all that it
    /// makes.
    fn straight_four(
        &self,
        lines: &Lines,
        stone: Point,
        (direction, sign): (usize, i32),
        imagined: &[Point],
    ) -> Option<(Point, [Shape; 4])> {
        let shape = |stretch| Shape::of_pair(self.look_up(stretch).0, Black);
        let line = imagine(lines, stone, direction, imagined);
        let steps = (1..=3).map(|n| sign * n).find(|&steps| !line.holds(steps, Black))?;
        let end = line.is_free(steps).then(|| along(stone, direction, steps))?;
        let through = |direction| shape(imagine(lines, end, direction, imagined));
        (through(direction) == Shape::OpenFour).then(|| (end, [0, 1, 2, 3].map(through)))
    }
}

fn imagine(lines: &Lines, centre: Point, direction: usize, imagined: &[Point]) -> Stretch {
    let on_the_line = imagined.iter().filter_map(|&stone| bearing(centre, stone));
    on_the_line
        .filter(|&(line, steps)| line == direction && steps.abs() <= 5)
        .fold(lines.stretch(centre, direction), |line, (_, steps)| line.with(steps, Black))
}

pub(super) fn open_threes(shapes: [Shape; 4]) -> usize {
    shapes.into_iter().filter(|shape| shape.is_open_three()).count()
}

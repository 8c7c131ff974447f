//! Renju's forbidden points: the tables name the suspects, and recursion decides.

use super::{Board, PointList, Shape, Threat, along, bearing, lines::Stretch};
use crate::game::{Colour, Colour::Black, Point};

impl Board {
    /// Whether the rule forbids a free point to `colour`.
    #[inline]
    pub fn is_forbidden(&self, point: Point, colour: Colour) -> bool {
        self.restricts(colour)
            && self.threat(point, colour) >= Threat::DoubleThree
            && self.is_foul(point, self.shapes(point, colour), &mut PointList::new())
    }

    /// Whether the side to move may play on a point.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_free(point) && !self.is_forbidden(point, self.to_move)
    }

    /// `imagined` holds black stones that the recursion has added to the board.
    pub(super) fn is_foul(
        &self,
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
        let lines = (0..4).filter(|&direction| shapes[direction].is_open_three());
        let real = lines.filter(|&direction| self.is_real_three(point, direction, imagined));
        let is_double = real.take(2).count() == 2;
        imagined.pop();
        is_double
    }

    /// A three counts only if a legal move that makes no five turns it into a straight four.
    fn is_real_three(&self, stone: Point, direction: usize, imagined: &mut PointList) -> bool {
        self.straight_fours(stone, direction, imagined).into_iter().flatten().any(
            |(point, shapes)| {
                !shapes.contains(&Shape::Five) && !self.is_foul(point, shapes, imagined)
            },
        )
    }

    /// The points that make a straight four with an imagined stone, and all that they make.
    pub(super) fn straight_fours(
        &self,
        stone: Point,
        direction: usize,
        imagined: &[Point],
    ) -> [Option<(Point, [Shape; 4])>; 2] {
        let shape = |stretch| Shape::of_pair(self.tables.look_up(stretch).0, Black);
        let line = self.imagine(stone, direction, imagined);
        [-1, 1].map(|sign| {
            let steps = (1..=3).map(|n| sign * n).find(|&steps| !line.holds(steps, Black))?;
            let end = line.is_free(steps).then(|| along(stone, direction, steps))?;
            let shapes = [0, 1, 2, 3].map(|through| shape(self.imagine(end, through, imagined)));
            (shapes[direction] == Shape::OpenFour).then_some((end, shapes))
        })
    }

    fn imagine(&self, centre: Point, direction: usize, imagined: &[Point]) -> Stretch {
        let on_the_line = imagined.iter().filter_map(|&stone| bearing(centre, stone));
        on_the_line
            .filter(|&(line, steps)| line == direction && steps.abs() <= 5)
            .fold(self.lines.stretch(centre, direction), |line, (_, steps)| line.with(steps, Black))
    }
}

pub(super) fn open_threes(shapes: [Shape; 4]) -> usize {
    shapes.into_iter().filter(|shape| shape.is_open_three()).count()
}

//! Forced play: wins that need no search, and the only moves that answer a threat.
//!
//! Too many answers cost time. Too few make false wins, so every doubt counts as an answer.

use smallvec::SmallVec;

use super::{Board, PointSet, Shape, Threat, along, forbidden::open_threes};
use crate::game::{Colour, Point};

/// A move that wins by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuickWin {
    pub point: Point,
    /// The plies up to and including the five.
    pub plies: i32,
}

/// The only moves that may survive a threat. Some may be forbidden.
#[derive(Clone, Copy, Debug)]
pub struct Defences {
    pub points: PointSet,
    /// The plies in which any other move loses.
    pub otherwise_lost_in: i32,
}

impl Board {
    /// A point where `colour` wins at once.
    #[inline]
    pub fn five_point(&self, colour: Colour) -> Option<Point> {
        if !self.has(colour, Threat::Five) {
            return None;
        }
        // Nearly always the last move made the four, and its cells are fewer than the board's.
        let changed = self.ply.checked_sub(1).map_or(&[][..], |ply| self.changes_at(ply));
        let is_five = |&point: &Point| self.threat(point, colour) == Threat::Five;
        let recent = changed.iter().map(|cell| cell.point).find(is_five);
        recent.or_else(|| self.points_with(colour, Threat::Five).first().copied())
    }

    /// The legal moves that stop every five that the opponent is about to make.
    #[inline]
    pub fn blocks(&self) -> SmallVec<[Point; 2]> {
        let attacker = !self.to_move;
        let mut blocks = SmallVec::new();
        if self.tables.seals {
            let fives = self.points_with(attacker, Threat::Five).into_iter();
            let stops = fives.map(|five| self.spoilers(five, attacker, Threat::Five));
            blocks.extend(stops.reduce(|all, next| all & next).unwrap_or_default().iter());
        } else if self.census.fives(attacker) == 1 {
            blocks.extend(self.five_point(attacker));
        }
        blocks.retain(|&mut point| !self.is_forbidden(point, self.to_move));
        blocks
    }

    /// A five, open four, four-three or double three that the opponent cannot stop.
    #[inline]
    pub fn quick_win(&self) -> Option<QuickWin> {
        if self.has(self.to_move, Threat::DoubleThree) { self.find_quick_win() } else { None }
    }

    fn find_quick_win(&self) -> Option<QuickWin> {
        let us = self.to_move;
        let win = |point: Option<Point>, plies| Some(QuickWin { point: point?, plies });
        if self.has(us, Threat::Five) || self.has(!us, Threat::Five) {
            return win(self.five_point(us), 1);
        }
        let strong = self.points_with(us, Threat::FourThree);
        let first = |threat, holds: &dyn Fn(Point) -> bool| {
            strong.iter().copied().find(|&point| self.threat(point, us) == threat && holds(point))
        };
        win(first(Threat::OpenFour, &|point| !self.is_forbidden(point, us)), 3)
            .or_else(|| win(first(Threat::FourThree, &|point| self.four_three_wins(point, us)), 5))
            .or_else(|| win(self.winning_double_three(), 5))
    }

    fn winning_double_three(&self) -> Option<Point> {
        let us = self.to_move;
        if self.restricts(us) || self.has(!us, Threat::Foul) || self.census.double_threes(us) == 0 {
            return None;
        }
        let points = self.points_with(us, Threat::DoubleThree);
        points.into_iter().find(|&point| self.threat(point, us) == Threat::DoubleThree)
    }

    /// Whether no block of the four can make a four in turn, and the three then goes on legally.
    fn four_three_wins(&self, point: Point, attacker: Colour) -> bool {
        let shapes = self.shapes(point, attacker);
        let is_harmless = |block| self.threat(block, !attacker) < Threat::Foul;
        let goes_on = |direction| {
            let fours = self.straight_fours(point, direction).into_iter().flatten();
            shapes[direction].is_open_three()
                && fours.into_iter().any(|(_, shapes)| is_surely_legal(shapes))
        };
        self.blocks_of_four(point, attacker).all(is_harmless)
            && (!self.restricts(attacker) || (is_surely_legal(shapes) && (0..4).any(goes_on)))
    }

    /// The replies that would stop the single four that `attacker` can make on a point.
    pub fn blocks_of_four(&self, point: Point, attacker: Colour) -> impl Iterator<Item = Point> {
        self.tables.blocks_of_four(&self.lines, point, self.cell(point).shapes, attacker)
    }

    /// The answers to the opponent's coming open four or four-three, if there is one.
    /// Neither side may have a five to make.
    #[inline]
    pub fn defences(&self) -> Option<Defences> {
        if self.has(!self.to_move, Threat::FourThree) { self.find_defences() } else { None }
    }

    fn find_defences(&self) -> Option<Defences> {
        let attacker = !self.to_move;
        let strong = self.points_with(attacker, Threat::FourThree);
        let with =
            |threat| strong.iter().copied().filter(move |&p| self.threat(p, attacker) == threat);
        let is_legal =
            |&p: &Point| !self.restricts(attacker) || is_surely_legal(self.shapes(p, attacker));
        let common = |all: PointSet, next| all & next;

        let open_fours = with(Threat::OpenFour).filter(is_legal);
        let stops = open_fours.map(|p| self.spoilers(p, attacker, Threat::OpenFour)).reduce(common);
        let (mut points, otherwise_lost_in) = stops.map(|stops| (stops, 4)).or_else(|| {
            let four_threes =
                with(Threat::FourThree).filter(|&p| self.four_three_wins(p, attacker));
            Some((four_threes.map(|p| self.four_three_stops(p, attacker)).reduce(common)?, 6))
        })?;
        points.extend(self.points_with(self.to_move, Threat::Four));
        Some(Defences { points, otherwise_lost_in })
    }

    fn four_three_stops(&self, point: Point, attacker: Colour) -> PointSet {
        let mut stops = self.spoilers(point, attacker, Threat::FourThree);
        for (direction, shape) in self.shapes(point, attacker).into_iter().enumerate() {
            // A seal can give the four another block, and a three can be left with only a foul.
            if (shape == Shape::Four && self.tables.seals)
                || (shape.is_open_three() && self.restricts(attacker))
            {
                stops.extend(self.free_along(point, direction));
            }
        }
        for block in self.blocks_of_four(point, attacker) {
            stops.extend(self.four_preparers(block, !attacker));
        }
        stops
    }

    /// The points where a stone of `colour` lets it make a new four on `point`.
    pub fn four_preparers(&self, point: Point, colour: Colour) -> impl Iterator<Item = Point> {
        let shapes = self.shapes(point, colour);
        let threes =
            (0..4).filter(move |&line| (Shape::Three..Shape::Four).contains(&shapes[line]));
        threes.flat_map(move |direction| {
            self.changers(point, direction, colour, move |pair| {
                Shape::of_pair(pair, colour) >= Shape::Four
            })
        })
    }

    /// The points where a defender's stone leaves `attacker` less than `threat` on `point`.
    pub fn spoilers(&self, point: Point, attacker: Colour, threat: Threat) -> PointSet {
        let mut spoilers = PointSet::default();
        spoilers.insert(point);
        let shapes = self.cells[point.index()].shapes;
        for (direction, shape) in self.shapes(point, attacker).into_iter().enumerate() {
            if shape >= Shape::OpenThree {
                spoilers.extend(self.changers(point, direction, !attacker, |pair| {
                    let threats = self.tables.join(shapes.with(direction, pair));
                    Threat::of_pair(threats, attacker) < threat
                }));
            }
        }
        spoilers
    }

    /// The free points on a line where a stone of `colour` gives `point` a `wanted` pair of shapes.
    #[inline]
    fn changers(
        &self,
        point: Point,
        direction: usize,
        colour: Colour,
        wanted: impl Fn(u8) -> bool,
    ) -> impl Iterator<Item = Point> {
        let line = self.lines.stretch(point, direction);
        let is_wanted = move |steps| wanted(self.tables.look_up(line.with(steps, colour)).0);
        line.free_steps_where(self.tables.reach, is_wanted)
            .map(move |steps| along(point, direction, steps))
    }
}

/// Whether Black may make these shapes in renju, wherever White adds stones meanwhile.
fn is_surely_legal(shapes: [Shape; 4]) -> bool {
    Threat::join(shapes, true) != Threat::Foul && open_threes(shapes) < 2
}

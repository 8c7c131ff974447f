//! The stones of a board without its patterns. A move costs next to nothing, but a point must be
//! looked up when it is wanted: right for playing out known moves, wrong for finding new ones.

use smallvec::SmallVec;

use super::{
    Board, Shape, Tables, Threat, along, forbidden::open_threes, lines::Lines, shape::Shapes,
};
use crate::game::{Colour, Point, Rule};

pub struct Sketch {
    tables: &'static Tables,
    rule: Rule,
    lines: Lines,
}

impl From<&Board> for Sketch {
    fn from(board: &Board) -> Self {
        Self { tables: board.tables, rule: board.rule, lines: board.lines.clone() }
    }
}

impl Sketch {
    /// Puts a stone on a free point, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        self.lines.toggle(point, colour);
    }

    /// Whether a stone of `colour` on a free point makes no four, not even a forbidden one.
    #[inline]
    pub fn is_harmless(&self, point: Point, colour: Colour) -> bool {
        Threat::of_pair(self.tables.join(self.shapes(point)), colour) < Threat::Foul
    }

    /// The replies that stop the four that `attacker` makes on a point: none, for an open four.
    /// `None` if it makes no four, if it is taken, or if it might be forbidden.
    #[inline]
    pub fn blocks_of_four(&self, point: Point, attacker: Colour) -> Option<SmallVec<[Point; 2]>> {
        let both = self.shapes(point);
        let threat = Threat::of_pair(self.tables.join(both), attacker);
        let shapes = both.of(attacker);
        let is_suspect = self.rule.restricts(attacker) && open_threes(shapes) >= 2;
        if threat < Threat::Four || is_suspect || !self.lines.stretch(point, 0).is_free(0) {
            return None;
        }
        if threat >= Threat::OpenFour {
            return Some(SmallVec::new());
        }
        let direction = shapes.iter().position(|&shape| shape == Shape::Four)?;
        let line = self.lines.stretch(point, direction);
        let stops = |&steps: &i32| {
            Shape::of_pair(self.tables.look_up(line.with(steps, !attacker)).0, attacker)
                < Shape::Four
        };
        let blocks = line.free_steps(self.tables.reach).filter(stops);
        Some(blocks.map(|steps| along(point, direction, steps)).collect())
    }

    #[inline]
    fn shapes(&self, point: Point) -> Shapes {
        self.tables.shapes_at(&self.lines, point)
    }
}

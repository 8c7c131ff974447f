//! The stones of a board without its patterns. A move costs next to nothing, but a point must be
//! looked up when it is wanted: right for playing out known moves, wrong for finding new ones.

use smallvec::SmallVec;

use super::{Board, Tables, Threat, forbidden::open_threes, lines::Lines, shape::Shapes};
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
        self.tables.threat(self.shapes(point), colour) < Threat::Foul
    }

    /// The replies that stop the four that `attacker` makes on a point: none, for an open four.
    /// `None` if it makes no four, if it is taken, or if it might be forbidden.
    #[inline]
    pub fn blocks_of_four(&self, point: Point, attacker: Colour) -> Option<SmallVec<[Point; 2]>> {
        let shapes = self.shapes(point);
        let threat = self.tables.threat(shapes, attacker);
        let is_suspect = self.rule.restricts(attacker) && open_threes(shapes.of(attacker)) >= 2;
        if threat < Threat::Four || is_suspect || !self.lines.stretch(point, 0).is_free(0) {
            return None;
        }
        if threat >= Threat::OpenFour {
            return Some(SmallVec::new());
        }
        Some(self.tables.blocks_of_four(&self.lines, point, shapes, attacker).collect())
    }

    #[inline]
    fn shapes(&self, point: Point) -> Shapes {
        self.tables.shapes_at(&self.lines, point)
    }
}

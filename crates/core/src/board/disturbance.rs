//! Where one more stone could change what a move does. Like the defences, these sets err on the
//! large side.

use super::{Board, PointSet, Shape, Threat, along, forbidden::open_threes};
use crate::game::{Colour, Colour::Black, Point};

impl Board {
    /// Adds the points where a defender's stone could change the four that the side to move makes
    /// on `point`: forbid it, weaken it, or give it another block. Its five's point may be missing.
    pub fn add_four_disturbers(&mut self, point: Point, zone: &mut PointSet) {
        let (attacker, shapes) = (self.to_move, self.shapes(point, self.to_move));
        zone.insert(point);
        if self.restricts(attacker) && open_threes(shapes) >= 2 {
            self.add_foul_disturbers(point, !attacker, zone);
        }
        if self.threat(point, attacker) == Threat::OpenFour {
            *zone = *zone | self.spoilers(point, attacker, Threat::OpenFour);
        } else if self.tables.seals {
            let fours = (0..4).filter(|&direction| shapes[direction] >= Shape::Four);
            zone.extend(fours.flat_map(|direction| self.free_along(point, direction)));
        }
    }

    /// Adds the points where a stone of `colour` could change whether `point` is forbidden to the
    /// side to move, which is Black.
    pub fn add_foul_disturbers(&mut self, point: Point, colour: Colour, zone: &mut PointSet) {
        let shapes = self.shapes(point, Black);
        let counts = |shape| shape == Shape::Foul || shape >= Shape::OpenThree;
        zone.insert(point);
        for (direction, old) in shapes.into_iter().enumerate() {
            let line = self.lines.stretch(point, direction);
            for steps in line.free_steps(self.tables.reach) {
                let new = Shape::of_pair(self.tables.look_up(line.with(steps, colour)).0, Black);
                if new != old && (counts(new) || counts(old)) {
                    zone.insert(along(point, direction, steps));
                }
            }
        }
        if open_threes(shapes) < 2
            || matches!(self.threat(point, Black), Threat::Foul | Threat::Five)
        {
            return;
        }
        // A three is real or not by whether the points that continue it are forbidden in turn.
        for direction in (0..4).filter(|&direction| shapes[direction].is_open_three()) {
            for (next, _) in self.straight_fours(point, direction).into_iter().flatten() {
                self.play(point);
                self.pass();
                self.add_foul_disturbers(next, colour, zone);
                self.undo();
                self.undo();
            }
        }
    }
}

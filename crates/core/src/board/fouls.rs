//! Black's forbidden points through a game, for those who need nothing else of a [`Board`](super::Board).

use super::{
    PointList, Shape, Tables, Threat, forbidden::open_threes, lines::Lines, shape::Shapes,
};
use crate::game::{Colour, Colour::Black, Point, Position};

/// Follows a game of renju at a fraction of a board's cost for each move, but cannot take one back.
#[derive(Clone)]
pub struct Fouls {
    tables: &'static Tables,
    lines: Lines,
    /// Every forbidden point is among these.
    suspects: PointList,
}

impl Fouls {
    /// `None` under a rule that forbids nothing.
    pub fn of(position: &Position) -> Option<Self> {
        let rule = Some(position.rule()).filter(|rule| rule.restricts(Black))?;
        let (tables, lines) = (Tables::of(rule), Lines::new(position));
        let is_suspect = |&point: &Point| is_suspect(tables, tables.shapes_at(&lines, point));
        let suspects = position.free_points().filter(is_suspect).collect();
        Some(Self { tables, lines, suspects })
    }

    /// Puts a stone on a free point.
    pub fn place(&mut self, stone: Point, colour: Colour) {
        let Self { tables, lines, suspects } = self;
        lines.toggle(stone, colour);
        suspects.retain(|&mut point| point != stone);
        // A white stone may make a suspect forbidden, but it makes no new suspect.
        for direction in (0..4).filter(|_| colour == Black) {
            let stretch = lines.stretch(stone, direction);
            for (point, around) in stretch.free_neighbours(stone, direction, tables.reach) {
                let shape = Shape::of_pair(tables.look_up(around).0, Black);
                if (shape == Shape::Foul || shape >= Shape::OpenThree)
                    && is_suspect(tables, tables.shapes_at(lines, point))
                    && !suspects.contains(&point)
                {
                    suspects.push(point);
                }
            }
        }
    }

    /// The points that Black may not play, in no order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let Self { tables, lines, suspects } = self;
        suspects.iter().copied().filter(|&point| {
            let shapes = tables.shapes_at(lines, point).of(Black);
            tables.is_foul(lines, point, shapes, &mut PointList::new())
        })
    }
}

fn is_suspect(tables: &Tables, shapes: Shapes) -> bool {
    let threat = tables.threat(shapes, Black);
    threat == Threat::Foul || (threat >= Threat::DoubleThree && open_threes(shapes.of(Black)) >= 2)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

    use super::*;
    use crate::game::{Rule, Stone};

    #[test]
    fn the_points_are_those_that_the_rulebook_forbids_after_every_stone() {
        let (mut rng, mut seen) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..200 {
            let mut position = Position::new(Rule::Renju, "9".parse().unwrap());
            let mut fouls = Fouls::of(&position).unwrap();
            let mut points: Vec<_> = position.free_points().collect();
            points.shuffle(&mut rng);
            for &point in &points[..50] {
                let colour = if rng.random_bool(0.65) { Black } else { !Black };
                if position.wins(point, colour) {
                    continue;
                }
                position.place(point, Stone::Live(colour)).unwrap();
                fouls.place(point, colour);
                let expected: Vec<_> =
                    position.free_points().filter(|&point| position.is_forbidden(point)).collect();
                for fouls in [&fouls, &Fouls::of(&position).unwrap()] {
                    let mut found: Vec<_> = fouls.points().collect();
                    found.sort_unstable();
                    assert_eq!(found, expected);
                }
                seen += expected.len();
            }
        }
        assert!(seen > 10_000, "only {seen} forbidden points were met");
    }
}

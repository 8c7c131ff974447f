//! When two moves count as one offer.

use crate::game::{Point, Position, Size, Symmetry};

/// Whether some turn or reflection maps the stones onto themselves and `one` onto `other`.
///
/// Only the shape counts, so the axis need not pass through the centre of the board.
pub fn are_symmetric(position: &Position, one: Point, other: Point) -> bool {
    let stones = position.moves();
    // Whatever maps the stones onto themselves leaves their mean in place. Measuring from there,
    // in units of one over their number, keeps to integers.
    let count = stones.len() as i32;
    let from_mean = |point: Point| {
        [Point::x, Point::y].map(|axis| {
            let sum: i32 = stones.iter().map(|&stone| i32::from(axis(stone))).sum();
            i32::from(axis(point)) * count - sum
        })
    };
    // A shape can take a quarter turn on an oblong board too.
    Symmetry::all(Size::default()).any(|symmetry| {
        let maps = |from, to| symmetry.apply_to_offset(from_mean(from)) == from_mean(to);
        let has_image = |&from: &Point| {
            stones.iter().any(|&to| maps(from, to) && position.stone(from) == position.stone(to))
        };
        maps(one, other) && stones.iter().all(has_image)
    })
}

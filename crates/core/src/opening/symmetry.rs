//! When two moves count as one offer.

use crate::game::{Point, Position};

/// Whether some turn or reflection maps the stones onto themselves and `one` onto `other`.
///
/// Only the shape counts, so the axis need not pass through the centre of the board.
pub(super) fn are_symmetric(position: &Position, one: Point, other: Point) -> bool {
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
    (0..8).any(|symmetry| {
        let maps = |from, to| transform(symmetry, from_mean(from)) == from_mean(to);
        let has_image = |&from: &Point| {
            stones.iter().any(|&to| maps(from, to) && position.stone(from) == position.stone(to))
        };
        maps(one, other) && stones.iter().all(has_image)
    })
}

/// One of the square's eight symmetries, by its three bits: mirror, flip, transpose.
fn transform(symmetry: u8, [x, y]: [i32; 2]) -> [i32; 2] {
    let x = if symmetry & 1 == 0 { x } else { -x };
    let y = if symmetry & 2 == 0 { y } else { -y };
    if symmetry & 4 == 0 { [x, y] } else { [y, x] }
}

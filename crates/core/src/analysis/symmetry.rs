use crate::game::{Colour, Point, Size};

/// A position's stones, as colour, column and row, in an order that does not depend on the game's.
pub(super) type Shape = Vec<(bool, u8, u8)>;

/// The same value for all positions that a rotation, a mirror or another move order makes equal.
pub(super) fn canonical(size: Size, moves: &[Point]) -> Shape {
    // A quarter turn maps only a square board onto itself.
    let symmetries = if size.width() == size.height() { 8 } else { 4 };
    let image = |symmetry: u8| {
        let stone = |(index, point): (usize, &Point)| {
            let x = if symmetry & 1 == 0 { point.x() } else { size.width() - 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { size.height() - 1 - point.y() };
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            (Colour::after(index) == Colour::Black, x, y)
        };
        let mut shape: Shape = moves.iter().enumerate().map(stone).collect();
        shape.sort_unstable();
        shape
    };
    (0..symmetries).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::parse_moves;

    #[test]
    fn single_stones_fall_into_the_known_number_of_classes() {
        for (size, classes) in [("15", 36), ("20", 55), ("19x15", 80)] {
            let size: Size = size.parse().unwrap();
            let shapes: HashSet<_> = size.points().map(|at| canonical(size, &[at])).collect();
            assert_eq!(shapes.len(), classes, "{size}");
        }
    }

    #[test]
    fn colours_count_and_move_order_does_not() {
        let shape = |moves| canonical(Size::default(), &parse_moves(moves).unwrap());
        assert_eq!(shape("h8h9j10"), shape("j10h9h8"));
        assert_ne!(shape("h8h9j10"), shape("h9h8j10"));
    }
}

//! The reasons behind the rules' answers, for a board that shows them.

pub use crate::game::renju::Foul;
use crate::game::{DIRECTIONS, Point, Position, Stone, renju};

/// Why the rule forbids this point to Black, if it does.
pub fn foul(position: &Position, point: Point) -> Option<Foul> {
    position.is_forbidden(point).then(|| renju::foul(position, point)).flatten()
}

/// The row that gives a position its [outcome](Position::outcome), from end to end.
pub fn winning_row(position: &Position) -> Option<Vec<Point>> {
    position.moves().iter().find_map(|&stone| {
        let Stone::Live(colour) = position.stone(stone)? else { return None };
        let wins = |&line: &_| position.rule().wins(position.run(stone, colour, line).0);
        let line = DIRECTIONS.into_iter().find(wins)?;
        let side = |sign: i8| {
            let points = (1..).map_while(move |steps| stone.step(line, sign * steps));
            points.take_while(|&point| position.stone(point) == Some(Stone::Live(colour)))
        };
        let mut row: Vec<_> = side(-1).chain([stone]).chain(side(1)).collect();
        row.sort_unstable();
        Some(row)
    })
}

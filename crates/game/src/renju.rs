//! Black's forbidden points, one function for each term in the rulebook.

use super::{Colour::Black, DIRECTIONS, Direction, Point, Position, Stone};

/// Why a point is forbidden. Of several reasons, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two open threes at once.
    DoubleThree,
}

/// Whether the free `point` makes an overline, a double four or a double three, and no five.
pub(super) fn is_forbidden(position: &Position, point: Point) -> bool {
    !position.wins(point, Black) && has_company(position, point) && foul(position, point).is_some()
}

/// Every foul takes four more black stones on the point's lines. This spares most points a copy.
fn has_company(position: &Position, point: Point) -> bool {
    let near =
        DIRECTIONS.iter().flat_map(|&line| (-4..=4).filter_map(move |n| point.step(line, n)));
    near.filter(|&other| position.stone(other) == Some(Stone::Live(Black))).count() >= 4
}

pub(super) fn foul(position: &Position, point: Point) -> Option<Foul> {
    let after = with_black(position, point);
    let overline = DIRECTIONS.iter().any(|&line| length(&after, point, line) > 5);
    let fours: usize = DIRECTIONS.iter().map(|&line| fours(&after, point, line)).sum();
    if overline {
        Some(Foul::Overline)
    } else if fours >= 2 {
        Some(Foul::DoubleFour)
    } else {
        is_double_three(&after, point).then_some(Foul::DoubleThree)
    }
}

fn is_double_three(position: &Position, stone: Point) -> bool {
    let mut threes = DIRECTIONS.map(|line| straight_four_points(position, stone, line)).to_vec();
    threes.retain(|points| !points.is_empty());
    // A three counts only if a legal move that makes no five turns it into a straight four.
    let extends = |&point: &Point| !position.wins(point, Black) && !is_forbidden(position, point);
    threes.len() >= 2 && threes.iter().filter(|points| points.iter().any(extends)).count() >= 2
}

/// Two fours can share a line, as in `X.XXX.X`, but a straight four is one.
fn fours(position: &Position, stone: Point, line: Direction) -> usize {
    let ways = ends_that_make(5, position, stone, line).count();
    if length(position, stone, line) == 4 { ways.min(1) } else { ways }
}

fn straight_four_points(position: &Position, stone: Point, line: Direction) -> Vec<Point> {
    ends_that_make(4, position, stone, line)
        .filter(|&end| ends_that_make(5, &with_black(position, end), stone, line).count() == 2)
        .collect()
}

/// The free ends of the run through `stone` that would bring it to exactly `len`.
fn ends_that_make(
    len: u8,
    position: &Position,
    stone: Point,
    line: Direction,
) -> impl Iterator<Item = Point> {
    let ends = position.run(stone, Black, line).1.into_iter().flatten();
    ends.filter(move |&end| position.is_free(end) && length(position, end, line) == len)
}

fn length(position: &Position, point: Point, line: Direction) -> u8 {
    position.run(point, Black, line).0.len
}

fn with_black(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.place(point, Stone::Live(Black)).expect("only free points are tried");
    after
}

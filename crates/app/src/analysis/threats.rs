//! The fours and open threes that the side to move must answer, by the bare rules.

use pentad_core::game::{Colour, DIRECTIONS, Direction, Point, Position, Stone};

/// Whether the opponent has a four, and this move alone stops it.
pub fn is_only_block(position: &Position, point: Point) -> bool {
    let us = position.to_move();
    let theirs = fives(position, !us);
    !theirs.is_empty()
        && blocks(position, &theirs).eq([point])
        && position.is_legal(point)
        && fives(position, us).is_empty()
}

/// The stones of a four that the move leaves standing, though another move would have stopped it.
pub fn unblocked_four(position: &Position, point: Point) -> Option<Vec<Point>> {
    let them = !position.to_move();
    let (theirs, after) = (fives(position, them), with(position, point, !them));
    let five =
        theirs.iter().copied().find(|&five| after.is_free(five) && after.wins(five, them))?;
    blocks(position, &theirs).find(|&block| position.is_legal(block))?;
    let wins = |&line: &Direction| after.rule().wins(after.run(five, them, line).0);
    Some(row(&after, five, them, DIRECTIONS.into_iter().find(wins)?))
}

/// The stones of an open three that the move leaves open, though another move would have closed
/// every one. While a four stands, threes do not count.
pub fn unblocked_three(position: &Position, point: Point) -> Option<Vec<Point>> {
    let us = position.to_move();
    let after = with(position, point, us);
    if Colour::BOTH.iter().any(|&side| !fives(&after, side).is_empty()) {
        return None;
    }
    let before: Vec<_> = open_threes(position, !us).collect();
    let three = open_threes(&after, !us).find(|three| before.contains(three))?;
    let closes_all = |block: Point| {
        position.is_legal(block) && open_threes(&with(position, block, us), !us).next().is_none()
    };
    let mut near = position.free_points().filter(|block| block.steps_to(three[1]) <= 5);
    near.any(closes_all).then_some(three)
}

/// The points on which a colour would win.
pub fn fives(position: &Position, colour: Colour) -> Vec<Point> {
    position.free_points().filter(|&point| position.wins(point, colour)).collect()
}

/// The points on which a stone of the side to move stops all these fives of the opponent's.
fn blocks(position: &Position, fives: &[Point]) -> impl Iterator<Item = Point> {
    stops(position, fives, !position.to_move())
}

fn stops(position: &Position, fives: &[Point], attacker: Colour) -> impl Iterator<Item = Point> {
    // In caro, a stone at the far end stops a five too.
    let ends = DIRECTIONS.iter().flat_map(|&line| position.run(fives[0], attacker, line).1);
    let points: Vec<_> = ends.flatten().chain([fives[0]]).collect();
    points.into_iter().filter(move |&point| {
        position.is_free(point) && {
            let after = with(position, point, !attacker);
            fives.iter().all(|&five| five == point || !after.wins(five, attacker))
        }
    })
}

/// Each row of three that a legal move turns into a straight four, which no one stone stops.
fn open_threes(position: &Position, colour: Colour) -> impl Iterator<Item = Vec<Point>> {
    let lines = position.free_points().flat_map(|point| DIRECTIONS.map(|line| (point, line)));
    lines.filter_map(move |(point, line)| {
        let (run, [Some(one), Some(other)]) = position.run(point, colour, line) else {
            return None;
        };
        if run.len != 4 || colour == Colour::Black && position.is_forbidden(point) {
            return None;
        }
        let (after, ends) = (with(position, point, colour), [one, other]);
        let wins =
            |&end: &Point| after.is_free(end) && after.rule().wins(after.run(end, colour, line).0);
        let is_open = ends.iter().all(wins) && stops(&after, &ends, colour).next().is_none();
        is_open.then(|| row(position, point, colour, line))
    })
}

/// The stones that a free point would join into one run, from left to right.
fn row(position: &Position, gap: Point, colour: Colour, line: Direction) -> Vec<Point> {
    let side = |sign: i8| {
        let points = (1..).map_while(move |steps| gap.step(line, sign * steps));
        points.take_while(|&point| position.stone(point) == Some(Stone::Live(colour)))
    };
    let mut row: Vec<_> = side(-1).chain(side(1)).collect();
    row.sort_unstable_by_key(|point| (point.x(), point.y()));
    row
}

fn with(position: &Position, point: Point, colour: Colour) -> Position {
    let mut after = position.clone();
    after.place(point, Stone::Live(colour)).expect("only free points are tried");
    after
}

//! The points of a board: which are legal, and their numbers as actions.

use pentad_core::{
    board::{Fouls, PointSet},
    game::{GameError, Point, Position, Size},
};
use pyo3::PyResult;

use crate::values::value_error;

/// The points that Black may not play.
pub fn forbidden(position: &Position) -> PointSet {
    Fouls::of(position).iter().flat_map(Fouls::points).collect()
}

/// Where the side to move may play in a game that is not over, row by row.
pub fn legal_points(position: &Position) -> Vec<Point> {
    if !position.rule().restricts(position.to_move()) {
        return position.free_points().collect();
    }
    let forbidden = forbidden(position);
    position.free_points().filter(|&point| !forbidden.contains(point)).collect()
}

pub fn on_board(point: Point, size: Size) -> PyResult<Point> {
    let off_board = || value_error(GameError::OffBoard(point, size));
    size.contains(point).then_some(point).ok_or_else(off_board)
}

/// A point's place in a flat array of the board.
#[inline]
pub fn action_of(point: Point, size: Size) -> usize {
    usize::from(point.y()) * usize::from(size.width()) + usize::from(point.x())
}

#[inline]
pub fn point_of(action: i64, size: Size) -> Option<Point> {
    let action = u16::try_from(action).ok().filter(|&it| usize::from(it) < size.area())?;
    let width = u16::from(size.width());
    Point::new((action % width) as u8, (action / width) as u8)
}

pub fn bad_action(action: impl std::fmt::Display, size: Size) -> String {
    format!("the action {action} is not from 0 to {}", size.area() - 1)
}

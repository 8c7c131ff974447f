//! The points of a board: which are legal, by the fast board, and their numbers as actions.

use pentad_core::{
    board::{Board, Threat},
    game::{Colour, GameError, Point, Position, Size},
};
use pyo3::PyResult;

use crate::values::value_error;

/// The points that Black may not play, row by row.
pub fn forbidden(board: &Board) -> impl Iterator<Item = Point> {
    let suspects = board.points_with(Colour::Black, Threat::DoubleThree);
    suspects.into_iter().filter(|&point| board.is_forbidden(point, Colour::Black))
}

/// Where the side to move may play in a game that is not over, row by row.
pub fn legal_points(position: &Position) -> Vec<Point> {
    if !position.rule().restricts(position.to_move()) {
        return position.free_points().collect();
    }
    let board = Board::from(position);
    let mut legal = board.free_points();
    forbidden(&board).for_each(|point| legal.remove(point));
    legal.iter().collect()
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

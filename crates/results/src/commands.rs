//! What a manager says to a brain.

use pentad_game::{Point, Position, Size, Stone};

/// `START 15` or `RECTSTART 19,15`.
pub fn start(size: Size) -> String {
    match (size.width(), size.height()) {
        (width, height) if width == height => format!("START {width}"),
        (width, height) => format!("RECTSTART {width},{height}"),
    }
}

/// `7,7` for h8.
pub fn point(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// A command such as `BOARD`, a line for each stone with its owner, and `DONE`.
pub fn owned_stones(command: &str, position: &Position) -> String {
    let is_own = |at| position.stone(at) == Some(Stone::Live(position.to_move()));
    block(command, position, |at| format!("{},{}", point(at), if is_own(at) { 1 } else { 2 }))
}

/// The same without the owners.
pub fn bare_stones(command: &str, position: &Position) -> String {
    block(command, position, point)
}

fn block(command: &str, position: &Position, line: impl Fn(Point) -> String) -> String {
    let lines: String = position.moves().iter().map(|&point| line(point) + "\n").collect();
    format!("{command}\n{lines}DONE")
}

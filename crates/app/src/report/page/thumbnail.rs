//! A board small enough for a page to hold hundreds.

use pentad_core::game::{Point, Size};

use super::each;

/// Each stone is a line of no length with round ends. Row 1 is at the bottom.
pub fn thumbnail(size: Size, moves: &[Point], marks_last: bool) -> String {
    let (width, height) = (size.width(), size.height());
    let dot = |point: &Point| format!("M{} {}h0", point.x() + 1, height - point.y());
    let [black, white] = [0, 1].map(|first| each(moves.iter().skip(first).step_by(2), dot));
    let last = each(moves.last().filter(|_| marks_last), dot);
    let grid = each(1..=width, |x| format!("M{x} 1V{height}"))
        + &each(1..=height, |y| format!("M1 {y}H{width}"));
    let layers = [("grid", grid), ("last", last), ("black", black), ("white", white)];
    let paths = each(layers.iter().filter(|(_, path)| !path.is_empty()), |(class, path)| {
        format!(r#"<path class="{class}" d="{path}"/>"#)
    });
    let (width, height) = (width + 1, height + 1);
    format!(r#"<svg class="board" viewBox="0 0 {width} {height}" aria-hidden="true">{paths}</svg>"#)
}

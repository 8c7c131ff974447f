//! `8,-3, 6,-4`: moves counted from the centre, one game a line, as in Gomocup's openings.

use super::{Reader, Record, RecordError, error::quote, pos, text};
use crate::game::{Point, Size};

pub(super) fn read(
    text: &str,
    reader: &Reader,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    text::content_lines(text).map(|(number, line)| {
        let blank = reader.blank();
        let moves = moves(line, blank.size).map_err(|cause| RecordError::at(number, cause))?;
        Record { moves, ..blank }.checked(|_| number)
    })
}

fn moves(line: &str, size: Size) -> Result<Vec<Point>, String> {
    let mut moves = Vec::new();
    if pos::is_empty_game(line) {
        return Ok(moves);
    }
    let mut numbers = numbers(line);
    while let Some(dx) = numbers.next() {
        let (dx, dy) = (dx?, numbers.next().ok_or("the last offset lacks its second number")??);
        moves.push(point(dx, dy, size).ok_or_else(|| {
            let (number, width, height) = (moves.len() + 1, size.width(), size.height());
            format!(
                "move {number}: {dx},{dy} is off the {width}x{height} board; is the size right?"
            )
        })?);
    }
    Ok(moves)
}

pub(super) fn starts_with_number(line: &str) -> bool {
    numbers(line).next().is_some_and(|first| first.is_ok())
}

fn numbers(line: &str) -> impl Iterator<Item = Result<i32, String>> {
    line.split(text::is_separator).filter(|word| !word.is_empty()).map(number)
}

fn number(word: &str) -> Result<i32, String> {
    // Word processors turn a minus into a typographer's sign or a dash.
    let parsed = word.replace(['\u{2212}', '\u{2013}'], "-").parse();
    parsed.map_err(|_| quote(word) + " is not an offset: write whole numbers, such as 2,-3")
}

fn point(dx: i32, dy: i32, size: Size) -> Option<Point> {
    let shift = |from: u8, by: i32| from.checked_add_signed(by.try_into().ok()?);
    let centre = size.centre();
    Point::new(shift(centre.x(), dx)?, shift(centre.y(), dy)?).filter(|&point| size.contains(point))
}

pub(super) fn write(record: &Record) -> String {
    if record.moves.is_empty() {
        return pos::write(record);
    }
    let centre = record.size.centre();
    let from = |centre: u8, to: u8| i16::from(to) - i16::from(centre);
    let offset = |to: &Point| format!("{},{}", from(centre.x(), to.x()), from(centre.y(), to.y()));
    record.moves.iter().map(offset).collect::<Vec<_>>().join(", ") + "\n"
}

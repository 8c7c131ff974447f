//! `8,-3, 6,-4`: moves counted from the centre, one game a line, as in Gomocup's openings.

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    lines::{self, Lines},
    typed,
};
use pentad_game::{Point, Rule, Size};

pub(super) fn read(lines: &mut Lines, reader: Reader) -> Result<Option<Tree>, RecordError> {
    let Some(line) = lines.find(|line| !is_title(&line.content()))? else { return Ok(None) };
    let blank = reader.blank(Rule::default(), Size::default());
    let moves = moves(&line.content(), blank.size).map_err(|cause| line.error(cause))?;
    Record { moves, ..blank }.checked(|_| line.number).map(Some)
}

/// Whether a line is more words than numbers, and so no damaged game.
fn is_title(line: &str) -> bool {
    let count = numbers(line).flatten().count();
    let starts_with_word = numbers(line).next().is_none_or(|first| first.is_err());
    let is_game = typed::is_empty_game(line) || typed::is_moves(line) || line.contains('#');
    let is_figures = !line.contains(char::is_alphabetic) && numbers(line).count() > 1;
    starts_with_word && count <= 2 && !is_game && !is_figures
}

fn moves(line: &str, size: Size) -> Result<Vec<Point>, String> {
    let mut moves = Vec::new();
    if typed::is_empty_game(line) {
        return Ok(moves);
    }
    let mut numbers = numbers(line);
    while let Some(dx) = numbers.next() {
        let (dx, dy) = (dx?, numbers.next().ok_or("the last offset lacks its second number")??);
        moves.push(point(dx, dy, size).ok_or_else(|| {
            let (number, width, height) = (moves.len() + 1, size.width(), size.height());
            let advice = "offsets count from the centre; is the size right?";
            format!("move {number}: {dx},{dy} is off the {width}x{height} board: {advice}")
        })?);
    }
    Ok(moves)
}

pub(super) fn starts_with_pair(line: &str) -> bool {
    numbers(&lines::plain(lines::without_comment(line))).take(2).flatten().count() == 2
}

fn numbers(line: &str) -> impl Iterator<Item = Result<i32, String>> {
    let advice = " is not an offset: write whole numbers, such as 2,-3";
    let words = line.split(['(', ')', '[', ']']).flat_map(lines::fields);
    words.map(move |word| word.parse().map_err(|_| quote(word) + advice))
}

fn point(dx: i32, dy: i32, size: Size) -> Option<Point> {
    let shift = |from: u8, by: i32| from.checked_add_signed(by.try_into().ok()?);
    let centre = size.centre();
    Point::new(shift(centre.x(), dx)?, shift(centre.y(), dy)?).filter(|&point| size.contains(point))
}

pub(super) fn write(record: &Record) -> String {
    if record.moves.is_empty() {
        return typed::write(record);
    }
    let centre = record.size.centre();
    let from = |centre: u8, to: u8| i16::from(to) - i16::from(centre);
    let offset = |to: &Point| format!("{},{}", from(centre.x(), to.x()), from(centre.y(), to.y()));
    record.moves.iter().map(offset).collect::<Vec<_>>().join(", ") + "\n"
}

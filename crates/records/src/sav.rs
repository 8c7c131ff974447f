//! Yixin-Board's saved game: lines for the height, the width and the number of moves, then
//! `row column` for each move, from 0 at the top left.

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    lines::{self, Line, Lines},
};
use pentad_game::{Move, Point, Rule, Size};

pub(super) fn is_count(line: &str) -> bool {
    matches!(numbers(&lines::plain(lines::without_comment(line))).as_deref(), Some([0..=999]))
}

/// Nothing marks where a game starts, so there is no reading on after a fault.
pub(super) fn read(lines: &mut Lines, reader: Reader) -> Result<Option<Tree>, RecordError> {
    let is_numbers =
        |line: &Line| numbers(&line.content()).is_some_and(|it| it.iter().all(|&n| n < 1000));
    let Some(first) = lines.find(is_numbers)? else { return Ok(None) };
    game(first, lines, reader).map(Some).map_err(RecordError::fatal)
}

fn game(first: Line, lines: &mut Lines, reader: Reader) -> Result<Tree, RecordError> {
    let start = first.number;
    lines.put_back(first);
    let mut next = || {
        let cause = "this game has fewer moves than its third line says";
        lines.take()?.ok_or_else(|| RecordError::at(start, cause))
    };
    let [height] =
        exactly(&next()?, "a board's height; does the game above have more moves than it says?")?;
    let [width] = exactly(&next()?, "a board's width")?;
    let [count] = exactly(&next()?, "a number of moves")?;
    let size: Size =
        format!("{width}x{height}").parse().map_err(|error| RecordError::at(start, error))?;
    let (mut record, mut numbers) = (reader.blank(Rule::default(), size), Vec::new());
    for _ in 0..count {
        let line = next()?;
        let [row, column] = exactly(&line, "a move: write its row and column, such as 7 7")?;
        let point = || {
            let y = size.height().checked_sub(u8::try_from(row).ok()?)?.checked_sub(1)?;
            Point::new(column.try_into().ok()?, y)
        };
        let off_board = || line.error(format!("{row} {column} is off the {width}x{height} board"));
        record.push(match [row, column] {
            [-1, -1] => Move::Pass,
            _ => Move::Play(point().ok_or_else(off_board)?),
        });
        numbers.push(line.number);
    }
    record.checked(|index| numbers.get(index).copied().unwrap_or(start))
}

fn numbers(line: &str) -> Option<Vec<i16>> {
    lines::fields(line).map(|field| field.parse().ok()).collect()
}

fn exactly<const N: usize>(line: &Line, what: &str) -> Result<[i16; N], RecordError> {
    let numbers = numbers(&line.content()).and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| line.error(format!("{} is not {what}", quote(&line.text))))
}

pub(super) fn write(record: &Record) -> String {
    let (height, width) = (record.size.height(), record.size.width());
    let line = |point: &Point| format!("{} {}\n", height - 1 - point.y(), point.x());
    let moves: String = record.moves.iter().map(line).collect();
    format!("{height}\n{width}\n{}\n{moves}", record.moves.len())
}

//! `h8i9`, one game a line.

use super::{Reader, Record, RecordError, text};
use crate::game::{GameError, Point, format_moves, parse_moves};

/// Stands for a game without moves, which as a blank line would be skipped.
const EMPTY: &str = "empty";

pub(super) fn is_empty_game(line: &str) -> bool {
    line.eq_ignore_ascii_case(EMPTY)
}

pub(super) fn read(
    text: &str,
    reader: &Reader,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    text::content_lines(text).map(|(number, line)| {
        let moves = moves(line).map_err(|error| RecordError::at(number, error))?;
        Record { moves, ..reader.blank() }.checked(|_| number)
    })
}

fn moves(line: &str) -> Result<Vec<Point>, GameError> {
    let mut moves = Vec::new();
    if !is_empty_game(line) {
        for word in line.split(|c| text::is_separator(c) || c == '-') {
            moves.extend(parse_moves(without_number(word))?);
        }
    }
    Ok(moves)
}

/// `h8` from `1.h8`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix('.').filter(|_| rest != word).unwrap_or(word)
}

pub(super) fn write(record: &Record) -> String {
    if record.moves.is_empty() { format!("{EMPTY}\n") } else { format_moves(&record.moves) + "\n" }
}

//! Piskvork's other format, from Gomotur: Black's name, White's, a line `x,y,milliseconds` from 0 for
//! each move, and a status. It states no size, and Piskvork opens it on 20x20.

use super::{
    Reader, RecordError, Tree,
    error::quote,
    lines::{self, Line, Lines},
    psq,
};
use pentad_game::{Point, Rule, Size};

const SIDE: u8 = 20;

/// Whether these lines start a game. Offsets come in pairs, so no line of theirs has three numbers.
pub(super) fn is_start(lines: &[&str], file_name: &str) -> bool {
    let numbers = |line: &str| {
        let line = lines::plain(lines::without_comment(line));
        let count =
            lines::fields(&line).try_fold(0, |count, it| it.parse::<u32>().map(|_| count + 1));
        count.unwrap_or(0)
    };
    // A table's header or the protocol's `BOARD` also stands above three numbers.
    let is_name = |line: &str| {
        let cells = line.split([',', ';', '\t', '|']).filter(|cell| !cell.trim().is_empty());
        numbers(line) < 2 && cells.count() < 3 && !line.to_ascii_lowercase().ends_with("board")
    };
    match *lines {
        [_, _, first, ..] if file_name.ends_with(".rec") => matches!(numbers(first), 2 | 3),
        [black, white, first, ..] => is_name(black) && is_name(white) && numbers(first) == 3,
        _ => false,
    }
}

pub(super) fn read(lines: &mut Lines, reader: Reader) -> Result<Option<Tree>, RecordError> {
    let mut names = Vec::new();
    while let Some(line) = lines.take_if(|line| !psq::is_move(line))? {
        names.push(line);
        if names.len() > 2 {
            lines.pass_over(&names.remove(0));
        }
    }
    let mut moves = Vec::new();
    while let Some(line) = lines.take_if(psq::is_move)? {
        // No board holds this many moves, so the lines kept are enough to find a fault.
        moves.extend((moves.len() <= Point::COUNT).then_some(line));
    }
    let Some(first) = moves.first() else {
        names.iter().for_each(|line| lines.pass_over(line));
        return Ok(None);
    };
    lines.has_begun = true;
    lines.take_if(psq::is_status)?;
    let [black, white] = &names[..] else {
        let line: &Line = names.first().unwrap_or(first);
        let cause = " is neither a move nor the first of a game's two names";
        return Err(line.error(quote(&line.text) + cause));
    };
    let size = Size::new(SIDE, SIDE).map_err(RecordError::new)?;
    let mut record = reader.blank(Rule::default(), size);
    (record.black, record.white) = (psq::read_name(&black.text), psq::read_name(&white.text));
    record.moves = moves.iter().map(|line| psq::parse_move(line, 0)).collect::<Result<_, _>>()?;
    record.rule = reader.rule.unwrap_or_else(|| psq::rule_shown(&record));
    record.checked(|index| moves.get(index).unwrap_or(first).number).map(Some)
}

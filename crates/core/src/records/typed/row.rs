//! One line of moves as people type them.

use crate::game::{GameError, Move};
use crate::records::{
    error::quote,
    lines::{is_separator, plain, without_comment},
};

/// Stands for a game without moves, which as a blank line would be skipped.
pub(super) const EMPTY: &str = "empty";

#[derive(Default)]
pub(in crate::records) struct Row {
    pub moves: Vec<Move>,
    /// Each move number, with how many of the line's moves stand before it.
    pub numbers: Vec<(usize, usize)>,
    /// Whether nothing can follow in the same game, as after a result.
    pub is_closed: bool,
}

pub(in crate::records) fn is_empty_game(line: &str) -> bool {
    line.trim_matches(is_separator).eq_ignore_ascii_case(EMPTY)
}

/// Whether a line is moves and nothing else.
pub(in crate::records) fn is_moves(line: &str) -> bool {
    link(line).is_some()
        || parse(&plain(without_comment(line))).is_ok_and(|row| !row.moves.is_empty())
}

/// The moves in a link such as `https://www.gomocalc.com/#/h8i9`.
pub(super) fn link(line: &str) -> Option<&str> {
    let (before, route) = line.split_once("#/")?;
    let site = before.rsplit(char::is_whitespace).next()?.to_ascii_lowercase();
    let moves = route.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let is_comment = before.contains('#');
    (!is_comment && (site.contains("gomocalc") || site.contains("gomoku-calculator")))
        .then_some(if moves.is_empty() { EMPTY } else { moves })
}

/// How many points a text seems to name: a lone letter, then a digit.
pub(in crate::records) fn mentions(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes[at].is_ascii_alphabetic();
    let is_point = |&at: &usize| {
        bytes[at].is_ascii_digit() && is_letter(at - 1) && (at < 2 || !is_letter(at - 2))
    };
    (1..bytes.len()).filter(is_point).count()
}

/// Whether a line that does not parse is words, rather than moves with a slip among them.
pub(in crate::records) fn is_title(line: &str) -> bool {
    let first = words(line).find(|word| word.parse::<u64>().is_err()).unwrap_or_default();
    let starts_with_point =
        matches!(first.as_bytes(), [a, b'0'..=b'9', ..] if a.is_ascii_alphabetic());
    !starts_with_point
        && mentions(line) < 2
        && !line.contains('#')
        && !is_foreign(line)
        && labelled(line).is_none_or(|(label, _)| !names_side(label))
}

/// Reads a line that has no comment and only [`plain`] punctuation.
pub(in crate::records) fn parse(line: &str) -> Result<Row, String> {
    if is_empty_game(line) {
        return Ok(Row { is_closed: true, ..Row::default() });
    }
    if is_foreign(line) {
        return Err(quote(line) + " is in a format that Pentad does not read");
    }
    unlabelled(line).or_else(|cause| match labelled(line) {
        Some((label, _)) if names_side(label) => {
            Err(quote(line) + " lists one side's stones: give a setup, a diagram or the moves")
        }
        Some((_, row)) if row.moves.len() > 1 => Ok(row),
        _ => Err(cause),
    })
}

/// JSON, and the records of China's computer games championship.
fn is_foreign(line: &str) -> bool {
    line.strip_prefix('{')
        .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['"', '[']))
}

/// The two parts of `Game 3: h8 i9`.
fn labelled(line: &str) -> Option<(&str, Row)> {
    let (label, moves) = line.split_once(':').filter(|(label, _)| mentions(label) == 0)?;
    Some((label, unlabelled(moves).ok().filter(|row| !row.moves.is_empty())?))
}

fn names_side(label: &str) -> bool {
    const SIDES: [&str; 6] = ["black", "white", "b", "w", "x", "o"];
    let is_side = |word: &str| SIDES.iter().any(|side| word.eq_ignore_ascii_case(side));
    words(label).any(is_side) || label.contains(['黑', '黒', '白'])
}

fn unlabelled(line: &str) -> Result<Row, String> {
    let moves = without_result(without_result(line));
    let mut row = Row { is_closed: moves.len() < trim_end(line).len(), ..Row::default() };
    let (mut depth, mut depths) = (0_usize, Vec::new());
    for part in moves.split_inclusive(['(', '[', '{', ')', ']', '}']) {
        let before = row.moves.len();
        words(part).try_for_each(|word| row.take(word))?;
        depths.extend((row.moves.len() > before).then_some(depth));
        depth = if part.ends_with(['(', '[', '{']) { depth + 1 } else { depth.saturating_sub(1) };
    }
    if depths.iter().any(|&depth| depth != depths[0]) {
        return Err("the moves in brackets could be a variation: remove them, or use SGF".into());
    }
    Ok(row)
}

impl Row {
    fn take(&mut self, word: &str) -> Result<(), String> {
        let moves = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = word[..word.len() - moves.len()].parse() {
            self.numbers.push((number, self.moves.len()));
        } else if moves != word {
            return Err(quote(word) + " is not a move number");
        }
        let moves = Move::parse_line(moves.trim_end_matches(['!', '?']));
        self.moves.extend(moves.map_err(|_| not_a_point(word))?);
        Ok(())
    }
}

fn not_a_point(word: &str) -> String {
    let is_chess = match word.trim_end_matches(['+', '#']).as_bytes() {
        [b'K' | b'Q' | b'R' | b'B' | b'N', .., b'a'..=b'h', b'1'..=b'8'] => word.len() < 6,
        bytes => matches!(bytes, [b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8']),
    };
    match is_chess {
        true => quote(word) + " is not a point: this looks like a game of chess",
        false => GameError::BadPoint(word.chars().take(32).collect()).to_string(),
    }
}

fn is_gap(c: char) -> bool {
    is_separator(c) || "-_.:/()[]{}<>'`".contains(c)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|word| !word.is_empty())
}

fn trim_end(line: &str) -> &str {
    line.trim_end_matches(is_gap)
}

fn without_result(line: &str) -> &str {
    const RESULTS: &str = "1-0|0-1|1:0|0:1|1 - 0|0 - 1|2-0|0-2|1-1|1/2-1/2|1/2|½-½|½|0.5-0.5|0,5-0,5|*|=|\
        b+|w+|b+r|w+r|b+t|w+t|b+resign|w+resign|black wins|white wins|black won|white won|\
        black win|white win|black resigns|white resigns|resigns|resign|drawn|draw|黑胜|白胜|和棋";
    let line = trim_end(line);
    let before = |result: &str| {
        let (before, end) = line.split_at_checked(line.len().checked_sub(result.len())?)?;
        let stands_alone = !result.is_ascii() || !before.ends_with(char::is_alphanumeric);
        (end.eq_ignore_ascii_case(result) && stands_alone).then_some(before)
    };
    // Nearly every line ends in a point, and is spared the search.
    let last_word = line.trim_end_matches(|c: char| c.is_ascii_digit());
    if last_word != line && last_word.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return line;
    }
    trim_end(RESULTS.split('|').find_map(before).unwrap_or(line))
}

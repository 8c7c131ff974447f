//! One line of moves as people type them.

use super::result::split_result;
use crate::{
    Details,
    error::quote,
    lines::{is_separator, plain, without_comment},
};
use pentad_game::{Colour, GameError, Move, Outcome, Size};

/// Stands for a game without moves, which as a blank line would be skipped.
pub(super) const EMPTY: &str = "empty";

#[derive(Default)]
pub(crate) struct Row {
    pub moves: Vec<Move>,
    /// Each move number, with how many of the line's moves stand before it.
    pub numbers: Vec<(usize, usize)>,
    /// Who makes each move, where the line says so, as in `1. Black h8`.
    pub sides: Vec<Colour>,
    /// Whether nothing can follow in the same game, as after a result.
    pub is_closed: bool,
    pub outcome: Option<Outcome>,
    /// What the other cells of a table's row say.
    pub about: Option<(Details, Vec<String>)>,
}

pub(crate) fn is_empty_game(line: &str) -> bool {
    line.trim_matches(is_separator).eq_ignore_ascii_case(EMPTY)
}

/// Whether a line is moves and nothing else.
pub(crate) fn is_moves(line: &str) -> bool {
    link(line).is_some()
        || parse(&plain(without_comment(line))).is_ok_and(|row| !row.moves.is_empty())
}

/// The moves in a link such as `https://www.gomocalc.com/#/h8i9`.
pub(super) fn link(line: &str) -> Option<&str> {
    let (before, route) = line.split_once("#/")?;
    let site = before.rsplit(char::is_whitespace).next()?.to_ascii_lowercase();
    if before.contains('#') || !(site.contains("gomocalc") || site.contains("gomoku-calculator")) {
        return None;
    }
    let ends_link = |c: char| !c.is_ascii_alphanumeric() && !",-_%+/".contains(c);
    let mut links = route.split("#/").filter_map(|link| link.split(ends_link).next());
    let moves = links.next()?;
    // Where other moves would go unread, all the rest is handed on, to be refused.
    let has_more = links.any(|other| other != moves) || moves.is_empty() && mentions(route) > 1;
    Some(match moves {
        _ if has_more => route,
        "" => EMPTY,
        _ => moves,
    })
}

/// How many points a text seems to name: a lone letter, then a digit. A Russian keyboard has
/// letters that only look like ours.
pub(crate) fn mentions(text: &str) -> usize {
    let is_letter = |c: char| c.is_ascii_alphabetic() || matches!(c, 'А'..='я');
    let is_point = |&(at, _): &(usize, &str)| {
        text[..at].strip_suffix(is_letter).is_some_and(|before| !before.ends_with(is_letter))
    };
    text.match_indices(|c: char| c.is_ascii_digit()).filter(is_point).count()
}

/// Whether a word is one of renju's 26 openings, `D1` to `I13`, whose names look like points.
fn is_opening(word: &str) -> bool {
    word.strip_prefix(['D', 'I']).is_some_and(|number| matches!(number.parse::<u8>(), Ok(1..=13)))
}

/// Whether a line that does not parse is words, rather than moves with a slip among them.
pub(crate) fn is_title(line: &str) -> bool {
    let first = words(line).find(|word| word.parse::<u64>().is_err()).unwrap_or_default();
    let starts_with_point =
        matches!(first.as_bytes(), [a, b'0'..=b'9', ..] if a.is_ascii_alphabetic());
    let is_prose = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let names_opening = is_opening(first) && words(line).last().is_some_and(is_prose);
    (!starts_with_point || names_opening)
        && mentions(line) < 2
        && !line.contains('#')
        && !is_foreign(line)
        && labelled(line).is_none_or(|(label, _)| !names_side(label))
}

/// Reads a line that has no comment and only [`plain`] punctuation.
pub(crate) fn parse(line: &str) -> Result<Row, String> {
    if is_empty_game(line) {
        return Ok(Row { is_closed: true, ..Row::default() });
    }
    if is_foreign(line) {
        return Err(quote(line) + " is in a format that Pentad does not read");
    }
    let opening = line.split_once(':').filter(|(name, _)| is_opening(name.trim()));
    let is_from_centre = |row: &Row| row.moves.first() == Some(&Size::default().centre().into());
    if let Some(row) = opening.and_then(|(_, moves)| unlabelled(moves).ok()).filter(is_from_centre)
    {
        return Ok(row);
    }
    unlabelled(line).or_else(|cause| match labelled(line) {
        Some((label, _)) if names_side(label) => {
            Err(quote(line) + " lists one side's stones: give a setup, a diagram or the moves")
        }
        Some((_, row)) if row.moves.len() > 1 => Ok(row),
        _ => Err(cause),
    })
}

/// JSON that is no puzzle collection.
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
    let (moves, outcome) = split_result(line);
    let mut row = Row { is_closed: moves.len() < trim_end(line).len(), outcome, ..Row::default() };
    let (mut depth, mut depths) = (0_usize, Vec::new());
    for part in moves.split_inclusive(['(', '[', '{', ')', ']', '}']) {
        let before = row.moves.len();
        for stretch in part.split_inclusive("...") {
            words(stretch).try_for_each(|word| row.take(word))?;
            // `3... h8` is the second move of the third pair.
            let open = row.numbers.last_mut().filter(|(_, before)| *before == row.moves.len());
            if let Some((number, _)) = open.filter(|_| stretch.ends_with("...")) {
                *number = number.saturating_mul(2);
            }
        }
        depths.extend((row.moves.len() > before).then_some(depth));
        depth = if part.ends_with(['(', '[', '{']) { depth + 1 } else { depth.saturating_sub(1) };
    }
    if !row.sides.is_empty() && (row.numbers.is_empty() || row.sides.len() != row.moves.len()) {
        return Err("sides are named: give every move its number and side, or give no sides".into());
    }
    if depths.iter().any(|&depth| depth != depths[0]) {
        return Err("the moves in brackets could be a variation: remove them, or use SGF".into());
    }
    Ok(row)
}

impl Row {
    fn take(&mut self, word: &str) -> Result<(), String> {
        let (side, word) = split_side(word);
        self.sides.extend(side);
        let moves = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if moves != word && !moves.is_empty() && word.parse::<Size>().is_ok() {
            return Err(quote(word) + " is a board's size, not a move");
        }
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

/// The side that a word names or, as in `黑1`, starts with, and the rest of the word.
fn split_side(word: &str) -> (Option<Colour>, &str) {
    let names = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    match (word.strip_prefix(['黑', '黒']), word.strip_prefix('白')) {
        (Some(rest), _) => (Some(Colour::Black), rest),
        (_, Some(rest)) => (Some(Colour::White), rest),
        _ if names(["black", "b"]) => (Some(Colour::Black), ""),
        _ if names(["white", "w"]) => (Some(Colour::White), ""),
        _ => (None, word),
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
    is_separator(c) || "-_.:/()[]{}<>'`~·•・".contains(c)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn trim_end(line: &str) -> &str {
    line.trim_end_matches(is_gap)
}

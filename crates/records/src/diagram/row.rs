//! One row of a drawn board, such as ` 8  .  X1 (O2) .  8`.

use std::borrow::Cow;

use crate::lines::{is_separator, plain, without_comment};
use pentad_game::{Colour, Size};

/// What boards are drawn with where no stone is. `*` is a point forbidden to Black.
const EMPTY: &str = ".·•∙⋅・+➕十-_*┼├┤┬┴┌┐└┘╋┠┨┯┷┏┓┗┛";
/// What `solve` puts on free points: a solution, a move that is not settled, and a four that delays.
const VERDICTS: &str = "!?4";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// A stone, and its move number if it has one.
    Stone(Colour, Option<usize>),
    /// `×`: a point forbidden to Black, or Black's stone on a board that has no other.
    Cross,
    Unknown(char),
}

pub(super) struct Row {
    pub label: Option<usize>,
    /// Whether a dot touches the label, as in `15. `, and so may be no point.
    pub has_dotted_label: bool,
    pub cells: Vec<Cell>,
}

/// A line without what mail and Go forums put before it.
fn unquoted(line: &str) -> Cow<'_, str> {
    plain(without_comment(line).trim_start_matches(['>', '$', ' ']))
}

/// Whether a line has a row's free points, whatever else it has.
pub(super) fn has_free_points(line: &str) -> bool {
    let is_free = |word: &&str| matches!(*word, "." | "·" | "+");
    line.split(is_separator).filter(is_free).count() > 3
        || line.contains("...") && line.chars().all(|c| c == '.' || c.is_ascii_digit())
}

impl Row {
    /// The row in a line that is mostly points and stones.
    pub fn parse(line: &str) -> Option<Self> {
        let line = unquoted(line);
        let is_border = ["--", "+-", "****"].iter().any(|stretch| line.contains(stretch));
        if is_border && !line.contains(['X', 'O', 'x', 'o']) {
            return None;
        }
        let is_gap = |c: char| is_separator(c) || "()[]:│║─━\u{fe0f}".contains(c);
        let (left, rest) = split_number(line.trim_start_matches(is_gap));
        let has_dotted_label = left.is_some() && rest.starts_with('.');
        // A number straight after a stone is the stone's.
        let rest = rest.trim_end_matches(is_gap);
        let before_right = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_numbered = before_right.ends_with(|c| stone(c).is_some());
        let right = split_number(&rest[before_right.len()..]).0.filter(|_| !is_numbered);
        let mut rest = if right.is_some() { before_right } else { rest };
        // A row between two equal labels is surely one, whatever marks it has.
        let is_framed = left.is_some() && left == right;
        let mut cells = Vec::new();
        while let Some(c) = rest.chars().next().filter(|_| cells.len() < 100) {
            rest = &rest[c.len_utf8()..];
            if let Some(colour) = stone(c) {
                let number;
                (number, rest) = split_number(rest);
                cells.push(Cell::Stone(colour, number));
            } else if c == '×' {
                cells.push(Cell::Cross);
            } else if !is_gap(c) {
                let is_free = EMPTY.contains(c) || is_framed && VERDICTS.contains(c);
                cells.push(if is_free { Cell::Empty } else { Cell::Unknown(c) });
            }
        }
        let count = |is_such: fn(&Cell) -> bool| cells.iter().filter(|cell| is_such(cell)).count();
        let unknown = count(|cell| matches!(cell, Cell::Unknown(_)));
        // `o1 o2 x3 x4 o5` is a game on a large board.
        let is_moves =
            count(|cell| matches!(cell, Cell::Stone(_, Some(_)))) == cells.len() && left.is_none();
        let is_sparse = 2 * unknown < cells.len() || is_framed && cells.contains(&Cell::Empty);
        let is_row = cells.len() >= usize::from(Size::MIN_SIDE) - 1 && is_sparse;
        let has_points = !line.contains(|c: char| c.is_ascii_digit()) || !has_other_moves(&cells);
        (is_row && has_points && !is_moves).then_some(Self {
            label: left.or(right),
            has_dotted_label,
            cells,
        })
    }
}

/// Digits stand only beside a row or on a stone. Any others belong to moves or offsets.
fn has_other_moves(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| matches!(cell, Cell::Unknown('1'..='9')))
}

fn stone(c: char) -> Option<Colour> {
    match c {
        'X' | 'x' | '●' | '⚫' | '❌' | '✕' | '@' => Some(Colour::Black),
        'O' | 'o' | '○' | '◯' | '〇' | '⚪' | '⭕' => Some(Colour::White),
        _ => None,
    }
}

fn split_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

/// The first column, from 0, if this line is the letters above or below a board.
pub(super) fn first_column(line: &str) -> Option<u8> {
    let line = unquoted(line).to_ascii_lowercase();
    let letters: Vec<_> = line.chars().filter(|&c| !is_separator(c)).collect();
    // Go boards have no column i.
    let follows = |&a: &char, &b: &char| u32::from(a) + 1 == u32::from(b) || (a, b) == ('h', 'j');
    let is_run = letters.iter().all(char::is_ascii_lowercase) && letters.is_sorted_by(follows);
    (is_run && letters.len() >= usize::from(Size::MIN_SIDE) - 1).then(|| letters[0] as u8 - b'a')
}

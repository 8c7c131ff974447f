//! What stands between the brackets: points, rules and results.

use std::borrow::Cow;

use super::syntax::LONGEST_NAME;
use crate::{Mark, error::quote};
use pentad_game::{Colour, Outcome, Point, Rule, Size, Stone, Symmetry};

pub(super) const STONES: [(&str, Option<Stone>); 4] = [
    ("AB", Some(Stone::Live(Colour::Black))),
    ("AW", Some(Stone::Live(Colour::White))),
    ("AE", None),
    ("DEAD", Some(Stone::Dead)),
];

pub(super) const MARKS: [(&str, Mark); 6] = [
    ("MA", Mark::Cross),
    ("TR", Mark::Triangle),
    ("CR", Mark::Circle),
    ("SQ", Mark::Square),
    ("OFFER", Mark::Offered),
    // The renju sites' name, which is only read: FF[4] allows no digit.
    ("5A", Mark::Offered),
];

/// What a property's name stands for in one of the tables above.
pub(super) fn meaning<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// The name for something in one of the tables above.
pub(super) fn name_of<T: PartialEq>(table: &[(&'static str, T)], meant: &T) -> &'static str {
    table.iter().find(|entry| entry.1 == *meant).expect("the table is complete").0
}

/// Whether this is the name of a property that changes neither the stones nor the turn.
pub(crate) fn is_plain_property(name: &str) -> bool {
    let is_name = (1..=LONGEST_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    is_name && !matches!(name, "B" | "W" | "PL") && meaning(&STONES, name).is_none()
}

/// How two letters name a point.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The board that the file has in mind.
    pub size: Size,
    pub counts_from_top: bool,
}

impl Frame {
    pub fn standard(size: Size) -> Self {
        Self { size, counts_from_top: true }
    }

    pub fn is_pass(self, value: &str) -> bool {
        let has_tt = self.size.width() > 19 && self.size.height() > 19;
        value.is_empty()
            || value.eq_ignore_ascii_case("pass")
            || value.eq_ignore_ascii_case("tt") && !has_tt
    }

    pub fn point(self, value: &str) -> Result<Point, String> {
        let [x, row] = indices(value)
            .ok_or_else(|| quote(value) + " is not a point: SGF writes two letters, such as hh")?;
        let y =
            if self.counts_from_top { self.size.height().checked_sub(row + 1) } else { Some(row) };
        y.and_then(|y| Point::new(x, y)).ok_or_else(|| {
            let (width, height) = (self.size.width(), self.size.height());
            format!("{} is off the {width}x{height} board; is the size right?", quote(value))
        })
    }

    /// A point, or a rectangle such as `aa:cc`.
    pub fn points(self, value: &str) -> Result<Vec<Point>, String> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (self.point(from)?, self.point(to)?);
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let row = |y| span(from.x(), to.x()).filter_map(move |x| Point::new(x, y));
        Ok(span(from.y(), to.y()).flat_map(row).collect())
    }
}

/// The column and the row, from 0, that two letters name.
pub(super) fn indices(value: &str) -> Option<[u8; 2]> {
    let letters: [u8; 2] = value.as_bytes().try_into().ok()?;
    letters
        .iter()
        .all(u8::is_ascii_alphabetic)
        .then(|| letters.map(|it| it.to_ascii_lowercase() - b'a'))
}

pub(super) fn letters(point: Point, size: Size) -> String {
    let row = size.height().saturating_sub(point.y() + 1);
    [point.x(), row].iter().map(|index| char::from(b'a' + index)).collect()
}

/// The value of a property that is only kept, with any points in it turned.
pub(crate) fn turned_value<'a>(
    name: &str,
    value: &'a str,
    size: Size,
    symmetry: Symmetry,
) -> Cow<'a, str> {
    const OF_POINTS: [&str; 9] = ["AR", "DD", "L", "LN", "M", "SL", "TB", "TW", "VW"];
    if !OF_POINTS.contains(&name) {
        return value.into();
    }
    let turn = |part: &str| match Frame::standard(size).point(part) {
        Ok(point) => letters(symmetry.apply(point), size),
        Err(_) => part.to_owned(),
    };
    value.split(':').map(turn).collect::<Vec<_>>().join(":").into()
}

/// The rule that a number or a name stands for. An opening rule stands for the game that it opens.
pub(crate) fn rule(value: &str) -> Result<Rule, String> {
    // Stems, since these names come in many spellings.
    const RENJU: [&str; 18] = [
        "renju",
        "rendju",
        "rif",
        "yamag",
        "jamag",
        "soos",
        "sosy",
        "sõs",
        "tarag",
        "taran",
        "sakata",
        "jonsson",
        "珠",
        "山口",
        "索索夫",
        "塔拉",
        "有禁",
        "ндзю",
    ];
    const GOMOKU_OPENINGS: [&str; 3] = ["swap2", "swap1", "longpro"];
    // Go editors fill in a Go rule, which says nothing about this game.
    const FREE: [&str; 8] = ["free", "无禁", "japanese", "chinese", "korean", "aga", "nz", "goe"];
    let name = value.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match (value.parse(), value.parse()) {
        (Ok(bits), _) => Ok(Rule::from_number(bits)),
        (_, Ok(rule)) => Ok(rule),
        _ if mentions(&RENJU) => Ok(Rule::Renju),
        _ if mentions(&["standard"]) => Ok(Rule::Standard),
        _ if mentions(&["gomoku", "freestyle"]) => Ok(Rule::Freestyle),
        _ if mentions(&["classic", "international", "swap5", "5swap"]) => Ok(Rule::Renju),
        _ if mentions(&GOMOKU_OPENINGS) => Ok(Rule::Standard),
        _ if mentions(&FREE) || name.is_empty() => Ok(Rule::Freestyle),
        _ => Err(format!("the rule {} is unknown: say which rule applies", quote(value))),
    }
}

/// The result in SGF's words or in a score, which is Black's first.
pub(crate) fn outcome(value: &str) -> Option<Outcome> {
    let value = value.to_lowercase().replace(' ', "");
    let (side, how) = value.split_once('+').unwrap_or((&value, ""));
    match (side, how) {
        ("0" | "d" | "draw" | "jigo" | "=" | "1/2-1/2" | "½-½" | "0.5-0.5" | "和棋", _)
        | (_, "draw") => Some(Outcome::Draw),
        ("b" | "black" | "blackwins" | "blackwon" | "1-0" | "1:0" | "黑胜", _) => {
            Some(Outcome::Win(Colour::Black))
        }
        ("w" | "white" | "whitewins" | "whitewon" | "0-1" | "0:1" | "白胜", _) => {
            Some(Outcome::Win(Colour::White))
        }
        _ => None,
    }
}

pub(super) fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Colour::Black) => "B+",
        Outcome::Win(Colour::White) => "W+",
        Outcome::Draw => "0",
    }
}

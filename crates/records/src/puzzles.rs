//! The puzzle collections of lfz084's renju tool: JSON with `puzzles`, and `defaultSettings` for
//! whatever a puzzle leaves out. Its older files are bare lists of stones: `[["H8,1","H9,2"]]`.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    text::{Text, line_breaks},
};
use crate::printable;
use pentad_game::{Colour, Move, Point, Rule, Setup, Size, Stone};

const MAX_BYTES: usize = 16 << 20;
/// The tool names points as on 15x15, and a smaller board is the top left corner of that.
const FULL_SIDE: u8 = 15;
/// The mode of a collection's cover, which is no puzzle but may show a position.
const COVER: i64 = 0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    #[serde(default)]
    default_settings: Puzzle,
    #[serde(borrow)]
    puzzles: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a puzzle")]
struct Puzzle {
    /// Stones in turn, from Black's.
    stones: Option<String>,
    black_stones: Option<String>,
    white_stones: Option<String>,
    side: Option<i64>,
    rule: Option<i64>,
    size: Option<u8>,
    mode: Option<i64>,
    level: Option<i64>,
    title: Option<String>,
    comment: Option<String>,
    /// Such as `E12,A`.
    labels: Option<Vec<String>>,
    /// The right answers, where the task is to choose points.
    options: Option<String>,
}

/// Whether a text starts as a bare list.
pub(super) fn is_bare_list(text: &str) -> bool {
    let start: String = text.chars().take(100).filter(|c| !c.is_whitespace()).collect();
    let first = start.strip_prefix("[[\"").and_then(|rest| rest.split_once('"'));
    first.is_some_and(|(stone, _)| stone_in(stone).is_some())
}

/// The point and the colour in `H8,1`.
fn stone_in(text: &str) -> Option<(Point, Colour)> {
    let (point, side) = text.split_once(',')?;
    Some((point.parse().ok()?, colour_of(side.parse().ok()?)?))
}

fn colour_of(side: i64) -> Option<Colour> {
    match side {
        1 => Some(Colour::Black),
        2 => Some(Colour::White),
        _ => None,
    }
}

pub(super) struct Collection<'a> {
    text: Text<'a>,
    defaults: Puzzle,
    /// The puzzles that are yet to be read, each with its line.
    left: VecDeque<(usize, Box<RawValue>)>,
}

impl<'a> Collection<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, defaults: Puzzle::default(), left: VecDeque::new() }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        loop {
            let Some((line, json)) = self.left.pop_front() else {
                if self.load(reader).map_err(RecordError::fatal)? {
                    continue;
                }
                return Ok(None);
            };
            if json.get().starts_with('[') {
                let stones: Vec<String> =
                    serde_json::from_str(json.get()).map_err(|error| json_error(&error, line))?;
                return bare_puzzle(&stones, line, reader).map(Some).map_err(|it| it.in_line(line));
            }
            let puzzle: Puzzle =
                serde_json::from_str(json.get()).map_err(|error| json_error(&error, line))?;
            let lists = [&puzzle.stones, &puzzle.black_stones, &puzzle.white_stones];
            if puzzle.mode != Some(COVER) || lists.into_iter().flatten().any(|it| !it.is_empty()) {
                return self.tree(puzzle, line, reader).map(Some).map_err(|it| it.in_line(line));
            }
        }
    }

    /// Takes the next collection in the file, and tells whether there was one.
    fn load(&mut self, reader: Reader) -> Result<bool, RecordError> {
        while self.text.read_more()? {
            if self.text.rest().len() > MAX_BYTES {
                return Err(RecordError::new("over the limit of 16 MiB for a puzzle collection"));
            }
        }
        let is_bare = is_bare_list(self.text.rest());
        let start = self.text.rest().find(if is_bare { '[' } else { '{' });
        let Some(start) = start else { return Ok(false) };
        self.text.advance(start);
        let (json, mut line) = (self.text.rest(), self.text.line());
        let (File { default_settings, puzzles }, length) = if is_bare {
            let (puzzles, length) = first_value(json, line)?;
            (File { default_settings: Puzzle::default(), puzzles }, length)
        } else {
            first_value(json, line)?
        };
        if is_bare && reader.to_move.is_none() {
            let doubt = "these puzzles name no side to move, so the count of their stones gives it";
            self.text.warnings.add(RecordError::new(doubt));
        }
        let mut passed = 0;
        for puzzle in puzzles.into_iter().take(Reader::MAX_GAMES + 1) {
            let at = puzzle.get().as_ptr().addr() - json.as_ptr().addr();
            line += line_breaks(&json.as_bytes()[passed..at]);
            self.left.push_back((line, puzzle.to_owned()));
            passed = at;
        }
        self.defaults = default_settings;
        self.text.advance(length);
        Ok(true)
    }

    fn tree(&self, puzzle: Puzzle, line: usize, reader: Reader) -> Result<Tree, RecordError> {
        let defaults = &self.defaults;
        let rule = match puzzle.rule.or(defaults.rule) {
            Some(0) => Rule::Freestyle,
            Some(1) => Rule::Standard,
            Some(2) | None => Rule::Renju,
            Some(other) => reader.rule.ok_or_else(|| {
                RecordError::new(format!("the rule {other} is unknown: say which rule applies"))
            })?,
        };
        let side = puzzle.size.or(defaults.size).unwrap_or(FULL_SIDE);
        let record = reader.blank(rule, Size::new(side, side).map_err(RecordError::new)?);
        let mut setup = puzzle.setup(&record, side)?;
        let stated = puzzle.side.or(defaults.side);
        setup.to_move = match stated.and_then(colour_of) {
            Some(colour) => colour,
            None => {
                let of_cover = (puzzle.mode == Some(COVER)).then_some(Colour::Black);
                let colour = reader.to_move.or(setup.turn_by_count()).or(of_cover);
                let colour = colour.ok_or_else(|| RecordError::new("its side must be 1 or 2"))?;
                let doubt = format!("its side is neither 1 nor 2, so {colour} is taken to move");
                stated.iter().for_each(|_| self.text.warnings.add(RecordError::at(line, &doubt)));
                colour
            }
        };
        let event = defaults.title.clone().filter(|title| !title.is_empty());
        let mut tree = Record { setup: Some(setup), event, ..record }.checked(|_| line)?;
        puzzle.annotate(&mut tree, defaults, side)?;
        Ok(tree)
    }
}

impl Puzzle {
    fn setup(&self, record: &Record, side: u8) -> Result<Setup, RecordError> {
        let mut setup = record.start();
        let lists = [
            (&self.stones, None),
            (&self.black_stones, Some(Colour::Black)),
            (&self.white_stones, Some(Colour::White)),
        ];
        for (list, colour) in lists {
            // `A0` fills the turn of a side that has no stone left.
            let list =
                list.as_deref().unwrap_or_default().to_ascii_lowercase().replace("a0", "pass");
            for (ply, turn) in Move::parse_line(&list).map_err(RecordError::new)?.iter().enumerate()
            {
                if let Some(point) = turn.point() {
                    let colour = colour.unwrap_or(Colour::after(ply));
                    setup.add(on_board(point, side)?, Stone::Live(colour));
                }
            }
        }
        let cause = "this puzzle has no stones, blackStones or whiteStones";
        if setup.is_initial() { Err(RecordError::new(cause)) } else { Ok(setup) }
    }

    fn annotate(self, tree: &mut Tree, defaults: &Self, side: u8) -> Result<(), RecordError> {
        let comment = self.comment.as_ref().or(defaults.comment.as_ref());
        comment.into_iter().for_each(|text| tree.add_comment(Tree::ROOT, &text.replace('\r', "")));
        for label in self.labels.unwrap_or_default() {
            let parts = label.split_once(',').and_then(|(at, text)| Some((at.parse().ok()?, text)));
            let (point, text) = parts
                .ok_or_else(|| RecordError::new(quote(&label) + " is no label such as H8,A"))?;
            tree.add_label(Tree::ROOT, on_board(point, side)?, text);
        }
        self.title.into_iter().for_each(|title| tree.add_property(Tree::ROOT, "GN", &title));
        let tags = [
            self.mode.or(defaults.mode).map(|mode| format!("mode:{mode}")),
            self.level.or(defaults.level).map(|level| format!("level:{level}")),
            self.options.map(|points| format!("options:{points}")),
        ];
        tree.add_tags(&Vec::from_iter(tags.into_iter().flatten()));
        Ok(())
    }
}

fn bare_puzzle(stones: &[String], line: usize, reader: Reader) -> Result<Tree, RecordError> {
    let record = reader.blank(Rule::Renju, Size::default());
    let mut setup = record.start();
    for text in stones {
        let stone = stone_in(text);
        let (point, colour) =
            stone.ok_or_else(|| RecordError::new(quote(text) + " is no stone such as H8,1"))?;
        setup.add(point, Stone::Live(colour));
    }
    let to_move = reader.to_move.or(setup.turn_by_count());
    let cause = "its stones do not alternate: say which side is to move";
    setup.to_move = to_move.ok_or_else(|| RecordError::new(cause))?;
    Record { setup: Some(setup), ..record }.checked(|_| line)
}

/// The value that a text starts with, and its length. `line` is where the text starts.
fn first_value<'a, T: Deserialize<'a>>(
    json: &'a str,
    line: usize,
) -> Result<(T, usize), RecordError> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter();
    let value = values.next().ok_or_else(|| RecordError::at(line, "bad JSON: it is empty"))?;
    Ok((value.map_err(|error| json_error(&error, line))?, values.byte_offset()))
}

fn on_board(point: Point, side: u8) -> Result<Point, RecordError> {
    let y = point.y().checked_sub(FULL_SIDE.saturating_sub(side));
    y.and_then(|y| Point::new(point.x(), y)).ok_or_else(|| {
        RecordError::new(format!("{point} is off the {side}x{side} board, whose top left is a15"))
    })
}

/// `start` is the line in which the JSON starts.
fn json_error(error: &serde_json::Error, start: usize) -> RecordError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let cause: String = printable(cause).chars().take(200).collect();
    RecordError::at(start + error.line().saturating_sub(1), format!("bad JSON: {cause}"))
}

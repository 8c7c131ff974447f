//! RenLib's libraries and positions. Both are on 15x15, and neither states a rule.
//!
//! A library is a header and then its nodes, depth first. A node is a byte for its point, a byte of
//! flags, and whichever of two extension bytes, a comment and a label it has. The label belongs to
//! the node's point on its parent's board.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use super::{Reader, RecordError, Tree, record::bad_move, tree::Note};
use pentad_game::{Point, Rule, Size};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_LEN: usize = 20;
const NEWEST_VERSION: [u8; 2] = [3, 4];
const SIDE: u8 = 15;
/// The code of h8, with which a library starts if it has no root.
const CENTRE: u8 = 0x78;
/// The code of a pass, or in the first node, of the root.
const NO_POINT: u8 = 0;
/// What stands between a comment's title and its body.
const TITLE_END: char = '\x08';

mod flag {
    pub const HAS_SIBLING: u8 = 0x80;
    pub const IS_LEAF: u8 = 0x40;
    pub const OLD_COMMENT: u8 = 0x20;
    pub const MARKED: u8 = 0x10;
    pub const COMMENT: u8 = 0x08;
    pub const START: u8 = 0x04;
    pub const NO_STONE: u8 = 0x02;
    pub const EXTENDED: u8 = 0x01;
    /// In the second extension byte.
    pub const LABEL: u8 = 0x01;
}

/// The SGF property that holds a comment's title.
const TITLE: &str = "N";
/// Our SGF property for the position at which RenLib opens a library.
const START: &str = "START";
pub(super) const START_NOTE: Note = Note::Property(START, "");

/// Whether a library has a place for this SGF property.
pub(super) fn keeps(name: &str) -> bool {
    matches!(name, TITLE | START)
}

/// The oldest libraries have no header, and start with a byte that in a text would be `x`.
pub(super) fn is_library(head: &[u8], name: &str) -> bool {
    head.starts_with(MAGIC)
        || head.first() == Some(&CENTRE) && (name.ends_with(".lib") || head.contains(&0))
}

/// Whether these bytes are a count and so many points. No text is that long without a repeat.
pub(super) fn is_position(bytes: &[u8]) -> bool {
    let Some((&count, cells)) = bytes.split_first() else { return false };
    let is_new_point =
        |(at, cell): (usize, &u8)| *cell < SIDE * SIDE && !cells[..at].contains(cell);
    usize::from(count) == cells.len()
        && (count < b'\t' || cells.iter().enumerate().all(is_new_point))
}

pub(super) fn read_position(bytes: &[u8], reader: Reader) -> Result<Tree, RecordError> {
    let mut record = reader.blank(Rule::Renju, Size::default());
    let mut position = record.position().map_err(RecordError::new)?;
    for (number, &cell) in (1..).zip(&bytes[1..]) {
        let point = from_top(cell % SIDE, cell / SIDE)
            .ok_or_else(|| RecordError::new(format!("move {number}: {cell} is not a point")))?;
        position.play(point).map_err(|error| RecordError::new(bad_move(number, &error)))?;
        record.moves.push(point);
    }
    record.outcome = position.outcome();
    Ok(Tree::of_record(&record))
}

fn from_top(column: u8, row: u8) -> Option<Point> {
    Point::new(column, (SIDE - 1).checked_sub(row)?)
}

fn point_of(code: u8) -> Option<Point> {
    from_top((code & 0x0f).checked_sub(1)?, code >> 4)
}

fn code_of(point: Point) -> u8 {
    ((SIDE - 1 - point.y()) << 4) | (point.x() + 1)
}

//! A spreadsheet's rows, in which the moves are one column among others.

use super::{result, won_by};
use crate::{Details, lines::plain, sgf};

const MOVES: [&str; 5] = ["moves", "position", "pos", "move list", "sequence"];
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// What a header row says of the rows below it.
pub(super) struct Table {
    separator: char,
    /// The columns' names, in lower case.
    names: Vec<String>,
    moves: usize,
}

impl Table {
    pub fn headed_by(header: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = cells(header, separator, usize::MAX);
            let names: Vec<_> = cells.iter().map(|name| name.to_lowercase()).collect();
            let moves = names.iter().position(|name| MOVES.contains(&&**name))?;
            (names.len() > 1).then_some(Self { separator, names, moves })
        })
    }

    /// The cells of a row that has as many as the header. As the last column, the moves take all
    /// the rest, since they often have separators of their own.
    pub fn cells<'a>(&self, row: &'a str) -> Option<Vec<&'a str>> {
        let count = self.names.len();
        let most = if self.moves + 1 == count { count } else { usize::MAX };
        Some(cells(row, self.separator, most)).filter(|cells| cells.len() == count)
    }

    pub fn moves<'a>(&self, cells: &[&'a str]) -> &'a str {
        cells[self.moves]
    }

    /// What the other cells say of the game: its details, and the rest as `name:value`.
    pub fn about(&self, cells: &[&str]) -> (Details, Vec<String>) {
        let (mut details, mut rest) = (Details::default(), Vec::new());
        for (index, (name, cell)) in self.names.iter().zip(cells).enumerate() {
            let text = cell.replace("\"\"", "\"");
            let outcome = || {
                let text = plain(&text);
                // A lone 0 is a draw in SGF, and a loss in most tables.
                result(&text).or_else(|| sgf::outcome(&text).filter(|_| text != "0"))
            };
            match &**name {
                _ if index == self.moves || text.is_empty() => {}
                "black" => details.black = Some(text),
                "white" => details.white = Some(text),
                "event" | "tournament" => details.event = Some(text),
                "result" | "winner" if outcome().is_some() => details.outcome = outcome(),
                _ => rest.push(format!("{name}:{text}")),
            }
        }
        let winner = rest.iter().find_map(|cell| cell.strip_prefix("winner:"));
        let named = winner.and_then(|name| won_by(name, [&details.black, &details.white]));
        details.outcome = details.outcome.or(named);
        (details, rest)
    }
}

fn cells(row: &str, separator: char, most: usize) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    row.splitn(most, ends_cell).map(unquoted).collect()
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell).trim()
}

/// Where the first row of a text ends: at the first line break outside a quoted cell. A quote that
/// does not close at a cell's end quotes nothing.
pub(crate) fn row_end(text: &str) -> Option<usize> {
    let is_edge = |c: char| c == '\n' || SEPARATORS.contains(&c);
    let mut at = 0;
    loop {
        at += text[at..].find(['"', '\n'])?;
        if text[at..].starts_with('\n') {
            return Some(at);
        }
        let opens = text[..at].trim_end_matches(' ').chars().next_back().is_none_or(is_edge);
        at += 1;
        if opens && let Some(length) = quoted_length(&text[at..]) {
            let after = text[at + length..].trim_start_matches(' ');
            at += if after.chars().next().is_none_or(is_edge) { length } else { 0 };
        }
    }
}

/// The bytes up to and with the first quote that is not doubled.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    loop {
        length += text[length..].find('"')? + 1;
        if !text[length..].starts_with('"') {
            return Some(length);
        }
        length += 1;
    }
}

//! Moves as people type them: `h8i9`, one game a line, or numbered over many lines.

mod result;
mod row;
mod table;

use std::borrow::Cow;

use row::{EMPTY, Row};
pub(super) use row::{is_empty_game, is_moves, is_title, mentions, parse};

pub(super) use result::{result, split_result, won_by};
use table::Table;
pub(super) use table::row_end;

use super::{
    Details, Reader, Record, RecordError, Tree,
    lines::{Line, Lines, plain, without_comment},
    links::Link,
    record::as_moves,
    text::Text,
};
use pentad_game::{Colour, Move, Outcome, Rule, Size};

pub(super) struct List<'a> {
    lines: Lines<'a>,
    /// Whether the last game was an entry in a numbered list of games.
    is_in_entries: bool,
    table: Option<Table>,
}

/// Whether these are the header and the first rows of a table with a column of moves.
pub(super) fn is_table(header: &str, rows: &[&str]) -> bool {
    Table::headed_by(header).is_some() && rows.iter().any(|row| mentions(row) > 1)
}

impl<'a> List<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let mut lines = Lines::new(text);
        lines.has_cells = true;
        Self { lines, is_in_entries: false, table: None }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        let Some((line, row)) = self.first_row()? else {
            return Ok(None);
        };
        let Some(row) = row else {
            let link = Link::find(&line.text);
            return link.map(|link| link.read(&line, reader, self.lines.warnings())).transpose();
        };
        let mut game = Game::default();
        let is_entry = row
            .entry()
            .is_some_and(|number| number != 1 && (self.is_in_entries || row.moves.len() > 2));
        game.take(&line, Ok(if is_entry { Row { numbers: Vec::new(), ..row } } else { row }));
        self.is_in_entries = is_entry;
        while game.is_open() && self.take_more(&mut game)? {}
        game.finish(reader).map(Some)
    }

    /// The line that starts the next game, with its moves unless it is a [`Link`].
    fn first_row(&mut self) -> Result<Option<(Line, Option<Row>)>, RecordError> {
        while let Some(line) = self.lines.take()? {
            match self.row_in(&line) {
                row if !row.as_ref().is_ok_and(|row| row.about.is_some())
                    && Link::find(&line.text).is_some() =>
                {
                    self.lines.has_begun = true;
                    return Ok(Some((line, None)));
                }
                Ok(row) if !row.moves.is_empty() || is_empty_game(&content(&line)) => {
                    self.lines.has_begun = true;
                    return Ok(Some((line, Some(row))));
                }
                Ok(row) if row.is_closed && row.numbers.is_empty() => {}
                Err(cause) if !is_title(&content(&line)) => return Err(line.error(cause)),
                _ => self.pass_over(&line),
            }
        }
        Ok(None)
    }

    fn pass_over(&mut self, title: &Line) {
        self.table = Table::headed_by(&title.content()).or(self.table.take());
        self.lines.pass_over(title);
    }

    /// The line, or its cell under a header such as `moves` with what the other cells say.
    fn row_in(&self, line: &Line) -> Result<Row, String> {
        let content = content(line);
        let whole = parse(&content);
        let Some(table) = &self.table else { return whole };
        let in_cells = |text: &str| {
            let cells = table.cells(text)?;
            let moves: Vec<_> = table.moves(&cells).lines().map(bare).collect();
            let about = Some(table.about(&cells));
            Some(parse(&moves.join(" ")).map(|row| Row { about, ..row }))
        };
        match (in_cells(&line.text).or_else(|| in_cells(&content)), whole) {
            (Some(Err(_)), Ok(row)) if !row.moves.is_empty() => Ok(row),
            (Some(row), _) | (None, row) => row,
        }
    }

    /// Adds the next line to a numbered game, and tells whether it belonged there.
    fn take_more(&mut self, game: &mut Game) -> Result<bool, RecordError> {
        let is_no_link = |line: &Line| Link::find(&line.text).is_none();
        let Some(line) = self.lines.take_if(is_no_link)? else { return Ok(false) };
        let row = self.row_in(&line);
        let digits = || line.content().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        let is_numbered = digits().is_some_and(|number: u16| number > 1);
        let is_title = match &row {
            Ok(row) => row.moves.is_empty() && row.numbers.is_empty() && !row.is_closed,
            Err(_) => !is_numbered && is_title(&content(&line)),
        };
        if is_title {
            self.pass_over(&line);
            game.is_after_title = true;
            return Ok(true);
        }
        let belongs = match &row {
            Ok(row) if game.is_entry_before(row) => {
                self.is_in_entries = true;
                false
            }
            Ok(row) => game.goes_on_with(row),
            Err(_) => is_numbered,
        };
        if !belongs && row.as_ref().is_ok_and(|row| game.could_go_on_with(row)) {
            let doubt = "without a number, this line is read as a new game, not as more moves";
            self.lines.warnings().add(line.error(doubt));
        }
        match belongs {
            true => game.take(&line, row),
            false => self.lines.put_back(line),
        }
        Ok(belongs)
    }
}

fn content(line: &Line) -> Cow<'_, str> {
    bare(&line.text)
}

/// The moves of a Gomocalc link, or else the text without its comment.
fn bare(text: &str) -> Cow<'_, str> {
    row::link(text).map_or_else(|| plain(without_comment(text)), Into::into)
}

impl Row {
    /// The line's only number, if it stands first, as in a numbered list of games.
    fn entry(&self) -> Option<usize> {
        if let [(number, 0)] = self.numbers[..] { Some(number) } else { None }
    }
}

#[derive(Default)]
struct Game {
    moves: Vec<Move>,
    /// The line of each move.
    lines: Vec<usize>,
    /// The last move number, with how many moves stand before it.
    last_number: Option<(usize, usize)>,
    is_closed: bool,
    outcome: Option<Outcome>,
    about: Option<(Details, Vec<String>)>,
    /// Whether a title has come since the last move, so that only a number can carry the game on.
    is_after_title: bool,
    fault: Option<RecordError>,
}

/// Numbers count either every move or every pair.
fn is_due(number: usize, moves: usize) -> bool {
    number == moves + 1 || moves.is_multiple_of(2) && number == moves / 2 + 1
}

impl Game {
    fn is_open(&self) -> bool {
        self.last_number.is_some() && !self.is_closed
    }

    /// Whether this is `1. h8i9j10`, and the row is no sequel but the next game of a list.
    fn is_entry_before(&self, row: &Row) -> bool {
        let Some(number) = row.entry().filter(|_| self.last_number == Some((1, 0))) else {
            return false;
        };
        let count = self.moves.len();
        let fits = if count > 2 { is_due(number, count) } else { row.moves.len() <= 2 };
        !fits || row.moves.first() == self.moves.first()
    }

    fn goes_on_with(&self, row: &Row) -> bool {
        let (last, before) = self.last_number.unwrap_or_default();
        let since = self.moves.len() - before;
        let counts_pairs = last != before + 1;
        match row.numbers.first() {
            Some(&(number, _)) => {
                number > 1 && (number <= Reader::MAX_DEPTH / 2 && !row.moves.is_empty())
            }
            None if self.is_after_title => false,
            None if row.moves.is_empty() => true,
            None => since == 0 || counts_pairs && since == 1 && row.moves.len() == 1,
        }
    }

    /// Whether a row without numbers would also make sense as this game's next moves.
    fn could_go_on_with(&self, row: &Row) -> bool {
        let is_new = |turn: &Move| !self.moves.contains(turn);
        let is_bare = row.numbers.is_empty() && !row.moves.is_empty();
        is_bare && !self.is_after_title && row.moves.iter().all(is_new)
    }

    fn take(&mut self, line: &Line, row: Result<Row, String>) {
        let row = row.unwrap_or_else(|cause| {
            self.fault.get_or_insert(line.error(cause));
            Row::default()
        });
        for &(number, before) in &row.numbers {
            let before = self.moves.len() + before;
            if !is_due(number, before) {
                let cause = format!("the number {number} does not fit after {before} moves");
                self.fault.get_or_insert_with(|| line.error(cause));
            }
            self.last_number = Some((number, before));
        }
        for (index, &side) in (self.moves.len()..).zip(&row.sides) {
            if side != Colour::after(index) {
                let cause = format!("move {} is not {side}'s: is one missing?", index + 1);
                self.fault.get_or_insert_with(|| line.error(cause));
            }
        }
        (self.is_closed, self.is_after_title) = (row.is_closed, false);
        self.outcome = self.outcome.or(row.outcome);
        self.about = self.about.take().or(row.about);
        // One move past the limit is enough to have the game refused.
        self.moves.extend(row.moves.iter().take(Reader::MAX_DEPTH + 1 - self.moves.len()));
        self.last_number =
            self.last_number.map(|(last, before)| (last, before.min(self.moves.len())));
        self.lines.resize(self.moves.len(), line.number);
    }

    fn finish(self, reader: Reader) -> Result<Tree, RecordError> {
        self.fault.map_or(Ok(()), Err)?;
        let mut record = reader.blank(Rule::default(), Size::default());
        self.moves.into_iter().for_each(|turn| record.push(turn));
        let mut tree =
            record.checked(|index| self.lines.get(index).copied().unwrap_or_default())?;
        let (details, cells) = self.about.unwrap_or_default();
        let outcome = tree.details.outcome.or(self.outcome).or(details.outcome);
        tree.details = Details { outcome, ..details };
        tree.add_tags(&cells);
        Ok(tree)
    }
}

/// A setup is written as moves, with passes where a side has run out of stones.
pub(super) fn write(record: &Record) -> String {
    let mut moves = as_moves(&record.start(), Colour::Black);
    moves.extend(record.history());
    // Two closing passes change nothing, and few programs read any.
    while moves.ends_with(&[Move::Pass; 2]) {
        moves.truncate(moves.len() - 2);
    }
    let words: Vec<_> = moves.iter().map(Move::to_string).collect();
    let gap = if moves.contains(&Move::Pass) { " " } else { "" };
    if moves.is_empty() { format!("{EMPTY}\n") } else { words.join(gap) + "\n" }
}

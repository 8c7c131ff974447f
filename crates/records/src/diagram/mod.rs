//! Boards drawn in text, as `pentad show` prints them and as people paste them.

mod board;
mod row;

use board::Board;
use row::Row;

use super::{
    Reader, RecordError, Tree,
    lines::{self, Line, Lines},
    text::Text,
};
use pentad_game::{Colour, Outcome, Point, Rule};

pub(super) fn is_row(line: &str) -> bool {
    Row::parse(line).is_some()
}

/// A file of diagrams.
pub(super) struct Sheet<'a> {
    lines: Lines<'a>,
    /// Whether captions stand above their boards. The first board settles it.
    has_headings: Option<bool>,
    /// What was read under the last board, and belongs to the next.
    first_column: Option<u8>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { lines: Lines::new(text), has_headings: None, first_column: None }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        let mut caption = Caption::default();
        self.read_caption(&mut caption)?;
        let has_headings = *self.has_headings.get_or_insert(caption.to_move.is_some());
        let mut board = Board { first_column: self.first_column.take(), ..Board::default() };
        while let Some(line) = self.lines.take()? {
            match Row::parse(&line.text).filter(|row| board.takes(row, line.number)) {
                Some(row) => board.push(row, &line)?,
                // Some boards have a line between every two rows.
                None if !line.text.contains(char::is_alphanumeric) && !is_row(&line.text) => {}
                None => {
                    self.lines.put_back(line);
                    break;
                }
            }
        }
        if board.is_empty() {
            return Ok(None);
        }
        let is_letters = |line: &Line| row::first_column(&line.text).is_some();
        if let Some(letters) = self.lines.take_if(is_letters)? {
            board.first_column = board.first_column.or(row::first_column(&letters.text));
            self.first_column = board.first_column;
        }
        if !has_headings {
            self.read_caption(&mut caption)?;
        }
        board.into_tree(caption, reader).map(Some)
    }

    fn read_caption(&mut self, caption: &mut Caption) -> Result<(), RecordError> {
        while let Some(line) = self.lines.take_if(|line| !is_row(&line.text))? {
            if let Some(column) = row::first_column(&line.text) {
                self.first_column = Some(column);
            } else if line.text.contains(char::is_alphanumeric) && row::has_free_points(&line.text)
            {
                let cause = "this row has more than points and stones: draw stones as X, O or X1";
                return Err(line.error(cause).fatal());
            } else if !caption.take(&line) && !caption.is_solved {
                lines::pass_over(&line, names_side(&line.text), self.lines.warnings());
            }
        }
        Ok(())
    }
}

/// What the words beside a board say, as in `renju, White to move`.
#[derive(Default)]
struct Caption {
    rule: Option<Rule>,
    to_move: Option<Colour>,
    outcome: Option<Outcome>,
    names: [Option<String>; 2],
    /// Whether `solve`'s verdict has come. The lines after it only give details.
    is_solved: bool,
}

impl Caption {
    /// Tells whether the line said anything.
    fn take(&mut self, line: &Line) -> bool {
        if let Some((side, name)) = line.text.split_once(": ")
            && let Ok(colour) = side.parse::<Colour>()
            && !["X,", "O,"].iter().any(|legend| name.starts_with(legend))
        {
            self.names[colour as usize] = Some(name.trim().to_owned());
            return true;
        }
        let text = line.content().to_lowercase();
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let is_name = |word: &&&str| word.starts_with(char::is_alphabetic);
        let rule = words.iter().filter(is_name).find_map(|word| word.parse().ok());
        let tails = || (0..words.len()).map(|start| &words[start..]);
        let stated = tails().find_map(|tail| match *tail {
            [name, "to", "move" | "play" | "win" | "go", ..]
            | [name, "s", "turn" | "move", ..]
            | ["to", "move" | "play", name, ..] => side(name),
            _ => None,
        });
        let hinted = tails().find_map(|tail| match *tail {
            [name, "moves" | "plays" | "first", ..]
            | ["next", "player" | "move", name, ..]
            | ["turn" | "next", name, ..] => side(name),
            _ => None,
        });
        let solved = match words[..] {
            [name, "wins", "by", "fours", ..]
            | [name, "wins", "first", ..]
            | [name, "has", "no", "forced", "win", ..] => side(name),
            [name, "wins", point, ..] if point.parse::<Point>().is_ok() => side(name),
            [name, "threatens", "to" | "no", "win", ..] => side(name).map(|colour| !colour),
            _ => None,
        };
        self.is_solved |= solved.is_some();
        let foreign = TURNS.iter().find(|(phrases, _)| phrases.iter().any(|it| text.contains(it)));
        let to_move = stated.or(solved).or(hinted).or(foreign.map(|&(_, colour)| colour));
        let outcome = tails().find_map(|tail| match *tail {
            [name, "won", ..] => side(name).map(Outcome::Win),
            ["drawn", ..] if rule.is_some() => Some(Outcome::Draw),
            _ => None,
        });
        (self.rule, self.to_move) = (rule.or(self.rule), to_move.or(self.to_move));
        self.outcome = outcome.or(self.outcome);
        rule.is_some() || to_move.is_some() || outcome.is_some()
    }
}

/// Whose turn it is, in Chinese, Japanese and Russian.
const TURNS: [(&[&str], Colour); 2] = [
    (&["黑先", "黑方先", "轮到黑", "黒先", "黒番", "ход черных", "ход чёрных"], Colour::Black),
    (&["白先", "白方先", "轮到白", "白番", "ход белых"], Colour::White),
];

/// Whether a line speaks of a colour, and so may say who is to move or which stones are whose.
fn names_side(line: &str) -> bool {
    let line = line.to_lowercase();
    ["black", "white", "黑", "黒", "白"].iter().any(|name| line.contains(name))
}

fn side(name: &str) -> Option<Colour> {
    match name {
        "black" | "x" => Some(Colour::Black),
        "white" | "o" => Some(Colour::White),
        _ => None,
    }
}

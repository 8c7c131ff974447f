//! From the rows of a drawn board to its stones.

use super::{
    Caption,
    row::{Cell, Row},
};
use crate::{Reader, Record, RecordError, Tree, lines::Line};
use pentad_game::{Colour, Move, Point, Setup, Size, Stone};

#[derive(Default)]
pub(super) struct Board {
    pub first_column: Option<u8>,
    /// From the top, each with its line's number.
    pub rows: Vec<(Row, usize)>,
    /// Whether `●` and a hollow stone were seen.
    pub discs: [bool; 2],
    /// Whether a sign that is no stone, but that people use for Black's, was seen.
    pub has_stars: bool,
    /// Whether free points are dashes without gaps.
    pub has_dashes: bool,
}

/// A stone's move number if it has one, its point and its colour.
type Placed = (Option<usize>, Point, Colour);

impl Board {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a row is this board's next, and not the first of another.
    pub fn takes(&self, row: &Row, line: usize) -> bool {
        let [(first, first_line), .., (_, last_line)] = &self.rows[..] else { return true };
        match row.label {
            Some(label) => first.label != Some(label),
            // A wider gap than between the first rows parts two boards.
            None => {
                line - last_line <= self.rows[1].1 - first_line || self.rows.len() < row.cells.len()
            }
        }
    }

    pub fn push(&mut self, row: Row, line: &Line) -> Result<(), RecordError> {
        if self.rows.len() == usize::from(Size::MAX_SIDE) {
            let cause = "a board has at most 26 rows: put an empty line between two diagrams";
            return Err(line.error(cause).fatal());
        }
        self.discs[0] |= line.text.contains('●');
        self.discs[1] |= line.text.contains(['○', '◯', 'O', 'o']);
        let content = line.content();
        self.has_stars |= content.contains('*') || content.contains('•') && content.contains('.');
        self.has_dashes |= content.contains("--") && row.label.is_none();
        self.rows.push((row, line.number));
        Ok(())
    }

    pub fn into_tree(mut self, caption: Caption, reader: Reader) -> Result<Tree, RecordError> {
        let top = self.rows[0].1;
        self.drop_dots_of_labels();
        self.check_frame().map_err(|cause| RecordError::at(top, cause))?;
        let (size, mut stones) = self.stones(reader)?;
        stones.sort_by_key(|&(number, ..)| number);
        if self.discs == [true, false] && stones.len() > 1 {
            self.colour_by_number(&mut stones)?;
        }
        if self.has_stars && stones.iter().all(|&(.., colour)| colour != Colour::Black) {
            return Err(RecordError::at(
                top,
                "* is a point forbidden to Black, and • a free one: draw stones as X and O",
            ));
        }
        let mut record = reader.blank(caption.rule.unwrap_or_default(), size);
        let (given, played) = stones.split_at(stones.partition_point(|stone| stone.0.is_none()));
        let mut setup = Setup::new(record.rule, record.size);
        given.iter().for_each(|&(_, point, colour)| setup.add(point, Stone::Live(colour)));
        let stated = caption.to_move.or(reader.to_move);
        let is_over = caption.outcome.map(|_| Colour::Black);
        let first = played.first().map(|&(.., colour)| colour).or(stated);
        setup.to_move = first.or(setup.turn_by_count()).or(is_over).ok_or_else(|| {
            let (black, white) = (setup.black.len(), setup.white.len());
            let advice = "add a line such as \"White to move\", or say who is to move";
            RecordError::at(top, format!("{black} black and {white} white stones: {advice}"))
        })?;
        record.setup = Some(setup).filter(|setup| !setup.is_initial());
        if let Some(pair) = played.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let cause = format!("{} and {} have the same move number", pair[0].1, pair[1].1);
            return Err(RecordError::at(top, cause));
        }
        for &(_, point, colour) in played {
            give_turn(&mut record, colour);
            record.push(Move::Play(point));
        }
        caption.to_move.into_iter().for_each(|colour| give_turn(&mut record, colour));
        ([record.black, record.white], record.outcome) = (caption.names, caption.outcome);
        record.checked(|_| top)
    }

    /// In `15. . . .`, the first dot is the label's if the board is square without it.
    fn drop_dots_of_labels(&mut self) {
        let height = self.rows.len();
        if self.rows.iter().all(|(row, _)| row.has_dotted_label && row.cells.len() == height + 1) {
            for (row, _) in &mut self.rows {
                row.cells.remove(0);
            }
        }
    }

    /// Refuses a board whose frame cannot be told from its points.
    fn check_frame(&self) -> Result<(), &'static str> {
        let is_lettered = |end: fn(&[Cell]) -> Option<&Cell>| {
            let ends = || self.rows.iter().filter_map(|(row, _)| end(&row.cells));
            let letters = ends().filter(|cell| matches!(cell, Cell::Unknown('A'..='Z'))).count();
            letters > 3 && ends().all(|&cell| cell != Cell::Empty)
        };
        if is_lettered(<[Cell]>::first) || is_lettered(<[Cell]>::last) {
            return Err("the rows have letters: number the rows, and letter the columns");
        }
        if self.has_dashes && self.rows.len() != self.rows[0].0.cells.len() {
            return Err("a row of dashes could be a border: draw free points as dots");
        }
        Ok(())
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.iter().flat_map(|(row, _)| &row.cells).copied()
    }

    /// A colour terminal draws every stone as `●`, and the colours stay behind when it is copied.
    fn colour_by_number(&self, stones: &mut [Placed]) -> Result<(), RecordError> {
        for (index, (number, _, colour)) in stones.iter_mut().enumerate() {
            if *number != Some(index + 1) {
                let cause = "every stone is ●, so the colours are lost: draw them as X and O";
                return Err(RecordError::at(self.rows[0].1, cause));
            }
            *colour = Colour::after(index);
        }
        Ok(())
    }

    fn stones(&self, reader: Reader) -> Result<(Size, Vec<Placed>), RecordError> {
        let (width, top) = (self.rows[0].0.cells.len(), self.rows[0].1);
        let (left, ys) = (usize::from(self.first_column.unwrap_or(0)), self.ys()?);
        let (bottom, right) = (ys.iter().copied().min().unwrap_or(0), left + width);
        let drawn = format!("{right}x{}", bottom + ys.len()).parse::<Size>();
        // Coordinates that do not start in the corner show a part of a larger board.
        let is_part = left > 0 || bottom > 0;
        let size = match (drawn, reader.size) {
            (Ok(drawn), Some(given)) if drawn != given && self.rows[0].0.label.is_none() => {
                let cause = format!(
                    "the diagram has size {drawn}, and no coordinates to place it on {given}"
                );
                return Err(RecordError::at(top, cause));
            }
            _ if is_part => Size::default(),
            (drawn, _) => drawn.map_err(|error| RecordError::at(top, error))?,
        };
        let has_black = self.cells().any(|cell| matches!(cell, Cell::Stone(Colour::Black, _)));
        let mut stones = Vec::new();
        for ((row, line), y) in self.rows.iter().zip(ys) {
            if row.cells.len() != width {
                let cause =
                    format!("this row has {} points, and the first has {width}", row.cells.len());
                return Err(RecordError::at(*line, cause));
            }
            for (x, &cell) in (left..).zip(&row.cells) {
                let point = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
                let point =
                    point().ok_or_else(|| RecordError::at(*line, "no board is this large"))?;
                match cell {
                    Cell::Stone(colour, number) => stones.push((number, point, colour)),
                    Cell::Cross if !has_black => stones.push((None, point, Colour::Black)),
                    Cell::Unknown(sign) if !self.is_mark(sign) => {
                        let cause = format!("{sign:?} at {point} is not X, O or a dot");
                        return Err(RecordError::at(*line, cause));
                    }
                    _ => {}
                }
            }
        }
        Ok((size, stones))
    }

    /// Marks are lettered from A, each once, and `a` is the reply to `A`. Other letters would be someone's way to draw stones.
    fn is_mark(&self, sign: char) -> bool {
        let is_once =
            |letter| self.cells().filter(|&cell| cell == Cell::Unknown(letter)).count() == 1;
        let capital = sign.to_ascii_uppercase();
        let mut capitals = ('A'..=capital).filter(|letter| !matches!(letter, 'O' | 'X'));
        capital.is_ascii_uppercase() && is_once(sign) && capitals.all(is_once)
    }

    /// Each row's place from 0: as its label says, or else with the last row at the bottom.
    fn ys(&self) -> Result<Vec<usize>, RecordError> {
        let labels: Vec<_> = self.rows.iter().filter_map(|(row, _)| row.label).collect();
        let Some(&least) = labels.iter().min() else {
            return Ok((0..self.rows.len()).rev().collect());
        };
        let goes_down = labels.first() > labels.last();
        let last = self.rows.len() - 1;
        let due = |index: usize| least.checked_add(if goes_down { last - index } else { index });
        match self.rows.iter().enumerate().find(|(index, (row, _))| row.label != due(*index)) {
            None if least <= usize::from(Size::MAX_SIDE) => {
                Ok(labels.iter().map(|label| label - least.min(1)).collect())
            }
            slip => {
                let line = slip.map_or(self.rows[0].1, |(_, (_, line))| *line);
                Err(RecordError::at(line, "the rows are not numbered in order: is one missing?"))
            }
        }
    }
}

fn give_turn(record: &mut Record, colour: Colour) {
    if record.to_move() != colour {
        record.push(Move::Pass);
    }
}

use std::collections::BTreeMap;

use super::{Format, RecordError, offset, pos, psq, sgf};
use crate::game::{GameError, Outcome, Point, Position, Rule, Size};

/// One game or position, with what is known about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The moves, Black's first.
    pub moves: Vec<Point>,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or occasion.
    pub event: Option<String>,
    /// The result, as the file states it or else as the board shows it.
    pub outcome: Option<Outcome>,
    /// Why the game ended, such as `White ran out of time`.
    pub reason: Option<String>,
    /// Remarks by move number, from 1. The one at 0 is on the whole game.
    pub comments: BTreeMap<usize, String>,
}

impl Record {
    /// A game of these moves, about which nothing else is known.
    pub fn new(rule: Rule, size: Size, moves: Vec<Point>) -> Self {
        Self { rule, size, moves, ..Self::default() }
    }

    /// The position after the last move. This cannot fail for a record as it was read.
    pub fn position(&self) -> Result<Position, GameError> {
        Position::from_moves(self.rule, self.size, &self.moves)
    }

    /// The game as a file's text, with a final line break. Such texts join into a file of many.
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Pos => pos::write(self),
            Format::Offset => offset::write(self),
            Format::Psq => psq::write(self),
            Format::Sgf => sgf::write(self),
        }
    }

    /// Replays a game just read. `line_of` finds a move, by its index, in the file.
    pub(super) fn checked(mut self, line_of: impl Fn(usize) -> usize) -> Result<Self, RecordError> {
        let mut position = Position::new(self.rule, self.size);
        for (index, &point) in self.moves.iter().enumerate() {
            position.play(point).map_err(|error| {
                let off_board = matches!(error, GameError::OffBoard(..));
                let advice = if off_board { "; is the size right?" } else { "" };
                RecordError::at(line_of(index), format!("move {}: {error}{advice}", index + 1))
            })?;
        }
        self.outcome = self.outcome.or_else(|| position.outcome());
        Ok(self)
    }
}

impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let record = Self::new(position.rule(), position.size(), position.moves().to_vec());
        Self { outcome: position.outcome(), ..record }
    }
}

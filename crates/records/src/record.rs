use std::collections::BTreeMap;

use super::{Format, RecordError, Tree, offset, psq, typed};
use crate::printable;
use pentad_game::{Colour, GameError, Move, Outcome, Point, Position, Rule, Setup, Size};

/// One game or position, with what is known about it: a line of a [`Tree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The stones and the side to move before the first move, unless Black starts on an empty
    /// board. The record's own rule and size apply to it.
    pub setup: Option<Setup>,
    /// The stones played. Without a setup or passes, they alternate from Black.
    pub moves: Vec<Point>,
    /// For each pass, in order, how many of the moves came before it.
    pub passes: Vec<usize>,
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
    /// Remarks by move number, from 1, not counting passes. The one at 0 is on the whole game.
    pub comments: BTreeMap<usize, String>,
}

impl Record {
    /// A game of these moves, about which nothing else is known.
    pub fn new(rule: Rule, size: Size, moves: Vec<Point>) -> Self {
        Self { rule, size, moves, ..Self::default() }
    }

    /// What stood on the board before the first move.
    pub fn start(&self) -> Setup {
        let mut setup = self.setup.clone().unwrap_or_default();
        (setup.rule, setup.size) = (self.rule, self.size);
        setup
    }

    /// The moves and the passes, in their order.
    pub fn history(&self) -> Vec<Move> {
        let mut history = Vec::with_capacity(self.moves.len() + self.passes.len());
        let mut passes = self.passes.iter().peekable();
        for (index, &point) in self.moves.iter().enumerate() {
            while passes.next_if(|&&before| before <= index).is_some() {
                history.push(Move::Pass);
            }
            history.push(Move::Play(point));
        }
        history.extend(passes.map(|_| Move::Pass));
        history
    }

    /// Adds a move or a pass at the end.
    pub fn push(&mut self, turn: Move) {
        match turn {
            Move::Play(point) => self.moves.push(point),
            Move::Pass => self.passes.push(self.moves.len()),
        }
    }

    /// Whose turn it is at the end.
    pub fn to_move(&self) -> Colour {
        let first = self.setup.as_ref().map_or(Colour::Black, |setup| setup.to_move);
        Colour::after(first as usize + self.moves.len() + self.passes.len())
    }

    /// Whether the moves tell the whole story, with no setup and no pass.
    pub fn is_plain_game(&self) -> bool {
        self.setup.as_ref().is_none_or(Setup::is_initial) && self.passes.is_empty()
    }

    /// The position after the last move. This cannot fail for a record as it was read.
    pub fn position(&self) -> Result<Position, GameError> {
        let mut position = self.start().position()?;
        self.history().into_iter().try_for_each(|turn| position.make(turn))?;
        Ok(position)
    }

    /// The same position as moves that alternate from Black, if the stones allow such an order.
    /// One closing pass is left where the other side would be to move without it.
    ///
    /// ```
    /// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
    /// use pentad::{game::parse_moves, records::Reader};
    ///
    /// let sgf = b"(;AB[hh][ih]AW[hg];W[ig])";
    /// let record = Reader::new().trees(&sgf[..], "")?.next().unwrap()?.record()?;
    /// assert_eq!(record.moves, parse_moves("i9")?);
    /// assert_eq!(record.in_turns().unwrap().moves, parse_moves("h8h9i8i9")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_turns(mut self) -> Option<Self> {
        if self.is_plain_game() {
            return Some(self);
        }
        let (start, to_move) = (self.start(), self.to_move());
        let mut stones = [start.black, start.white];
        for (ply, turn) in (start.to_move as usize..).zip(self.history()) {
            stones[ply % 2].extend(turn.point());
        }
        let count = stones[0].len() + stones[1].len();
        let moves = (0..count).map(|ply| stones[ply % 2].get(ply / 2).copied());
        let moves = moves.collect::<Option<_>>().filter(|_| start.dead.is_empty())?;
        let given = count - self.moves.len();
        let renumber = |(number, text)| (if number == 0 { 0 } else { number + given }, text);
        self.comments = self.comments.into_iter().map(renumber).collect();
        let passes = Vec::from_iter((to_move != Colour::after(count)).then_some(count));
        Some(Self { setup: None, moves, passes, ..self })
    }

    /// The game as a file's text, with a final line break. Such texts join into a file of many.
    ///
    /// A [`Writer`](super::Writer) does the same, and says what the format could not keep.
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Pos => typed::write(self),
            Format::Offset => offset::write(&self.alternating()),
            Format::Psq => self.to_psq(&[]),
            Format::Sgf => {
                let mut tree = Tree::of_record(self);
                tree.details.reason = self.reason.as_deref().map(printable);
                tree.to_sgf()
            }
        }
    }

    /// The game as psq, with the milliseconds that each move took.
    #[doc(hidden)]
    pub fn to_psq(&self, times: &[u32]) -> String {
        psq::write(&self.alternating(), times)
    }

    /// The result on the board at this record's end. A setup with a five of each colour has none.
    pub(super) fn shown_by(&self, end: &Position) -> Option<Outcome> {
        end.outcome().filter(|_| self.start().check().is_ok())
    }

    /// As much of the game as a format without setups and passes can hold.
    pub(super) fn alternating(&self) -> Self {
        let mut record = self.clone();
        loop {
            if let Some(record) = record.clone().in_turns() {
                return Self { passes: Vec::new(), ..record };
            }
            match record.passes.first() {
                Some(&first) => record.moves.truncate(first),
                None => (record.setup, record.moves) = (None, Vec::new()),
            }
            (record.passes, record.outcome) = (Vec::new(), None);
        }
    }

    /// The tree of a game just read. `line_of` finds a move or pass, by its index, in the file.
    pub(super) fn checked(mut self, line_of: impl Fn(usize) -> usize) -> Result<Tree, RecordError> {
        let start = self.start().position();
        let mut position = start.map_err(|error| RecordError::at(line_of(0), error))?;
        for (index, turn) in self.history().into_iter().enumerate() {
            let made = position.make(turn);
            made.map_err(|error| RecordError::at(line_of(index), bad_move(index + 1, &error)))?;
        }
        self.outcome = self.outcome.or_else(|| self.shown_by(&position));
        let (tree, depth) = (Tree::of_record(&self), self.moves.len() + self.passes.len());
        tree.check_limits(depth).map_err(|error| RecordError::at(line_of(0), error))?;
        Ok(tree)
    }
}

/// Moves that place a setup's live stones and leave its side to move. A side without any passes.
pub(super) fn as_moves(setup: &Setup, mut mover: Colour) -> Vec<Move> {
    let mut stones = [setup.black.iter(), setup.white.iter()];
    let mut moves = Vec::new();
    while stones.iter().any(|left| left.len() > 0) || mover != setup.to_move {
        moves.push(stones[mover as usize].next().map_or(Move::Pass, |&point| Move::Play(point)));
        mover = !mover;
    }
    moves
}

pub(super) fn bad_move(number: usize, error: &GameError) -> String {
    let advice = if matches!(error, GameError::OffBoard(..)) { "; is the size right?" } else { "" };
    format!("move {number}: {error}{advice}")
}

impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let mut record = Self::new(position.rule(), position.size(), Vec::new());
        record.setup = Some(position.start()).filter(|start| !start.is_initial());
        position.history().into_iter().for_each(|turn| record.push(turn));
        Self { outcome: position.outcome(), ..record }
    }
}

//! What a brain can be told.

use std::fmt;

use super::{database::Request, info::Info, modes::Step};
use crate::game::{Point, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// `START n` or `RECTSTART w,h`.
    Start(Size),
    /// Yixin-Board's `START w h`.
    StartSides(Size),
    Restart,
    Takeback(Point),
    Play(Point),
    /// `YXBOARD`: a position without a search.
    Arrange(Vec<(Point, Field)>),
    Search(Search),
    Info(Info),
    Stop,
    End,
    About,
    Help,
    Show,
    ShowInfo,
    ShowForbidden,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    ClearTable,
    Database(Request),
    /// One of Yixin-Board's commands that needs no reply and that Pentad lacks, with its name.
    Ignored(String),
    /// A malformed command, with the cause.
    Malformed(String),
    /// An unknown command, with its name.
    Unknown(String),
}

impl Command {
    pub fn is_search(&self) -> bool {
        matches!(self, Self::Search(_))
    }
}

/// A command that is answered by thinking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Begin,
    Turn(Point),
    Board(Vec<(Point, Field)>),
    /// Scores this many of the best moves.
    Best(usize),
    /// Finds the move that brings the score nearest to this.
    BalanceOne(i32),
    /// The same, with the opponent's reply.
    BalanceTwo(i32),
    /// Takes the step of the swap2 opening that follows these stones.
    Swap2(Vec<Point>),
    /// A step of one of Yixin-Board's opening modes, with the moves that came with it.
    Mode(Step, Vec<Point>),
}

/// Whose stone a line of `BOARD` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Own,
    Opponent,
    Dead,
}

/// Prints points as the protocol does: `7,7 8,7`.
pub(super) struct Pairs<'a>(pub &'a [Point]);

impl fmt::Display for Pairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, point)| {
            write!(f, "{}{},{}", if index == 0 { "" } else { " " }, point.x(), point.y())
        })
    }
}

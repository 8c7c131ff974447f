use super::{Point, Size};

/// Why some text or move does not fit the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The text is not a point.
    #[error("{0:?} is not a point: write a column letter and a row number, such as h8")]
    BadPoint(String),
    /// The text is not a supported board size.
    #[error("{0:?} is not a board size: write 15 or 19x15, with sides from 5 to 26")]
    BadSize(String),
    /// The text names no rule.
    #[error("{0:?} is not a rule: choose freestyle, standard, renju, caro or caro-exact")]
    BadRule(String),
    /// The point lies outside the board.
    #[error("{0} is off the {width}x{height} board", width = .1.width(), height = .1.height())]
    OffBoard(Point, Size),
    /// The point already holds a stone.
    #[error("{0} is already taken")]
    Taken(Point),
    /// A setup has two stones on the point.
    #[error("{0} is given twice")]
    GivenTwice(Point),
    /// A setup has a winning row of each colour.
    #[error("both Black and White have a five")]
    TwoWinners,
    /// The text names no colour.
    #[error("{0:?} is not a colour: write black or white")]
    BadColour(String),
    /// The text names no outcome.
    #[error("{0:?} is not a result: write black, white or draw")]
    BadOutcome(String),
}

/// The start of some bad input: enough to recognise it, too little to flood a log.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

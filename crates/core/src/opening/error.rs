use super::{Choice, OpeningRule};
use crate::game::{GameError, Point};

/// Why some text or action does not fit an opening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The text names no opening rule.
    #[error(
        "{0:?} is not an opening rule: choose swap2, rif, yamaguchi, soosorv-8 or taraguchi-10"
    )]
    BadRule(String),
    /// The text is no action.
    #[error("{0:?} is not an action: write points, swap, declare N, offer POINTS or choose POINT")]
    BadAction(String),
    /// The board cannot hold the rule's central squares.
    #[error("{0} needs a board of at least {side}x{side}", side = .0.min_side())]
    SmallBoard(OpeningRule),
    /// Swap2 has no decision at this number of stones.
    #[error("swap2 goes on from 0, 3 or 5 stones, not from {0}")]
    BadStoneCount(usize),
    /// The opening is over.
    #[error("the opening is over")]
    Over,
    /// The action is none of these choices.
    #[error("now you must {}", alternatives(.0))]
    Expected(Vec<Choice>),
    /// The stone lies outside the central square, given by two corners, that its move must be in.
    #[error("{point} is too far out: move {number} goes {}", area(*.corners))]
    #[non_exhaustive]
    OutsideSquare {
        /// The stone.
        point: Point,
        /// Its move number, from 1.
        number: usize,
        /// The square's lowest and highest point.
        corners: [Point; 2],
    },
    /// The point is offered twice.
    #[error("{0} is offered twice")]
    Repeated(Point),
    /// The two offers make the same shape.
    #[error("{0} and {1} are symmetric, so they count as one offer")]
    Symmetric(Point, Point),
    /// The chosen point is not on offer.
    #[error("{0} is not one of the offered moves")]
    NotOffered(Point),
    /// A point is malformed, taken or off the board.
    #[error(transparent)]
    Game(#[from] GameError),
}

fn alternatives(choices: &[Choice]) -> String {
    choices.iter().map(Choice::to_string).collect::<Vec<_>>().join(" or ")
}

fn area([low, high]: [Point; 2]) -> String {
    if low == high { format!("on {low}") } else { format!("in the square from {low} to {high}") }
}

/// The start of some bad input: enough to recognise it, too little to flood a log.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

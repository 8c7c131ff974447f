//! The best moves in a position, and the review of games.

mod confirm;
mod game;
mod judge;
mod many;
mod opening_rule;
mod puzzle;
mod reason;
mod review;
mod reviewed;
mod search;
mod tally;
mod threats;
mod variation;
mod verdict;

pub use confirm::confirm;
pub use game::Game;
pub(crate) use game::as_moves;
pub use many::{Batch, GameReview};
pub use puzzle::Puzzle;
pub use reason::{Reason, ReasonKind};
pub use review::{BookExit, Review, ReviewOptions, ReviewResult};
pub use reviewed::{Phase, ReviewedMove, Standing};
pub use search::{RankedLine, SearchOptions, SearchResult};
pub use tally::{PlayerTotals, Tally, Totals};
pub use variation::Variation;
pub use verdict::Verdict;

//! The best moves in a position, and the review of a game.

mod confirm;
mod judge;
mod review;
mod search;
mod variation;
mod verdict;

pub use confirm::confirm;
pub use review::{Review, ReviewOptions, ReviewResult, ReviewedMove};
pub use search::{RankedLine, SearchOptions, SearchResult};
pub use variation::Variation;
pub use verdict::Verdict;

//! Game reviews and balanced openings.

mod balance;
mod best;
mod confirm;
mod openings;
mod review;
mod variation;
mod verdict;

pub use balance::PairSearch;
pub use best::{mirrors, search_json};
pub use confirm::confirm;
pub use openings::OpeningRecipe;
pub use review::{Review, ReviewedMove};
pub use variation::Variation;
pub use verdict::Verdict;

pub use crate::opening::offers::are_symmetric;

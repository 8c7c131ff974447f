//! Game reviews and balanced openings.

mod best;
mod confirm;
mod review;
mod variation;
mod verdict;

pub use best::search_json;
pub use confirm::confirm;
pub use review::{Review, ReviewedMove};
pub use variation::Variation;
pub use verdict::Verdict;

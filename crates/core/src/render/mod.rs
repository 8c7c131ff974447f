//! Boards and reviews as text, SVG, HTML and trees.

mod page;
mod tables;
mod trees;

pub use page::{SHARED_WITH_THE_BOARD, review_page};
pub use tables::{caption, review_table, search_table};
pub use trees::{add_review, add_search, leads_to};

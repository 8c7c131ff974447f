//! Searches and reviews as text and as trees.

mod tables;
mod trees;

pub use tables::{caption, remark, review_table, search_table, state, tally};
pub use trees::{add_review, add_search, leads_to};

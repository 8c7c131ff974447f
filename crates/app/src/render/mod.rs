//! Searches and reviews as text and as trees.

mod reviews;
mod tables;
mod trees;

pub use reviews::{
    GAMES_HEADING, accuracy, accuracy_and_margin, decision, findings, game_row, other_cause,
    remark, result, review_table, tally, totals_table,
};
pub use tables::{caption, search_table, state};
pub use trees::{add_review, add_search, leads_to, puzzle_tree};

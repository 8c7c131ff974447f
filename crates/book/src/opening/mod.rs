//! A book read under an opening rule.
//!
//! A book stores plain minimax only. What a swap, a declaration or an offer is worth follows from
//! that over the first few moves, so one book serves every opening rule at once.

mod advice;
mod plan;
mod stage;
mod study;
#[cfg(test)]
mod tests;
mod values;

pub use advice::{Advice, StudyResult};
pub use stage::{Announced, Stage};
pub use study::Study;

//! Sample files: self-play games, with what the search thought of each move.

mod file;
mod game;
mod shelf;
#[cfg(test)]
mod tests;

pub use file::{EXTENSION, SampleWriter};
pub use game::{Detour, PolicyTarget, SampleGame, SampleMove};
pub use shelf::{Listing, Shelf};

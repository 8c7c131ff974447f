//! Sample files: self-play games, with what the search thought of each move.

mod file;
mod game;
mod shelf;
#[cfg(test)]
mod tests;

pub use file::{EXTENSION, Writer};
pub use game::{Choice, Detour, Game, Move};
pub use shelf::{Listing, Shelf};

//! Sample files: self-play games, with what the search thought of each move.

mod file;
mod game;
mod shelf;
#[cfg(test)]
mod tests;

pub use file::{EXTENSION, Writer};
pub use game::{Detour, Game, Move, Rival};
pub use shelf::{Listing, Shelf};

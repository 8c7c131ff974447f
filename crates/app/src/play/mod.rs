//! A game between a person and the engine: its rules, its players and its saved form.

#[cfg(not(target_family = "wasm"))]
pub mod dialogue;
mod game;
mod level;
mod opponent;
mod saved;

pub use game::{Conditions, Ending, Game, Terms};
pub use level::Level;

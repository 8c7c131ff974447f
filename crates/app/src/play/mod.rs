//! A game between a person and the engine: its rules, its players and its saved form.

#[cfg(not(target_family = "wasm"))]
pub mod dialogue;
mod draw;
mod game;
mod ladder;
mod level;
mod opponent;
mod saved;

pub use draw::{DrawOffer, DrawResult};
pub use game::{Conditions, Ending, Game, GameClock, Terms};
pub(crate) use ladder::ladder_report;
pub use level::Level;
pub use pentad_ladder::Rung;

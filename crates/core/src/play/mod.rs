//! A game between a person and the engine: its rules, its players and its saved form.

mod game;
mod level;
mod saved;
mod session;

pub use game::{Conditions, Ending, Game, Terms};
pub use level::Level;
pub use session::Session;

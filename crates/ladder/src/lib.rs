//! Twelve opponents whose strength stays put while the engine improves.
//!
//! They are a small player of their own, which asks the board what a stone would make and shares
//! nothing else with the engine. Nodes limit it and integers decide, so a seed gives the same game
//! on every machine. A test pins those games: any change to them needs a new calibration.
//!
//! ```
//! use pentad_core::game::{Position, Rule, Size, parse_moves};
//! use pentad_ladder::Rung;
//!
//! let position = Position::from_moves(Rule::Renju, Size::default(), &parse_moves("h8i9")?)?;
//! let point = Rung::try_from(4)?.play(&position, 7).unwrap();
//! assert!(position.is_legal(point));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
mod glance;
mod reading;
mod rung;
mod skill;
#[cfg(test)]
mod tests;
mod values;

pub use rung::{BadRung, Rung};
pub use skill::Decision;

//! The tournament manager: brains as child processes, and the referee of their games.
//!
//! A [`Tournament`] plays the games of a [schedule](pentad_results::Schedule) on several threads,
//! and saves each as it ends. [`check`] examines one brain.

pub mod check;

mod brain;
mod checksums;
mod journal;
mod league;
mod openings;
mod program;
mod referee;
mod runner;
mod tournament;

pub use checksums::schedule;
pub use league::League;
pub use openings::Openings;
pub use program::entrant;
pub use tournament::{News, Tournament};

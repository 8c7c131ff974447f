//! The manager's side: brains as child processes, games, pairings, Elo and SPRT.
//!
//! A [`Plan`] lists the games of a tournament. A [`Runner`] referees them on several threads, a
//! [`Journal`] saves each as it ends, and [`Standings`] adds them up.

pub mod stats;

mod brain;
mod entrant;
mod journal;
mod plan;
mod played;
mod referee;
mod results;
mod runner;
mod standings;
mod table;
mod time;

pub use entrant::{Entrant, InfoOption};
pub use journal::Journal;
pub use plan::{Conditions, Fixture, OpeningSource, Plan};
pub use played::{Ending, Game};
pub use results::Results;
pub use runner::{Event, Runner};
pub use standings::Standings;
pub use time::TimeControl;

/// The start of some foreign text, on one line and with nothing that a terminal would obey.
fn excerpt(text: &str) -> String {
    pentad_core::text::printable(&text.trim().chars().take(200).collect::<String>())
}

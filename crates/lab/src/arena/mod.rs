//! The tournament manager: brains as child processes, games, pairings, Elo and SPRT.
//!
//! A [`Schedule`] lists the games of a tournament. A [`Tournament`] referees them on several threads,
//! saves each as it ends, and adds them up in its [`Standings`].

pub mod stats;

mod brain;
mod checksums;
mod entrant;
mod journal;
mod lines;
mod openings;
mod options;
mod played;
mod referee;
mod results;
mod runner;
mod schedule;
mod scoreline;
mod standings;
mod table;
mod time;
mod tournament;

pub use brain::SearchInfo;
pub use entrant::Entrant;
use journal::Journal;
pub use openings::Openings;
pub use options::{BrainLimit, InfoOption};
pub use played::{PlayedGame, Termination, Thought};
pub use results::Results;
pub use schedule::{Fixture, MatchConditions, OpeningSource, Schedule};
use scoreline::Scoreline;
pub use standings::Standings;
pub use time::TimeControl;
pub use tournament::{News, Tournament};

/// The start of some foreign text, on one line and with nothing that a terminal would obey.
fn excerpt(text: &str) -> String {
    pentad_records::printable(&text.trim().chars().take(200).collect::<String>())
}

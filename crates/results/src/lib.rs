//! Tournaments on paper: their conditions, result files, standings and ratings.
//!
//! A [`Schedule`] lists the games of a tournament. [`Results`] takes in schedules and games, from
//! files or as they are played, and adds them up in a [`Summary`]. Nothing here runs a brain.
//!
//! This crate serves the `pentad` program, and may change in any release.

#![allow(missing_docs)]

pub mod commands;
pub mod stats;
pub mod table;

mod entrant;
mod file;
mod lines;
mod options;
mod played;
mod results;
mod roster;
mod schedule;
mod search_info;
mod standings;
mod time;

pub use entrant::Entrant;
pub use file::{is_results, plan_line};
pub use lines::WholeLines;
pub use options::{BrainLimit, InfoOption};
pub use played::{PlayedGame, Termination, Thought, TimedMove};
pub use results::Results;
pub use schedule::{Fixture, MatchConditions, OpeningSource, Schedule};
pub use search_info::SearchInfo;
pub use standings::{RatingsAfter, StandingsRow, Summary, WinDrawLoss};
pub use time::{GameClock, TimeControl};

/// The start of some foreign text, on one line and with nothing that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    pentad_records::printable(&text.trim().chars().take(200).collect::<String>())
}

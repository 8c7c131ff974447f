//! What the human can type.

use std::{path::PathBuf, str::FromStr};

use crate::play::Level;
use anyhow::{Error, Result, anyhow};
use pentad_core::opening::{Action, OpeningError};

pub const HELP: &str = "\
h8           play there; or click, or use the arrow keys and Enter
pass         give your turn away
undo         take back your last move and the reply
hint         ask what the engine would do, at full strength
draw         offer a draw
resign       give up
rematch      play again, with the colours exchanged
rung N       change to an opponent of fixed strength, from 1 to 12
level L      change to beginner, easy, medium, hard, full, or 0 to 100
save [FILE]  save now and after every move; a .sgf, .lib or .psq name exports instead
quit         leave";

#[derive(Debug, PartialEq)]
pub enum Command {
    Act(Action),
    Undo,
    Hint,
    Draw,
    Resign,
    Rematch,
    Level(Level),
    Save { path: Option<PathBuf>, replace: bool },
    Help,
    Quit,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("draw", "") | ("offer", "draw" | "a draw") => Self::Draw,
            ("resign", "") => Self::Resign,
            ("rematch", "") => Self::Rematch,
            ("rung", rung) => Self::Level(Level::Rung(rung.parse()?)),
            ("level", level) => Self::Level(level.parse()?),
            (verb @ ("save" | "save!"), path) => {
                let path = Some(path.trim_matches('"')).filter(|path| !path.is_empty());
                Self::Save { path: path.map(PathBuf::from), replace: verb == "save!" }
            }
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            _ => Self::Act(action(line)?),
        })
    }
}

/// A bare number is a declaration.
fn action(line: &str) -> Result<Action> {
    line.parse().map(Action::Declare).or_else(|_| line.parse()).map_err(|error| match error {
        OpeningError::BadAction(text) => {
            anyhow!("{text:?} is neither a point such as h8 nor a command; type help")
        }
        error => error.into(),
    })
}

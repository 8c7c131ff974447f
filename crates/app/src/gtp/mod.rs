//! The Go Text Protocol, version 2, with the analysis commands of Leela Zero and KataGo.

mod analysis;
mod clock;
mod commands;
mod game;
mod inbox;
mod syntax;
mod think;

use std::{
    io::{self, Read, Write},
    num::NonZero,
};

use anyhow::{Result, anyhow};
use clock::PlayerClock;
use game::Game;
use inbox::{Inbox, MAX_LINE};
use pentad_core::game::{Rule, Setup, Size};
use syntax::Command;

use crate::{Limits, Session, play::Level};

/// What GTP has no standard way to say.
pub struct GtpOptions {
    /// Also replaces the rule of a loaded file.
    pub rule: Option<Rule>,
    /// The board, until the controller names one.
    pub size: Size,
    /// Whether a forbidden move is played and loses, rather than refused.
    pub fouls_lose: bool,
    /// Who chooses the moves. An analysis is always at full strength.
    pub level: Level,
    /// For a move, beside any clock.
    pub limits: Limits,
    /// Makes the moves repeatable.
    pub seed: Option<u64>,
    /// How many moves an analysis shows.
    pub lines: NonZero<u16>,
}

/// One conversation with a controller.
struct Gtp<W> {
    session: Session,
    options: GtpOptions,
    game: Game,
    /// What each game starts with.
    full_clock: Option<PlayerClock>,
    /// Black's and White's.
    clocks: [Option<PlayerClock>; 2],
    inbox: Inbox,
    output: W,
    /// Whether the first line of the response is already out.
    is_streaming: bool,
}

/// Answers the commands of `input` until it ends or says `quit`.
pub fn converse(
    session: Session,
    options: GtpOptions,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> Result<()> {
    let game = Game::new(Setup::new(options.rule.unwrap_or_default(), options.size))?;
    let (inbox, full_clock, clocks) = (Inbox::open(input), None, [None; 2]);
    let mut gtp =
        Gtp { session, options, game, full_clock, clocks, inbox, output, is_streaming: false };
    while let Some(line) = gtp.inbox.take()? {
        let Some(mut command) = Command::parse(&String::from_utf8_lossy(&line)) else { continue };
        // The limit does not count a comment.
        let is_cut = line.len() > MAX_LINE && !line.contains(&b'#');
        let response = match is_cut {
            true => Err(anyhow!("a command is at most {MAX_LINE} bytes")),
            false => gtp.obey(&mut command),
        };
        gtp.respond(&command.id, response)?;
        if command.name == "quit" {
            break;
        }
    }
    Ok(())
}

impl<W: Write> Gtp<W> {
    fn respond(&mut self, id: &str, response: Result<String>) -> Result<()> {
        let text = match (std::mem::take(&mut self.is_streaming), response) {
            (false, Ok(text)) => format!("={id} {text}\n\n"),
            (false, Err(error)) => format!("?{id} {error}\n\n"),
            (true, Ok(last_lines)) => last_lines + "\n",
            (true, Err(error)) if error.is::<io::Error>() => return Err(error),
            (true, Err(error)) => {
                self.session.knowledge.notes.say(error);
                "\n".into()
            }
        };
        Ok(think::say(&mut self.output, &text)?)
    }
}

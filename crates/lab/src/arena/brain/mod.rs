//! The manager's half of the dialogue with a brain.

mod group;
mod memory;
mod process;
mod reply;

use std::time::{Duration, Instant};

use anyhow::Result;
use pentad_core::{engine::Control, game::Position};
use pentad_results::{GameClock, MatchConditions, Termination, commands};
pub use process::Process;
pub use reply::Reply;

/// The time, before the tolerance, for what is off the clock: starting up and taking in options.
pub const SET_UP_TIME: Duration = Duration::from_secs(10);
/// The time that a brain gets to exit, or to follow an `ERROR` at the start with `OK`.
const GRACE: Duration = Duration::from_secs(1);
/// For how long after its own reply a brain may still drop commands, on a busy machine.
pub const DEAF_TIME: Duration = Duration::from_millis(100);
/// How long that usually lasts at most.
const REST: Duration = Duration::from_millis(10);

/// Why a dialogue cannot go on.
#[derive(Debug)]
pub enum Halt {
    /// The brain misbehaved, in this way.
    Fault(Termination, String),
    /// The tournament was stopped.
    Stopped,
}

/// Whether a brain takes a command right after its own move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hearing {
    /// It has not moved yet, or does not answer `ABOUT`.
    Unknown,
    /// It got one `ABOUT` right after its first move, and has not answered so far.
    Probed,
    Prompt,
    Deaf,
}

/// A brain that is ready for commands.
pub struct ChildBrain {
    process: Process,
    /// What follows `INFO` in each line before a game.
    info: Vec<String>,
    set_up_time: Duration,
    /// Whether it is set up for a game, and has not been asked anything since.
    is_ready: bool,
    /// Whether it answers `ABOUT`. Unknown before its first game.
    answers_about: Option<bool>,
    /// The stones that it knows of, once it has been given a board.
    stones_seen: Option<usize>,
    replied_at: Option<Instant>,
    hearing: Hearing,
    /// Whether an error came before its latest move.
    objected: bool,
    /// Its errors about the options of the latest game.
    pub complaints: Vec<String>,
}

impl ChildBrain {
    pub fn launch(conditions: &MatchConditions, number: usize, stop: &Control) -> Result<Self> {
        Ok(Self {
            process: Process::of(&conditions.brains[number], stop)?,
            info: conditions.info_for(number),
            set_up_time: SET_UP_TIME + Duration::from_millis(conditions.limits.tolerance_ms),
            is_ready: false,
            answers_about: None,
            stones_seen: None,
            replied_at: None,
            hearing: Hearing::Unknown,
            objected: false,
            complaints: Vec::new(),
        })
    }

    /// Clears the board, and gives the rule, the limits and the brain's own options.
    pub fn new_game(&mut self, conditions: &MatchConditions) -> Result<(), Halt> {
        if self.is_ready {
            return Ok(());
        }
        self.wait_until_listening()?;
        if self.hearing == Hearing::Probed {
            self.hearing = Hearing::Deaf;
        }
        self.start(commands::start(conditions.size))?;
        self.stones_seen = None;
        self.process.send(&format!("INFO {}", self.info.join("\nINFO ")));
        if self.answers_about == Some(true) {
            // Acting on an option can take a second, which must not count as thinking.
            self.complaints = self.ping()?;
        }
        self.is_ready = true;
        Ok(())
    }

    /// Asks for the next move. The reply is points or `SWAP`, legal or not.
    pub fn ask_move(&mut self, position: &Position, clock: &mut GameClock) -> Result<Reply, Halt> {
        let stones = position.moves().len();
        let command = match position.moves().last() {
            Some(&last) if self.stones_seen == Some(stones - 1) => {
                format!("TURN {}", commands::point(last))
            }
            None => "BEGIN".to_owned(),
            Some(_) => commands::owned_stones("BOARD", position),
        };
        self.stones_seen = Some(stones + 1);
        self.ask(&command, clock)
    }

    /// Asks for the next step of a swap2 opening. The reply is points or `SWAP`, legal or not.
    pub fn ask_swap2(&mut self, position: &Position, clock: &mut GameClock) -> Result<Reply, Halt> {
        let reply = self.ask(&commands::bare_stones("SWAP2BOARD", position), clock)?;
        if !self.objected {
            return Ok(reply);
        }
        // Some brains reject stones without an owner, and then answer for an empty board.
        self.ask(&commands::owned_stones("SWAP2BOARD", position), clock)
    }

    /// The most bytes that it has held since the last call.
    pub fn take_peak_memory(&mut self) -> Option<u64> {
        self.process.take_peak_memory()
    }

    /// Lets the brain exit in good order, which some need to save what they have learnt.
    pub fn dismiss(mut self) {
        self.process.send("END");
        self.process.hang_up(GRACE);
    }

    /// An `ABOUT` ahead of the first start shows, with no waiting, whether the brain answers it.
    fn start(&mut self, command: String) -> Result<(), Halt> {
        let is_first = self.answers_about.is_none();
        self.process.send(&if is_first { format!("ABOUT\n{command}") } else { command.clone() });
        self.answers_about.get_or_insert(false);
        let (mut time, mut error) = (self.set_up_time, None);
        loop {
            match self.process.receive(&mut time)? {
                Some(Reply::Ok) => return Ok(()),
                Some(Reply::About { learns, goes_deaf }) => {
                    self.answers_about = Some(true);
                    if goes_deaf {
                        self.hearing = Hearing::Deaf;
                    }
                    // No game may draw on the ones before it, unless a later option allows that.
                    if learns && is_first {
                        self.info.insert(0, "database_readonly 1".into());
                    }
                }
                Some(Reply::Error(text)) => {
                    // Unless `ABOUT` has been answered, this may be about that.
                    if error.replace(text).is_some() || self.answers_about == Some(true) {
                        time = time.min(GRACE);
                    }
                }
                Some(Reply::Swap | Reply::Points(..)) => {}
                None => return Err(silence(&command, self.set_up_time, error)),
            }
        }
    }

    fn ask(&mut self, command: &str, clock: &mut GameClock) -> Result<Reply, Halt> {
        self.is_ready = false;
        self.wait_until_listening()?;
        let (allowance, sent_at) = (clock.allowance(), Instant::now());
        self.process.send(&format!("INFO time_left {}\n{command}", clock.left_ms()));
        // The brain may already have been running before the write returned.
        let mut time = allowance.saturating_sub(sent_at.elapsed().min(DEAF_TIME));
        let mut error = None;
        loop {
            match self.receive(&mut time)? {
                Some(reply @ (Reply::Points(..) | Reply::Swap)) => {
                    clock.charge(allowance - time);
                    (self.replied_at, self.objected) = (Some(Instant::now()), error.is_some());
                    if self.hearing == Hearing::Unknown && self.answers_about == Some(true) {
                        self.process.send("ABOUT");
                        self.hearing = Hearing::Probed;
                    }
                    return Ok(reply);
                }
                Some(Reply::Error(text)) => error = Some(text),
                Some(Reply::Ok | Reply::About { .. }) => {}
                None => return Err(silence(command, allowance, error)),
            }
        }
    }

    /// Some brains drop a command that comes right after their own move. A pause after each move
    /// would slow fast games, so only those get one.
    fn wait_until_listening(&mut self) -> Result<(), Halt> {
        let replied_at = self.replied_at.take();
        loop {
            let rest = match self.hearing {
                Hearing::Unknown => REST,
                Hearing::Probed | Hearing::Deaf => DEAF_TIME,
                Hearing::Prompt => Duration::ZERO,
            };
            let mut time =
                replied_at.map_or(Duration::ZERO, |at| rest.saturating_sub(at.elapsed()));
            // What it has said out of turn must not pass for its next reply.
            if self.receive(&mut time)?.is_none() {
                return Ok(());
            }
        }
    }

    /// Waits until it has taken in its options. Returns the errors on the way.
    fn ping(&mut self) -> Result<Vec<String>, Halt> {
        let (mut errors, mut time) = (Vec::new(), self.set_up_time);
        self.process.send("ABOUT");
        while let Some(reply) = self.process.receive(&mut time)? {
            match reply {
                Reply::About { .. } => return Ok(errors),
                Reply::Error(text) if errors.len() < 10 => errors.push(text),
                _ => {}
            }
        }
        Err(silence("ABOUT", self.set_up_time, None))
    }

    /// The next reply, which may be the answer to the probe.
    fn receive(&mut self, time: &mut Duration) -> Result<Option<Reply>, Halt> {
        let reply = self.process.receive(time)?;
        if self.hearing == Hearing::Probed && matches!(reply, Some(Reply::About { .. })) {
            self.hearing = Hearing::Prompt;
        }
        Ok(reply)
    }
}

/// The fault of a brain that gave no answer, or only an error.
pub fn silence(command: &str, time: Duration, error: Option<String>) -> Halt {
    let command = command.split_whitespace().next().unwrap_or_default();
    match error {
        Some(error) => {
            Halt::Fault(Termination::Refusal, format!("\"{error}\" in reply to {command}"))
        }
        None => Halt::Fault(Termination::Timeout, format!("no reply to {command} in {time:.1?}")),
    }
}

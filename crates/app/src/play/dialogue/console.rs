//! What a game needs from a terminal or a pair of pipes.

use std::time::Instant;

use anyhow::Result;

use super::view::GameView;

/// The longest line that a console takes, in bytes.
pub const MAX_LINE: usize = 4096;

pub enum Typed {
    Line(String),
    Timeout,
    /// The input ended, or the human pressed Ctrl-C.
    Closed,
}

pub trait Console {
    fn has_colour(&self) -> bool;

    /// Shows the view and waits for a line that is not blank, but not past the deadline.
    fn ask(&mut self, view: &GameView, deadline: Option<Instant>) -> Result<Typed>;

    /// Lets time pass until the engine `is_done`. Returns false if the human leaves first.
    fn wait(&mut self, view: &GameView, is_done: &dyn Fn() -> bool) -> Result<bool>;

    /// Leaves the view behind as ordinary output.
    fn close(self: Box<Self>, view: &GameView) -> Result<()>;
}

/// The time left as `0:45`, rounded up so that `0:00` means too late.
pub fn time_left(deadline: Instant) -> String {
    let seconds = deadline.saturating_duration_since(Instant::now()).as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

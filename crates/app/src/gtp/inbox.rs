//! The controller's lines, read on a thread so that an analysis can notice the next one.

use std::{
    io::{self, BufReader, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::service::next_line;

/// Many times what a list of every point needs.
pub const MAX_LINE: usize = 65_536;

pub struct Inbox {
    lines: Receiver<io::Result<Vec<u8>>>,
    /// The line that ended an analysis.
    held: Option<io::Result<Vec<u8>>>,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            let mut lines = std::iter::from_fn(|| next_line(&mut input, MAX_LINE).transpose());
            lines.try_for_each(|line| sender.send(line))
        });
        Self { lines, held: None }
    }

    /// The next line, unless the input has ended.
    pub fn take(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.held.take().or_else(|| self.lines.recv().ok()).transpose()
    }

    /// Whether a line comes, or the input ends, within this time.
    pub fn stirs_within(&mut self, time: Duration) -> bool {
        match self.lines.recv_timeout(time) {
            Ok(line) => self.held = Some(line),
            Err(RecvTimeoutError::Disconnected) => {}
            Err(RecvTimeoutError::Timeout) => return false,
        }
        true
    }
}

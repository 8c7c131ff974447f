//! The progress of a long command.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

/// One line that is kept up to date on a terminal, and otherwise a line now and then.
pub struct Meter {
    pub bar: ProgressBar,
    last_line: Instant,
}

impl Meter {
    pub fn new(bar: ProgressBar) -> Self {
        Self { bar, last_line: Instant::now() }
    }

    pub fn show(&mut self, status: impl FnOnce() -> String) {
        const INTERVAL: Duration = Duration::from_secs(10);
        if io::stderr().is_terminal() {
            self.bar.set_message(status());
        } else if self.last_line.elapsed() >= INTERVAL {
            self.last_line = Instant::now();
            let _ = writeln!(io::stderr(), "{}", status()); // The work goes on unwatched.
        }
    }
}

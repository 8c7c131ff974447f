//! A console for pipes and plain terminals: lines in, a transcript out.

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use pentad_app::play::dialogue::{Console, GameView, MAX_LINE, Typed, time_left};

pub struct LineConsole {
    /// From a thread, since a read cannot time out.
    input: Receiver<Result<String>>,
    /// The title and board printed last, which are not repeated.
    shown: String,
}

impl LineConsole {
    pub fn open() -> Self {
        let (sender, input) = mpsc::sync_channel(0);
        thread::spawn(move || {
            std::iter::from_fn(|| read_line().transpose()).try_for_each(|line| sender.send(line))
        });
        Self { input, shown: String::new() }
    }

    fn print(&mut self, view: &GameView) -> Result<()> {
        let mut out = io::stdout().lock();
        let picture = format!("{}\n{}", view.title, view.board(None));
        if picture != self.shown {
            write!(out, "{}{picture}", if self.shown.is_empty() { "" } else { "\n" })?;
            self.shown = picture;
        }
        Ok(view.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?)
    }
}

impl Console for LineConsole {
    fn has_colour(&self) -> bool {
        crate::terminal::wants_colour()
    }

    fn ask(&mut self, view: &GameView, deadline: Option<Instant>) -> Result<Typed> {
        self.print(view)?;
        if let Some(deadline) = deadline {
            writeln!(io::stdout(), "Time left: {}", time_left(deadline))?;
        }
        loop {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let line = match self.input.recv_timeout(left.unwrap_or(Duration::MAX)) {
                _ if left == Some(Duration::ZERO) => return Ok(Typed::Timeout),
                Ok(line) => line.context("cannot read standard input")?,
                Err(RecvTimeoutError::Timeout) => return Ok(Typed::Timeout),
                Err(RecvTimeoutError::Disconnected) => return Ok(Typed::Closed),
            };
            if !line.is_empty() && !line.starts_with('#') {
                return Ok(Typed::Line(line));
            }
        }
    }

    /// Lines that come early wait their turn, and so does their end.
    fn wait(&mut self, _: &GameView, _: &dyn Fn() -> bool) -> Result<bool> {
        Ok(true)
    }

    fn close(mut self: Box<Self>, view: &GameView) -> Result<()> {
        self.print(view)
    }
}

fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    io::stdin().lock().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= MAX_LINE, "a line is longer than {MAX_LINE} bytes");
    let line = String::from_utf8_lossy(&bytes);
    Ok((!bytes.is_empty()).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

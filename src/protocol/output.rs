//! Writes replies in the form that every manager can read.

use std::{
    fmt::Display,
    io::{self, Write},
};

use super::transcript::Transcript;

/// Keeps its first failure, so that callers need not check each line.
pub(super) struct Output<W> {
    writer: W,
    transcript: Transcript,
    failure: Option<io::Error>,
    is_muted: bool,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W, transcript: Transcript) -> Self {
        Self { writer, transcript, failure: None, is_muted: false }
    }

    /// Sends one line of printable ASCII in one write.
    pub fn line(&mut self, text: impl Display) {
        self.text(text.to_string().replace(|c| !matches!(c, ' '..='~'), "?"));
    }

    /// Sends a `MESSAGE` of one line that may hold a user's words, in UTF-8.
    pub fn note(&mut self, text: impl Display) {
        self.text(format!("MESSAGE {text}").replace('\n', " "));
    }

    /// Sends UTF-8 with its line breaks, in one write. Only the database panel reads such text.
    pub fn text(&mut self, text: impl Display) {
        if self.is_muted {
            return;
        }
        let is_unfit = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        let mut text = text.to_string().replace(is_unfit, " ");
        text.split('\n').for_each(|line| self.transcript.said(line));
        text.push('\n');
        if !self.has_failed() {
            let written = self.writer.write_all(text.as_bytes());
            self.failure = written.and_then(|()| self.writer.flush()).err();
        }
    }

    /// Drops all that is sent from now on.
    pub fn mute(&mut self) {
        self.is_muted = true;
    }

    /// Sends each line of `text` as a `MESSAGE`.
    pub fn message(&mut self, text: impl Display) {
        text.to_string().lines().for_each(|line| self.line(format_args!("MESSAGE {line}")));
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}

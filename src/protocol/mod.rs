//! The Gomocup protocol and Yixin-Board's extensions, over any reader and writer.
//!
//! `protocol.md` is the reference for all that a [`Brain`] accepts and prints.
//!
//! ```
//! use pentad::{engine::Settings, game::Rule, protocol::Brain};
//!
//! let commands = "START 15\nINFO max_node 1000\nTURN h8\n";
//! let mut replies = Vec::new();
//! Brain::new(Settings::default()).rule(Rule::Renju).run(commands.as_bytes(), &mut replies)?;
//! assert!(replies.starts_with(b"OK\n"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! One thread reads and parses, and never waits for a search; the caller's thread carries the
//! commands out in order. They meet in the inbox, which also lets a command steer a search.

mod about;
mod attend;
mod balance;
mod command;
mod conversation;
mod database;
mod draws;
mod inbox;
mod info;
mod listen;
mod modes;
mod output;
#[cfg_attr(not(feature = "programs"), path = "panel/absent.rs")]
mod panel;
mod parse;
mod progress;
mod sequel;
mod setup;
mod think;
mod timekeeper;
mod transcript;

use std::{
    io::{self, Read, Write},
    sync::Arc,
    thread,
};

use {conversation::Conversation, inbox::Inbox, output::Output, transcript::Transcript};

use crate::{engine::Settings, game::Rule};

/// An engine that talks to a manager or a GUI.
pub struct Brain {
    settings: Settings,
    rule: Rule,
    transcript: Transcript,
    inbox: Arc<Inbox>,
    #[cfg(feature = "programs")]
    knowledge: pentad_app::Knowledge,
}

impl Brain {
    /// A brain that plays freestyle with these settings, until `INFO` says otherwise.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            rule: Rule::default(),
            transcript: Transcript::default(),
            inbox: Arc::default(),
            #[cfg(feature = "programs")]
            knowledge: pentad_app::Knowledge::default(),
        }
    }

    /// Sets the rule that holds until `INFO rule` names another.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Records every line that is read or written, with its time.
    pub fn transcript(self, sink: impl Write + Send + 'static) -> Self {
        Self { transcript: Transcript::new(sink), ..self }
    }

    /// A function for any thread, such as a signal's handler, that ends [`run`](Self::run) as `END`
    /// does: a search is given up, and the edits that have come are made and saved.
    pub fn ender(&self) -> impl Fn() + Send + 'static + use<> {
        let inbox = self.inbox.clone();
        move || inbox.end()
    }

    /// Answers commands until `END` or the end of the input, or until `output` fails.
    ///
    /// A thread reads `input`. After a failure it lives on until its pending read returns.
    pub fn run(self, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
        let inbox = self.inbox;
        thread::Builder::new().name("listener".into()).spawn({
            let (inbox, transcript) = (inbox.clone(), self.transcript.clone());
            move || listen::listen(input, &inbox, &transcript)
        })?;
        let output = Output::new(output, self.transcript);
        let conversation = Conversation::new(self.settings, self.rule, &inbox, output);
        #[cfg(feature = "programs")]
        let conversation = conversation.with_knowledge(self.knowledge);
        let result = conversation.run();
        inbox.close();
        result
    }
}

#[cfg(feature = "programs")]
impl Brain {
    /// Takes known results from a book or a `.db`, and adds new ones. A missing file is created.
    /// A strategy is followed instead, beside the book and any other strategies.
    ///
    /// This needs the `programs` feature.
    pub fn book(self, path: impl AsRef<std::path::Path>) -> io::Result<Self> {
        self.with_book(path.as_ref(), false)
    }

    /// Like [`book`](Self::book), but the file must exist and is never changed.
    pub fn read_only_book(self, path: impl AsRef<std::path::Path>) -> io::Result<Self> {
        self.with_book(path.as_ref(), true)
    }

    /// Opens all that `--book` names, and creates nothing if that is more than one book.
    #[doc(hidden)]
    pub fn books(self, paths: &[std::path::PathBuf], is_read_only: bool) -> anyhow::Result<Self> {
        match self.knowledge.add_strategies(paths)? {
            Some(book) => Ok(self.with_book(book, is_read_only)?),
            None => Ok(self),
        }
    }

    fn with_book(mut self, path: &std::path::Path, is_read_only: bool) -> io::Result<Self> {
        let added = self.knowledge.add(path, is_read_only);
        added.map(|()| self).map_err(|cause| io::Error::other(format!("{cause:#}")))
    }
}

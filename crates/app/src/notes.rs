//! Words for the user, beside a result.

use std::{fmt::Display, path::Path};

use pentad_records::printable;

/// Where a front end takes what the user should know, such as a skipped game. The default drops it.
#[derive(Clone, Copy, Default)]
pub struct NoteSink(pub Option<fn(&dyn Display)>);

impl NoteSink {
    /// Passes on a note.
    pub fn say(self, text: impl Display) {
        self.0.inspect(|say| say(&text));
    }
}

/// A file as messages call it.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        printable(&path.to_string_lossy())
    }
}

/// `1 move` or `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `h8 i9`.
pub fn spaced(moves: &[impl ToString]) -> String {
    moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

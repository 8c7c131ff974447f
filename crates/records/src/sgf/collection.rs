//! Cutting a file into its games, so that only one is in memory and a bad one spoils no other.

use super::{declared, read, syntax::Scanner};
use crate::{
    Encoding, Reader, RecordError, Tree,
    error::quote,
    lines::{self, Line},
    text::Text,
};

/// So much of a line is enough to tell whether a game starts in it.
const LOOKAHEAD: usize = 4096;

pub(crate) struct Collection<'a> {
    text: Text<'a>,
    has_begun: bool,
    /// Whether a game has run on to the file's end. After that, brackets are no longer trusted.
    is_torn: bool,
    /// The first encoding that a game declared.
    declared: Option<Encoding>,
}

impl<'a> Collection<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, has_begun: false, is_torn: false, declared: None }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        if !self.find_game()? {
            return Ok(None);
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let mut length = self.measure_game()?;
        if length.is_none() && !std::mem::replace(&mut self.is_torn, true) {
            length = self.measure_game()?;
        }
        let length = length.unwrap_or(self.text.rest().len());
        let scanner = Scanner::new(&self.text.rest()[..length], self.text.line());
        let tree = read::game(scanner, reader, &self.text.warnings);
        if is_first || tree.as_ref().is_ok_and(|tree| !tree.is_ascii()) {
            self.compare_encodings(length);
        }
        self.text.advance(length);
        tree.map(Some)
    }

    /// Files that were joined may each declare their own encoding, and only the first holds.
    fn compare_encodings(&mut self, length: usize) {
        let game = &self.text.rest()[..length];
        let Some(own) = declared(game.as_bytes()) else { return };
        let first = *self.declared.get_or_insert(own);
        let used = self.text.warnings.decoding.get().map(|decoding| decoding.encoding());
        if own != first && used == Some(first) {
            let doubt = format!("this game declares {own}, and is read as {first} like the first");
            self.text.warnings.add(RecordError::at(self.text.line(), doubt));
        }
    }

    /// Passes over titles and comments, and tells whether a game follows.
    fn find_game(&mut self) -> Result<bool, RecordError> {
        loop {
            if self.text.rest().len() < LOOKAHEAD && self.text.read_more()? {
                continue;
            }
            let rest = self.text.rest();
            if rest.starts_with("(;") {
                return Ok(true);
            }
            let blank = rest.len() - rest.trim_start().len();
            if blank > 0 {
                self.text.advance(blank);
                continue;
            }
            let end = rest.char_indices().find(|&(at, c)| c == '\n' || at >= LOOKAHEAD);
            let line = &rest[..end.map_or(rest.len(), |(at, _)| at)];
            let content = lines::without_comment(line);
            let start = if content == "(" { Some(0) } else { game_start(content) };
            if start == Some(0) || line.is_empty() {
                return Ok(!line.is_empty());
            }
            let title = &line[..start.unwrap_or(line.len())];
            let title = Line { number: self.text.line(), text: title.to_owned() };
            self.text.advance(title.text.len());
            self.pass_over(&title)?;
        }
    }

    fn pass_over(&self, title: &Line) -> Result<(), RecordError> {
        let content = title.content();
        let is_stray =
            content.starts_with(')') || content.contains(";B[") || content.contains(";W[");
        if self.has_begun && is_stray {
            let found = quote(&title.text);
            return Err(title.error(format!("expected the ( that starts a game, found {found}")));
        }
        if lines::is_filled(&title.text) {
            lines::pass_over(title, self.has_begun, &self.text.warnings);
        }
        Ok(())
    }

    /// The bytes up to the bracket that closes this game, if there is one.
    fn measure_game(&mut self) -> Result<Option<usize>, RecordError> {
        let (mut at, mut depth, mut place) = (0, 0_usize, Place::Between);
        loop {
            let rest = self.text.rest().as_bytes();
            while let Some(&byte) = rest.get(at) {
                if self.is_torn && byte == b'(' && at > 0 && starts_root(&rest[at - 1..]) {
                    return Ok(Some(at));
                }
                at += 1;
                place = match (place, byte) {
                    (Place::Value, b'\\') => Place::Escape,
                    (Place::Value, b']') | (Place::Comment, b'\n') => Place::Between,
                    (Place::Escape, _) | (Place::Between, b'[') => Place::Value,
                    (Place::Between, b'#' | b'/') => Place::Comment,
                    (Place::Between, b')') if depth <= 1 => return Ok(Some(at)),
                    (Place::Between, b'(' | b')') => {
                        depth = if byte == b'(' { depth + 1 } else { depth - 1 };
                        place
                    }
                    _ => place,
                };
            }
            if !self.text.read_more()? {
                return Ok(None);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Place {
    Between,
    Value,
    Escape,
    Comment,
}

/// Whether the bracket after this byte opens what can only be a game: a line that starts with a
/// node which is no move.
fn starts_root(bytes: &[u8]) -> bool {
    let Some(node) = bytes.strip_prefix(b"\n(;") else { return false };
    !matches!(node.trim_ascii_start(), [b'B' | b'W' | b'b' | b'w', b'[', ..])
}

/// Where a game starts in a line: at `(;`, or at a first `(` with a property straight after it.
pub(crate) fn game_start(line: &str) -> Option<usize> {
    line.match_indices('(').map(|(at, _)| at).find(|&at| {
        let after = line[at + 1..].trim_start();
        let after_name = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        after.starts_with(';') || at == 0 && after_name != after && after_name.starts_with('[')
    })
}

//! SGF's brackets and escapes, with no regard for what a property means.

use std::fmt::Display;

use crate::records::{Reader, RecordError, error::quote, text};

/// One value of a property, such as `B[hh]`.
pub(super) struct Property<'a> {
    /// The name, in capitals.
    pub name: &'a str,
    /// What stands between the brackets, still escaped.
    pub value: &'a str,
    /// Where the value starts in the file.
    pub offset: usize,
}

impl Property<'_> {
    /// The value without its escapes, unless it is blank.
    pub fn text(&self) -> Option<String> {
        let mut text = String::new();
        let mut chars = self.value.chars();
        while let Some(c) = chars.next() {
            // An escaped line break is only there to keep the file's lines short.
            text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
        }
        Some(text).filter(|text| !text.trim().is_empty())
    }
}

/// A place in a file. It counts open brackets instead of recursing, so no file can exhaust the stack.
pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub fn is_done(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Passes over one game, and hands `visit` each property of its main line.
    pub fn game(
        &mut self,
        mut visit: impl FnMut(&Property) -> Result<(), String>,
    ) -> Result<(), RecordError> {
        let start = self.offset();
        // The main line takes the first branch everywhere, so it ends at the first `)`.
        let (mut depth, mut on_main_line) = (0, true);
        loop {
            match self.peek() {
                Some('(') if depth == Reader::MAX_NESTING => {
                    let cause = format!("variations nest over the limit of {depth} deep");
                    return Err(self.error(self.offset(), cause));
                }
                Some('(') => depth += 1,
                Some(_) if depth == 0 => return Err(self.unexpected("the ( that starts a game")),
                Some(')') => (depth, on_main_line) = (depth - 1, false),
                Some(';') => {}
                Some(_) => {
                    self.property(|property| if on_main_line { visit(property) } else { Ok(()) })?;
                    continue;
                }
                None => return Err(self.error(start, "this game lacks its closing )")),
            }
            self.rest = &self.rest[1..];
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn property(
        &mut self,
        mut visit: impl FnMut(&Property) -> Result<(), String>,
    ) -> Result<(), RecordError> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &self.rest[..self.rest.len() - after.len()];
        if word.is_empty() || !after.trim_start().starts_with('[') {
            return Err(self.unexpected("a property such as B[hh]"));
        }
        self.rest = after;
        // Old files spell names out, as in `AddBlack`: only the capitals count.
        let capitals = word.replace(|c: char| c.is_ascii_lowercase(), "");
        let name = if capitals.is_empty() { word.to_ascii_uppercase() } else { capitals };
        while self.peek() == Some('[') {
            let offset = self.offset();
            let value = self.value().ok_or_else(|| self.error(offset, "this [ is never closed"))?;
            let property = Property { name: &name, value, offset };
            visit(&property).map_err(|cause| self.error(offset, cause))?;
        }
        Ok(())
    }

    fn value(&mut self) -> Option<&'a str> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        })?;
        let value = &self.rest[1..end];
        self.rest = &self.rest[end + 1..];
        Some(value)
    }

    /// The next character that is neither space nor part of a comment.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') || self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        self.rest.chars().next()
    }

    /// Passes over the comment lines that may start with `;` before the first game.
    pub fn skip_preamble(&mut self) {
        while self.peek().is_some_and(|c| c != '(') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn error(&self, offset: usize, cause: impl Display) -> RecordError {
        RecordError::at(text::line_at(self.text, offset), cause)
    }

    fn unexpected(&self, wanted: &str) -> RecordError {
        let found = quote(self.rest.lines().next().unwrap_or_default());
        self.error(self.offset(), format!("expected {wanted}, found {found}"))
    }
}

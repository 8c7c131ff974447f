//! SGF's brackets and escapes, with no regard for what a property means.

use std::{borrow::Cow, fmt::Display};

use crate::printable;
use crate::{Reader, RecordError, error::quote, text::line_breaks};

pub(super) const LONGEST_NAME: usize = 64;

/// One value of a property, such as `B[hh]`.
pub(super) struct Property<'a> {
    /// The name, in capitals.
    pub name: Cow<'a, str>,
    /// What stands between the brackets, still escaped.
    pub value: &'a str,
    /// Where the value starts in the game.
    pub offset: usize,
}

impl Property<'_> {
    /// The value without its escapes, unless it is blank.
    pub fn text(&self) -> Option<String> {
        Some(unescape(self.value)).filter(|text| !text.trim().is_empty())
    }
}

pub(super) enum Token {
    Open,
    Close,
    /// A node, whose properties come next.
    Node,
}

/// A place in a game. It counts open brackets instead of recursing, so no file can exhaust the stack.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    first_line: usize,
    rest: &'a str,
    depth: usize,
    /// The name of the property that further values would belong to.
    name: Option<Cow<'a, str>>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, first_line, rest: text, depth: 0, name: None }
    }

    /// The next bracket or node, once the properties of the last node have been taken.
    pub fn token(&mut self) -> Result<Option<Token>, RecordError> {
        let token = match self.peek() {
            None if self.depth == 0 => return Ok(None),
            None => return Err(self.error(0, "this game lacks its closing )")),
            Some('(') if self.depth == Reader::MAX_NESTING => {
                let cause = format!("variations nest over the limit of {} deep", self.depth);
                return Err(self.error(self.offset(), cause));
            }
            Some('(') => {
                self.depth += 1;
                Token::Open
            }
            Some(')') => {
                self.depth = self.depth.saturating_sub(1);
                Token::Close
            }
            Some(';') => Token::Node,
            Some(_) => return Ok(Some(Token::Node)), // Some programs leave out a first semicolon.
        };
        (self.rest, self.name) = (&self.rest[1..], None);
        Ok(Some(token))
    }

    /// The next value of this node.
    pub fn property(&mut self) -> Result<Option<Property<'a>>, RecordError> {
        let name = match (self.peek(), &self.name) {
            (None | Some('(' | ')' | ';'), _) => return Ok(None),
            (Some('['), Some(name)) => name.clone(),
            _ => self.read_name()?,
        };
        let offset = self.offset();
        let value = self.value().ok_or_else(|| self.error(offset, "this [ is never closed"))?;
        self.name = Some(name.clone());
        Ok(Some(Property { name, value, offset }))
    }

    fn read_name(&mut self) -> Result<Cow<'a, str>, RecordError> {
        let length =
            self.rest.bytes().take(LONGEST_NAME).take_while(u8::is_ascii_alphanumeric).count();
        let (word, after) = self.rest.split_at(length);
        let after = after.trim_start();
        if word.is_empty() || !after.starts_with('[') {
            let found = quote(self.rest.lines().next().unwrap_or_default());
            let cause = format!("expected a property such as B[hh], found {found}");
            return Err(self.error(self.offset(), cause));
        }
        self.rest = after;
        let is_small = |c: char| c.is_ascii_lowercase();
        // Old files spell names out, as in `AddBlack`: only the capitals count.
        Ok(match (word.contains(is_small), word.contains(|c: char| c.is_ascii_uppercase())) {
            (false, _) => word.into(),
            (true, true) => word.replace(is_small, "").into(),
            (true, false) => word.to_ascii_uppercase().into(),
        })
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

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> RecordError {
        RecordError::at(self.first_line + line_breaks(&self.text.as_bytes()[..offset]), cause)
    }
}

/// The text that a value stands for.
pub(crate) fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        // An escaped line break is only there to keep the file's lines short.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// Any text as it can stand between a property's brackets.
pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// Whether a value, put between brackets as it is, would end at the closing one.
pub(crate) fn is_escaped(value: &str) -> bool {
    let closed = format!("[{value}]");
    Scanner::new(&closed, 1).value() == Some(value)
}

/// A text that keeps its line breaks and tabs, but cannot steer a terminal.
pub(crate) fn tame(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n")
}

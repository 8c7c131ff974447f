//! Lines as people save them, for the formats that go by lines.

use std::borrow::Cow;

use super::{
    RecordError,
    error::{Warnings, quote},
    text::Text,
    typed,
};

pub(super) const MAX_LINE: usize = 1 << 20;

/// A trimmed line that is neither blank nor wholly a comment.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The line without its comment, and with plain characters for typographers'.
    pub fn content(&self) -> Cow<'_, str> {
        plain(without_comment(&self.text))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> RecordError {
        RecordError::at(self.number, cause)
    }
}

pub(super) struct Lines<'a> {
    text: Text<'a>,
    ahead: Option<Line>,
    /// Whether a game has begun. Text above the first is a title, and needs no warning.
    pub has_begun: bool,
    /// Whether a line goes on past a line break in a quoted cell.
    pub has_cells: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, ahead: None, has_begun: false, has_cells: false }
    }

    pub fn warnings(&self) -> &Warnings {
        &self.text.warnings
    }

    pub fn take(&mut self) -> Result<Option<Line>, RecordError> {
        self.take_if(|_| true)
    }

    pub fn take_if(
        &mut self,
        is_wanted: impl FnOnce(&Line) -> bool,
    ) -> Result<Option<Line>, RecordError> {
        if self.ahead.is_none() {
            self.ahead = self.read()?;
        }
        Ok(self.ahead.take_if(|line| is_wanted(line)))
    }

    /// Makes the line that was last taken the next again.
    pub fn put_back(&mut self, line: Line) {
        self.ahead = Some(line);
    }

    /// Passes over titles, and takes the line that starts a game.
    pub fn find(&mut self, starts_game: fn(&Line) -> bool) -> Result<Option<Line>, RecordError> {
        while let Some(line) = self.take()? {
            if starts_game(&line) {
                self.has_begun = true;
                return Ok(Some(line));
            }
            self.pass_over(&line);
        }
        Ok(None)
    }

    pub fn pass_over(&self, line: &Line) {
        pass_over(line, self.has_begun, self.warnings());
    }

    fn read(&mut self) -> Result<Option<Line>, RecordError> {
        loop {
            let (number, rest) = (self.text.line(), self.text.rest());
            let end = if self.has_cells { typed::row_end(rest) } else { rest.find('\n') };
            let length = end.map_or(rest.len(), |end| end + 1);
            if length > MAX_LINE {
                return Err(RecordError::at(number, "over the limit of 1 MiB for a line").fatal());
            }
            // The quote that closes a cell may be in the next chunk.
            let is_open = self.has_cells && rest.len() < MAX_LINE && rest[..length].contains('"');
            if (end.is_none() || is_open) && self.text.read_more()? {
                continue;
            }
            let text = self.text.rest()[..length].trim();
            let line = is_filled(text).then(|| Line { number, text: text.to_owned() });
            self.text.advance(length);
            if line.is_some() || length == 0 {
                return Ok(line);
            }
        }
    }
}

/// Leaves out a line that is no part of a game, with a warning unless it is plainly a title.
pub(super) fn pass_over(line: &Line, has_begun: bool, warnings: &Warnings) {
    let content = line.content();
    let is_ornament = !content.contains(char::is_alphanumeric);
    // The `//` in a link to some other site hides its moves as if they were a comment.
    let seen = if line.text.contains("://") { &line.text } else { &*content };
    if !is_ornament && (has_begun || typed::mentions(seen) > 0) {
        warnings.add(line.error(format!("{} is passed over as a title", quote(&line.text))));
    }
}

/// Whether a trimmed line has content.
pub(super) fn is_filled(line: &str) -> bool {
    // Without the space, a leading semicolon is a spreadsheet's empty cell.
    let is_remark = line.trim_start_matches(';').starts_with(char::is_whitespace);
    !is_remark && !without_comment(line).chars().all(is_separator)
}

/// Whether a character only stands between values. Spreadsheets add semicolons and quotes.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|')
}

/// The values in a line.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// A line up to any `#` or `//`.
pub(super) fn without_comment(line: &str) -> &str {
    // A spreadsheet's error stands where data was lost, so it must not pass for a comment.
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let is_error = |rest: &str| ERRORS.iter().any(|error| rest.starts_with(error));
    let comment = line.split_once('#').filter(|(_, rest)| !is_error(rest));
    let line = comment.map_or(line, |(content, _)| content);
    line.split_once("//").map_or(line, |(content, _)| content).trim_end()
}

/// ASCII for what East Asian keyboards and word processors put in its place.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '→' => '-',
        '‘' | '’' | '“' | '”' | '「' | '」' | '«' | '»' => '"',
        '、' | '､' => ',',
        '。' | '…' => '.',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '\u{200b}' => ' ',
        _ => c,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

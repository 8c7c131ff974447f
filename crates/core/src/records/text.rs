//! A stream of bytes as text, of which only a window is in memory.

use std::io::{self, BufRead, Read};

use super::{Encoding, Reader, RecordError, error::Warnings, trees::too_long};

/// The bytes that are read at a time.
pub(super) const CHUNK: usize = 256 << 10;

/// The text that is yet to be parsed, with `\n` for every kind of line break.
pub(super) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    decoder: encoding_rs::Decoder,
    /// Whether the encoding is still open, because none was given and all so far was ASCII.
    is_open: bool,
    declared: Option<Encoding>,
    window: String,
    start: usize,
    line: usize,
    /// The carriage returns that ended the last chunk, and that a line feed may yet follow.
    returns: usize,
    is_finished: bool,
    has_misfits: bool,
    pub warnings: Warnings,
}

impl<'a> Text<'a> {
    pub fn new(source: impl Read + 'a, given: Option<Encoding>, warnings: Warnings) -> Self {
        Self {
            source: Box::new(source),
            decoder: given.unwrap_or(Encoding::UTF_8).0.new_decoder(),
            is_open: given.is_none(),
            declared: None,
            window: String::new(),
            start: 0,
            line: 1,
            returns: 0,
            is_finished: false,
            has_misfits: false,
            warnings,
        }
    }

    /// What has been read and not yet passed.
    pub fn rest(&self) -> &str {
        &self.window[self.start..]
    }

    /// The number, from 1, of the line in which the rest starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Passes over the first bytes of the rest.
    pub fn advance(&mut self, bytes: usize) {
        self.line += line_breaks(&self.window.as_bytes()[self.start..][..bytes]);
        self.start += bytes;
    }

    /// Lengthens the rest by a chunk, and tells whether there was one.
    pub fn read_more(&mut self) -> Result<bool, RecordError> {
        if self.is_finished {
            return Ok(false);
        }
        self.window.drain(..std::mem::take(&mut self.start));
        let mut bytes = Vec::new();
        let read = self.source.by_ref().take(CHUNK as u64).read_to_end(&mut bytes);
        self.is_finished = read.map_err(|error| RecordError::new(error).fatal())? < CHUNK;
        let text = self.decode(&bytes);
        if let Some(at) = text.find('\0') {
            let line = self.line + line_breaks(self.window.as_bytes());
            let cause = "binary data, not a game file; if it is text, name its encoding";
            return Err(RecordError::at(line + line_breaks(&text.as_bytes()[..at]), cause).fatal());
        }
        self.window += &text;
        if self.window.len() > Reader::MAX_BYTES {
            return Err(too_long().fatal());
        }
        Ok(true)
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        if self.is_open {
            self.declared = self.declared.or_else(|| Encoding::declared_in(bytes));
            self.is_open = bytes.is_ascii();
            if !self.is_open {
                // Editors save as UTF-8 and leave the old declaration standing.
                let found = Encoding::of(bytes, self.is_finished);
                let declared = self.declared.filter(|_| found != Encoding::UTF_8);
                self.decoder = declared.unwrap_or(found).0.new_decoder();
            }
        }
        let mut text = "\r".repeat(self.returns);
        text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (.., has_misfits) = self.decoder.decode_to_string(bytes, &mut text, self.is_finished);
        if has_misfits && !std::mem::replace(&mut self.has_misfits, true) {
            self.warnings.add(Encoding(self.decoder.encoding()).misfit());
        }
        let returns = text.bytes().rev().take(2).take_while(|&byte| byte == b'\r').count();
        self.returns = if self.is_finished { 0 } else { returns };
        text.truncate(text.len() - self.returns);
        tidy(text)
    }
}

/// Evens out line breaks. Joined files have a byte-order mark inside, and DOS files end in Ctrl-Z.
pub(super) fn tidy(mut text: String) -> String {
    for (from, to) in
        [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\x1a", "")]
    {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text
}

pub(super) fn line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

impl Read for Text<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.window.len() && self.read_more().map_err(io::Error::other)? {}
        Ok(&self.window.as_bytes()[self.start..])
    }

    fn consume(&mut self, bytes: usize) {
        self.advance(bytes);
    }
}

//! A stream of bytes as text, of which only a window is in memory.

use std::io::{self, BufRead, Read};

use super::{
    Decoding, Encoding, Reader, RecordError, encoding::SAMPLE, error::Warnings, sgf,
    trees::too_long,
};

/// The bytes that are read at a time.
pub(super) const CHUNK: usize = 256 << 10;

/// The text that is yet to be parsed, with `\n` for every kind of line break.
pub(super) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    decoder: encoding_rs::Decoder,
    named: Option<Encoding>,
    declared: Option<Encoding>,
    /// The last bytes read, which are decoded once it is known what follows them.
    held: Vec<u8>,
    window: String,
    start: usize,
    line: usize,
    /// The carriage returns that ended the last chunk, and that a line feed may yet follow.
    returns: usize,
    is_finished: bool,
    pub warnings: Warnings,
}

impl<'a> Text<'a> {
    pub fn new(source: impl Read + 'a, named: Option<Encoding>, warnings: Warnings) -> Self {
        Self {
            source: Box::new(source),
            decoder: encoding_rs::UTF_8.new_decoder(),
            named,
            declared: None,
            held: Vec::new(),
            window: String::new(),
            start: 0,
            line: 1,
            returns: 0,
            is_finished: false,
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
        let mut bytes = std::mem::take(&mut self.held);
        self.read_bytes(CHUNK, &mut bytes)?;
        if self.warnings.decoding.get().is_none() {
            self.settle_encoding(&mut bytes)?;
        }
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

    fn read_bytes(&mut self, count: usize, bytes: &mut Vec<u8>) -> Result<(), RecordError> {
        let read = self.source.by_ref().take(count as u64).read_to_end(bytes);
        self.is_finished = read.map_err(|error| RecordError::new(error).fatal())? < count;
        Ok(())
    }

    /// Chooses the file's encoding, unless nothing tells it and these bytes do not need it yet.
    fn settle_encoding(&mut self, bytes: &mut Vec<u8>) -> Result<(), RecordError> {
        let named = Encoding::of_mark(bytes).or(self.named);
        self.declared = self.declared.or_else(|| declared_in(bytes));
        if named.is_none() && bytes.is_ascii() {
            return Ok(());
        }
        if !self.is_finished {
            self.read_bytes(SAMPLE, bytes)?; // The first such character may end the chunk.
        }
        let mut decoding = Decoding::new(named.or(self.declared), [&bytes]);
        // Editors save as UTF-8 and leave the old declaration standing.
        decoding.may_be_stale = named.is_none()
            && self.declared.is_some_and(Encoding::is_code_page)
            && str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
        self.decoder = decoding.encoding().0.new_decoder();
        self.warnings.decoding.set(Some(decoding));
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        let mut text = "\r".repeat(self.returns);
        let (encoding, mut start, mut end) = (self.decoder.encoding(), 0, bytes.len());
        if Encoding(encoding).is_code_page() {
            end -= if self.is_finished { 0 } else { sgf::LOOKAHEAD };
            for at in (0..end).filter(|&at| sgf::ends_value(bytes, at)) {
                self.decode_part(&bytes[start..at], true, &mut text);
                (self.decoder, start) = (encoding.new_decoder_without_bom_handling(), at);
                if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
                    text.pop();
                }
            }
            // The next such end may need the bytes just before it.
            let is_sign = |byte: &&u8| !byte.is_ascii() || **byte == b'\\';
            if !self.is_finished {
                end -= bytes[start..end].iter().rev().take(3).take_while(is_sign).count();
            }
        }
        self.decode_part(&bytes[start..end], self.is_finished, &mut text);
        self.held = bytes[end..].to_vec();
        let returns = text.bytes().rev().take(2).take_while(|&byte| byte == b'\r').count();
        self.returns = if self.is_finished { 0 } else { returns };
        text.truncate(text.len() - self.returns);
        tidy(text)
    }

    fn decode_part(&mut self, bytes: &[u8], is_last: bool, text: &mut String) {
        // The decoder touches all of a string's spare room, so each part gets a string of its own.
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut part = String::with_capacity(room);
        let (.., has_misfits) = self.decoder.decode_to_string(bytes, &mut part, is_last);
        *text += &part;
        if let Some(mut decoding) = self.warnings.decoding.get().filter(|_| has_misfits) {
            decoding.has_misfits = true;
            self.warnings.decoding.set(Some(decoding));
        }
    }
}

/// What an XML declaration or SGF's `CA` names.
fn declared_in(bytes: &[u8]) -> Option<Encoding> {
    let Some(rest) = bytes.trim_ascii_start().strip_prefix(b"<?xml") else {
        return sgf::declared(bytes);
    };
    let declaration = rest.split(|&byte| byte == b'>').next()?;
    let mut parts = declaration.split(|byte| b"\"'".contains(byte));
    parts.find(|part| part.trim_ascii().starts_with(b"encoding"))?;
    Encoding::declared_as(parts.next()?)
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

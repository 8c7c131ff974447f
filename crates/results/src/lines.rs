//! The lines of a result file, one at a time.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::de::IgnoredAny;

const MAX_LINE_BYTES: u64 = 16 << 20;

/// A file's lines, in whatever encoding an editor left them, less a last one that a kill cut short.
pub struct WholeLines<'a> {
    stream: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    line: String,
    is_first: bool,
}

impl<'a> WholeLines<'a> {
    pub fn of(file: &'a mut dyn Read) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(UTF_8)).bom_override(true).strip_bom(true);
        Self { stream: BufReader::new(decoder.build(file)), line: String::new(), is_first: true }
    }

    /// The next line, without its line break.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        self.line.clear();
        let length = (&mut self.stream).take(MAX_LINE_BYTES).read_line(&mut self.line)?;
        ensure!((length as u64) < MAX_LINE_BYTES, "a line of a result file is under 16 MiB");
        // A lone line is kept, so that a file of some other kind is refused rather than emptied.
        let is_lone = std::mem::take(&mut self.is_first) && length > 0;
        let is_whole = || is_lone || serde_json::from_str::<IgnoredAny>(&self.line).is_ok();
        Ok(self.line.strip_suffix('\n').or_else(|| is_whole().then_some(&self.line)))
    }
}

//! From bytes as people save them to lines that a parser can trust.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::RecordError;

/// The text of a file in any encoding, with `\n` for every kind of line break.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, RecordError> {
    let (mut text, ..) = encoding(bytes).decode(bytes); // A byte-order mark overrides the guess.
    // Joined files have a byte-order mark inside, and old DOS files end in Ctrl-Z.
    for (from, to) in
        [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\x1a", "")]
    {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    match text.find('\0') {
        Some(at) => Err(RecordError::at(line_at(&text, at), "binary data, not a game file")),
        None => Ok(text),
    }
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared(bytes).unwrap_or_else(|| guessed(bytes)),
    }
}

/// The encoding in SGF's `CA` property, unless it is one that these bytes cannot be in.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&named| named != UTF_8 && named.is_ascii_compatible())
}

fn guessed(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 16; // The detector is slow, and has made up its mind by then.
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// The number, from 1, of the line that holds a byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Whether a character only stands between values. Spreadsheets add semicolons and quotes.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// The lines, numbered and trimmed, that are neither blank nor wholly a comment.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_filled = |line: &str| {
        // Without the space, a leading semicolon is a spreadsheet's empty cell.
        let is_remark = line.trim_start_matches(';').starts_with(char::is_whitespace);
        !is_remark && !without_comment(line).chars().all(is_separator)
    };
    (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| is_filled(line))
}

/// Like [`filled_lines`], but without the comments at their ends.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    filled_lines(text).map(|(number, line)| (number, without_comment(line)))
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

//! One encoding for a file: the one that is named or declared, or else the detector's guess.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{RecordError, error::quote};

/// The detector is slow, and has made up its mind after so many bytes.
pub(super) const SAMPLE: usize = 64 << 10;

/// A text encoding, by any name that a browser knows: `utf-8`, `gbk`, `shift_jis`, `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// Its standard name, such as `GBK`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether this is one of the older encodings, each of which lacks most of Unicode.
    pub fn is_code_page(self) -> bool {
        self.0.output_encoding() != encoding_rs::UTF_8
    }

    /// The encoding that a byte-order mark at the start of a file declares.
    pub fn of_mark(head: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_bom(head).map(|(encoding, _)| Self(encoding))
    }

    /// The encoding of a name that was read as ASCII, and so cannot truly be UTF-16.
    pub(super) fn declared_as(name: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_label(name).filter(|it| it.is_ascii_compatible()).map(Self)
    }

    /// A text in this encoding, unless that lacks one of its characters. UTF-16 gives UTF-8.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        // U+FFFD stands for text that is lost already, which is no reason to change the encoding.
        let text = if self.is_code_page() { &text.replace('\u{fffd}', "?") } else { text };
        let (bytes, _, has_misfits) = self.0.encode(text);
        (!has_misfits).then(|| bytes.into_owned())
    }
}

impl FromStr for Encoding {
    type Err = RecordError;

    fn from_str(name: &str) -> Result<Self, RecordError> {
        let advice = " is not an encoding: try utf-8, gbk, big5, shift_jis or windows-1251";
        let named = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        named.map(Self).ok_or_else(|| RecordError::new(quote(name) + advice))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The one encoding in which all the texts of a file are read, and any doubt about it.
///
/// ```
/// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
/// use pentad::records::Decoding;
///
/// let texts = [&b"plain"[..], b"J\xfcrgen M\xfcller"];
/// let mut decoding = Decoding::new(None, texts);
/// assert_eq!(decoding.decode(texts[1]), "Jürgen Müller");
/// assert_eq!(
///     decoding.note("--encoding").unwrap(),
///     "read as windows-1252, which is a guess: --encoding chooses another"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoding {
    encoding: Encoding,
    is_guess: bool,
    pub(super) has_misfits: bool,
    /// Whether a file declares a code page, and could have been saved as UTF-8 since.
    pub(super) may_be_stale: bool,
}

impl Decoding {
    /// Takes the encoding that the user named or the file declares. Without one, it guesses from
    /// the first 64 KiB of the texts that are not ASCII. The last text may be cut short.
    pub fn new(known: Option<Encoding>, texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let guess = known.is_none().then(|| guess(texts)).flatten();
        let encoding = known.or(guess).unwrap_or(Encoding::UTF_8);
        Self { encoding, is_guess: guess.is_some(), has_misfits: false, may_be_stale: false }
    }

    /// The encoding. Texts that are all ASCII count as UTF-8.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether the encoding was needed, and neither named nor declared.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    /// One of the file's texts. What does not fit the encoding reads as U+FFFD.
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, has_misfits) = self.encoding.0.decode_without_bom_handling(bytes);
        self.has_misfits |= has_misfits;
        text
    }

    /// Whether some text so far did not fit the encoding.
    pub fn has_misfits(&self) -> bool {
        self.has_misfits
    }

    /// What the user should know of the texts so far. `option` is how they choose an encoding.
    pub fn note(&self, option: &str) -> Option<String> {
        let doubt = match (self.is_guess, self.has_misfits) {
            _ if self.may_be_stale => "as it declares, though it may be UTF-8",
            (true, false) => "which is a guess",
            (true, true) => "which is a guess that some text does not fit",
            (false, true) => "which some text does not fit",
            (false, false) => return None,
        };
        Some(format!("read as {}, {doubt}: {option} chooses another", self.encoding))
    }
}

fn guess(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<Encoding> {
    let (mut detector, mut left) = (EncodingDetector::new(Iso2022JpDetection::Deny), SAMPLE);
    for text in texts.into_iter().filter(|text| !text.as_ref().is_ascii()) {
        let text = text.as_ref();
        let plain = encoding_rs::Encoding::ascii_valid_up_to(text);
        detector.feed(&text[..text.len().min(plain + left)], false);
        left = left.saturating_sub(text.len() - plain);
        if left == 0 {
            break;
        }
        detector.feed(b"\n", false);
    }
    (left < SAMPLE).then(|| Encoding(detector.guess(None, Utf8Detection::Allow)))
}

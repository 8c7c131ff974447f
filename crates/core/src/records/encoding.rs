use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{RecordError, error::quote};

/// A text encoding, by any name that a browser knows: `utf-8`, `gbk`, `shift_jis`, `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    pub(super) const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The encoding that the detector takes some text to be in. `is_whole` says that none follows.
    pub(super) fn of(bytes: &[u8], is_whole: bool) -> Self {
        const SAMPLE: usize = 1 << 16; // The detector is slow, and has made up its mind by then.
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], is_whole && end == bytes.len());
        Self(detector.guess(None, Utf8Detection::Allow))
    }

    /// The older encoding that SGF's `CA` or an XML declaration names.
    pub(super) fn declared_in(bytes: &[u8]) -> Option<Self> {
        let key: &[u8] = if bytes.starts_with(b"<?xml") { b"encoding=" } else { b"CA[" };
        let start = bytes.windows(key.len()).position(|window| window == key)? + key.len();
        let mut words = bytes[start..].split(|byte| b"]\"'".contains(byte));
        let named = encoding_rs::Encoding::for_label(words.find(|word| !word.is_empty())?)?;
        Some(Self(named)).filter(|&named| named != Self::UTF_8 && named.0.is_ascii_compatible())
    }

    pub(super) fn misfit(self) -> RecordError {
        let name = self.0.name();
        RecordError::new(format!(
            "some text is not {name} and reads as \u{fffd}: name its encoding"
        ))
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

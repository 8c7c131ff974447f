//! Writing text in the code page that it came in.

use std::io::{self, Write};

use super::{Encoding, FileFormat, Loss, Tree, sgf};

/// The format and the code page of the file that a tree was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The format.
    pub format: FileFormat,
    /// The code page.
    pub encoding: Encoding,
}

/// The games of a text file. They wait here for as long as the code page holds them all, since the
/// first that it does not hold makes the whole file UTF-8.
pub(super) struct HeldGames {
    origin: Origin,
    texts: Vec<String>,
}

impl HeldGames {
    /// Starts to hold games, if the first came in a code page and stays in its format.
    pub fn starting_with(first: &Tree, format: FileFormat) -> Option<Self> {
        let origin = first.origin.filter(|origin| origin.format == format)?;
        Some(Self { origin, texts: Vec::new() })
    }

    /// Holds a game's text, and tells whether the code page can take it.
    pub fn push(&mut self, text: String) -> bool {
        let fits = self.encode(&text).is_some();
        self.texts.push(text);
        fits
    }

    pub fn write_in_code_page(self, out: &mut impl Write) -> io::Result<()> {
        self.texts.iter().flat_map(|text| self.encode(text)).try_for_each(|it| out.write_all(&it))
    }

    pub fn write_as_utf8(self, out: &mut impl Write) -> io::Result<Loss> {
        self.texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
        Ok(Loss::Encoding)
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        match self.origin.format {
            FileFormat::Sgf => sgf::encode(text, self.origin.encoding),
            _ => self.origin.encoding.encode(text),
        }
    }
}

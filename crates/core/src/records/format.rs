use std::{fmt, str::FromStr};

use super::{RecordError, error::quote, offset, pos, psq, text};

/// A kind of game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `h8i9`, one game a line. It keeps only the moves.
    Pos,
    /// `0,0, 1,1`, counted from the centre, one game a line. It keeps only the moves.
    Offset,
    /// Piskvork's format. It keeps the moves, size, rule, players and result.
    Psq,
    /// Smart Game Format. It keeps all of a [`Record`](super::Record).
    Sgf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Pos, Self::Offset, Self::Psq, Self::Sgf];

    /// The name that commands use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pos => "pos",
            Self::Offset => "offset",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
        }
    }

    /// The format that the first line of content belongs to.
    pub(super) fn of(text: &str) -> Self {
        match text::content_lines(text).find(|(_, line)| !pos::is_empty_game(line)) {
            Some((_, line)) if line.starts_with('(') => Self::Sgf,
            Some((_, line)) if psq::is_header(line) => Self::Psq,
            Some((_, line)) if offset::starts_with_number(line) => Self::Offset,
            _ => Self::Pos,
        }
    }
}

impl FromStr for Format {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let meant = Self::ALL.iter().find(|format| text.eq_ignore_ascii_case(format.name()));
        meant.copied().ok_or_else(|| {
            RecordError::new(quote(text) + " is not a format: choose pos, offset, psq or sgf")
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

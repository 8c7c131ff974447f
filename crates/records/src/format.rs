use std::{fmt, path::Path, str::FromStr};

use super::{RecordError, error::quote};

/// A format in which a [`Record`](super::Record) is a text, and such texts join into a file of many.
///
/// [`FileFormat`] has these and all the others.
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
    /// Every such format.
    pub const ALL: &[Self] = &[Self::Pos, Self::Offset, Self::Psq, Self::Sgf];

    /// The name that commands use.
    pub const fn name(self) -> &'static str {
        self.file_format().name()
    }

    const fn file_format(self) -> FileFormat {
        match self {
            Self::Pos => FileFormat::Pos,
            Self::Offset => FileFormat::Offset,
            Self::Psq => FileFormat::Psq,
            Self::Sgf => FileFormat::Sgf,
        }
    }
}

/// A kind of game file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// Moves as people type them, such as `h8i9` or `1. h8 i9`, and Gomocalc's links.
    Pos,
    /// `0,0, 1,1`, counted from the centre.
    Offset,
    /// Piskvork's games.
    Psq,
    /// Smart Game Format. It keeps all of a [`Tree`](super::Tree).
    Sgf,
    /// RenLib's library: one tree on 15x15, with comments, labels and marks.
    Lib,
    /// Yixin-Board's saved game.
    Sav,
    /// RenjuNet's database.
    Rif,
    /// RenLib's binary `.pos`.
    BinaryPos,
    /// PlayOK's text.
    PlayOk,
    /// A board drawn in text.
    Diagram,
    /// RenjuOffline's database.
    RenjuOffline,
    /// Piskvork's `.rec`.
    Rec,
    /// Links to PlayOK and renju-note, one a line.
    Link,
    /// A puzzle collection in JSON.
    Puzzles,
    /// The records of China's computer games contests.
    Contest,
}

impl FileFormat {
    /// The formats that can be written too.
    pub const WRITABLE: &[Self] =
        &[Self::Pos, Self::Offset, Self::Psq, Self::Sgf, Self::Lib, Self::Sav];

    /// The name that commands use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pos => "pos",
            Self::Offset => "offset",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Lib => "lib",
            Self::Sav => "sav",
            Self::Rif => "rif",
            Self::BinaryPos => "binary-pos",
            Self::PlayOk => "playok",
            Self::Diagram => "diagram",
            Self::RenjuOffline => "renjuoffline",
            Self::Rec => "rec",
            Self::Link => "link",
            Self::Puzzles => "puzzles",
            Self::Contest => "contest",
        }
    }

    /// The writable format that a file's name ends in, such as `.sgf` or `.LIB`.
    pub fn named_by(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

impl From<Format> for FileFormat {
    fn from(format: Format) -> Self {
        format.file_format()
    }
}

impl FromStr for Format {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        named(text, Self::ALL, Self::name)
    }
}

impl FromStr for FileFormat {
    type Err = RecordError;

    /// Takes the name of a writable format.
    fn from_str(text: &str) -> Result<Self, RecordError> {
        named(text, Self::WRITABLE, Self::name)
    }
}

fn named<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, RecordError> {
    all.iter().copied().find(|&format| text.eq_ignore_ascii_case(name(format))).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        RecordError::new(format!("{} is not a format: choose {}", quote(text), names.join(", ")))
    })
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

use std::{fs::File, io::Read, path::Path};

use super::{Format, Record, RecordError, offset, pos, psq, sgf, text};
use crate::game::{Rule, Size};

/// Reads game files of any [`Format`]. A file without a game is an error.
///
/// The rule and size are the ones set here, or else the file's own, or else the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<Size>,
}

impl Reader {
    /// The longest file that is read.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most games in one file.
    pub const MAX_GAMES: usize = 1_000_000;
    /// The deepest that SGF variations nest.
    pub const MAX_NESTING: usize = 1000;

    /// A reader that takes each file at its word.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rule of every game read.
    pub fn rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets the board of every game read.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// The games in a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Vec<Record>, RecordError> {
        let name = path.as_ref().to_string_lossy();
        let file = File::open(&path).map_err(|error| RecordError::new(error).in_file(&name))?;
        if file.metadata().is_ok_and(|file| file.len() > Self::MAX_BYTES as u64) {
            return Err(too_long().in_file(&name));
        }
        self.read(file, &name)
    }

    /// The games in a stream, which errors call `name`.
    pub fn read(&self, stream: impl Read, name: &str) -> Result<Vec<Record>, RecordError> {
        let mut bytes = Vec::new();
        let read = stream.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let games = read.map_err(RecordError::new).and_then(|_| self.games(&bytes, name));
        games.map_err(|error| error.in_file(name))
    }

    /// The games in a file's content.
    pub fn parse(&self, bytes: &[u8]) -> Result<Vec<Record>, RecordError> {
        self.games(bytes, "")
    }

    fn games(&self, bytes: &[u8], name: &str) -> Result<Vec<Record>, RecordError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(too_long());
        }
        let text = text::decode(bytes)?;
        match Format::of(&text) {
            Format::Pos => collect(pos::read(&text, self)),
            Format::Offset => collect(offset::read(&text, self)),
            Format::Psq => collect(psq::read(&text, self, name)),
            Format::Sgf => collect(sgf::read(&text, self)),
        }
    }

    /// A game without moves, for a format that states neither rule nor size.
    pub(super) fn blank(&self) -> Record {
        Record::new(self.rule.unwrap_or_default(), self.size.unwrap_or_default(), Vec::new())
    }
}

fn collect(
    games: impl Iterator<Item = Result<Record, RecordError>>,
) -> Result<Vec<Record>, RecordError> {
    let games: Vec<_> = games.take(Reader::MAX_GAMES + 1).collect::<Result<_, _>>()?;
    match games.len() {
        0 => Err(RecordError::new("no game found")),
        1..=Reader::MAX_GAMES => Ok(games),
        _ => Err(RecordError::new(format!("over the limit of {} games", Reader::MAX_GAMES))),
    }
}

fn too_long() -> RecordError {
    RecordError::new(format!("over the limit of {} MiB for a game file", Reader::MAX_BYTES >> 20))
}

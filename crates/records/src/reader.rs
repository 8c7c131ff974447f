use std::{fs::File, io::Read, path::Path};

use super::{Encoding, Record, RecordError, Tree, Trees, trees::too_long};
use pentad_game::{Colour, Rule, Size};

/// Reads game files of any [`FileFormat`](super::FileFormat), gzipped or not. A file without a game
/// is an error.
///
/// The rule and size are the ones set here, or else the file's own, or else the defaults.
///
/// [`trees`](Self::trees) gives all that a file holds. [`open`](Self::open), [`read`](Self::read)
/// and [`parse`](Self::parse) give main lines [in turns](Record::in_turns), and refuse a position
/// that has no such order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<Size>,
    pub(super) to_move: Option<Colour>,
    pub(super) encoding: Option<Encoding>,
    pub(super) encoding_option: Option<&'static str>,
}

impl Reader {
    /// The longest file that is read, also once it is decompressed.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most games in one file.
    pub const MAX_GAMES: usize = 1_000_000;
    /// The deepest that SGF variations nest.
    pub const MAX_NESTING: usize = 1000;
    /// The most nodes in one tree, and the most comments, labels, marks and other values.
    pub const MAX_NODES: usize = 10_000_000;
    /// The most nodes in one line of a tree.
    pub const MAX_DEPTH: usize = 2000;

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

    /// Sets the side to move in a diagram that does not name one.
    pub fn diagram_turn(self, to_move: impl Into<Option<Colour>>) -> Self {
        Self { to_move: to_move.into(), ..self }
    }

    /// Sets the encoding of text that has no byte-order mark.
    pub fn encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }

    /// Sets what warnings call the way to choose an encoding. By default that is `--encoding`.
    pub fn encoding_option(self, name: &'static str) -> Self {
        Self { encoding_option: Some(name), ..self }
    }

    /// The trees in a stream, one at a time. Errors call the stream `name`.
    ///
    /// ```
    /// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
    /// use pentad::records::Reader;
    ///
    /// let trees: Vec<_> = Reader::new().trees(&b"h8i9\nh8h8\nh8h9\n"[..], "games")?.collect();
    /// let bad = trees[1].as_ref().unwrap_err();
    /// assert_eq!(bad.to_string(), "games:2: move 2: h8 is already taken");
    /// assert!(bad.game() == Some(2) && trees[2].is_ok());
    /// # Ok::<(), pentad::records::RecordError>(())
    /// ```
    pub fn trees<'a>(&self, stream: impl Read + 'a, name: &str) -> Result<Trees<'a>, RecordError> {
        Trees::new(*self, stream, name).map_err(|error| error.in_file(name))
    }

    /// The trees in a file, one at a time.
    pub fn open_trees(&self, path: impl AsRef<Path>) -> Result<Trees<'static>, RecordError> {
        let name = path.as_ref().to_string_lossy();
        let file = File::open(&path).map_err(|error| RecordError::new(error).in_file(&name))?;
        if file.metadata().is_ok_and(|file| file.len() > Self::MAX_BYTES as u64) {
            return Err(too_long().in_file(&name));
        }
        self.trees(file, &name)
    }

    /// The games in a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Vec<Record>, RecordError> {
        main_lines(self.open_trees(&path)?, &path.as_ref().to_string_lossy())
    }

    /// The games in a stream, which errors call `name`.
    pub fn read(&self, stream: impl Read, name: &str) -> Result<Vec<Record>, RecordError> {
        main_lines(self.trees(stream, name)?, name)
    }

    /// The games in a file's content.
    pub fn parse(&self, bytes: &[u8]) -> Result<Vec<Record>, RecordError> {
        self.read(bytes, "")
    }

    /// A game without moves, with the rule and size that a format has unless others are set.
    pub(super) fn blank(&self, rule: Rule, size: Size) -> Record {
        Record::new(self.rule.unwrap_or(rule), self.size.unwrap_or(size), Vec::new())
    }
}

fn main_lines(trees: Trees, name: &str) -> Result<Vec<Record>, RecordError> {
    let main_line = |(number, tree): (usize, Result<Tree, RecordError>)| {
        let record = tree?.record().map_err(RecordError::new)?;
        record.in_turns().ok_or_else(|| {
            let cause = "the stones cannot be placed in turns: read the file as trees";
            RecordError::new(format!("game {number}: {cause}")).in_file(name)
        })
    };
    (1..).zip(trees).map(main_line).collect()
}

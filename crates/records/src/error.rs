use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
};

use super::Decoding;

/// Why a game file cannot be read. It prints as `games.sgf:12: h8 is already taken`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    game: Option<usize>,
    ends_reading: bool,
}

impl RecordError {
    /// The line at fault, from 1, unless the whole file is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The game at fault, from 1, if the file's other games can still be read.
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), game: None, ends_reading: false }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Makes this a fault after which no further game can be found.
    pub(super) fn fatal(self) -> Self {
        Self { ends_reading: true, ..self }
    }

    pub(super) fn is_fatal(&self) -> bool {
        self.ends_reading
    }

    pub(super) fn in_game(self, number: usize) -> Self {
        Self { game: Some(number), ..self }
    }

    pub(super) fn in_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn in_file(self, name: &str) -> Self {
        Self { file: (!name.is_empty()).then(|| crate::printable(name)), ..self }
    }

    /// Adds a remark in brackets to the cause.
    pub(super) fn remark(self, remark: impl fmt::Display) -> Self {
        Self { cause: format!("{} ({remark})", self.cause), ..self }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for RecordError {}

/// The doubts about a file that do not stop its reading. Clones share one list.
#[derive(Clone, Default)]
pub(super) struct Warnings {
    list: Rc<RefCell<Vec<RecordError>>>,
    /// How the texts are read, once that is settled.
    pub decoding: Rc<Cell<Option<Decoding>>>,
}

impl Warnings {
    /// So many say that something is wrong as well as a million would.
    const MAX: usize = 20;

    pub fn add(&self, warning: RecordError) {
        let mut list = self.list.borrow_mut();
        if list.len() < Self::MAX {
            list.push(warning);
        } else if list.len() == Self::MAX {
            list.push(RecordError::new("further warnings are left out"));
        }
    }

    pub fn list(&self) -> Vec<RecordError> {
        self.list.borrow().clone()
    }
}

/// The start of some bad input, quoted: enough to recognise it, too little to flood a terminal.
pub(super) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(32).collect::<String>())
}

use std::fmt;

/// Why a game file cannot be read. It prints as `games.sgf:12: h8 is already taken`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
}

impl RecordError {
    /// The line at fault, from 1, unless the whole file is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(super) fn in_file(self, name: &str) -> Self {
        Self { file: Some(crate::text::printable(name)), ..self }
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

/// The start of some bad input, quoted: enough to recognise it, too little to flood a terminal.
pub(super) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(32).collect::<String>())
}

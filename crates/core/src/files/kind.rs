//! What a file holds, by its first bytes.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::with_suffix;
use crate::game::Size;
use pentad_records::{FileFormat, Reader};

/// A kind of file. One is only ever replaced by another of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A book, or any other SQLite file.
    Book,
    /// Rapfi's and Yixin's `.db`.
    Database,
    /// The CSV of such a database.
    Table,
    /// A RenLib library.
    Library,
    /// Games in a text format that we write, such as SGF.
    Games,
    /// A strategy.
    Strategy,
    /// A network.
    Network,
    /// The state of an unfinished training.
    Checkpoint,
    /// Self-play games.
    Samples,
    /// A match's result file.
    Results,
    /// A game of `pentad play`.
    SavedGame,
    /// Any other JSON of ours, such as the solver's answers.
    Json,
    /// The web page of a review or a tournament.
    Page,
    /// An SVG picture of ours.
    Picture,
    /// A brain's log.
    Log,
    /// Plain text, such as a diagram or the solver's answer in words.
    Text,
    /// Games among other text, which may be a user's list or the solver's words.
    Mixed,
    /// Something that we never write.
    Foreign,
}

const SIGNATURES: [(FileKind, &[u8]); 8] = [
    (FileKind::Book, b"SQLite format 3\0"),
    (FileKind::Database, b"\x04\x22\x4d\x18"),
    (FileKind::Library, b"\xffRenLib\xff"),
    (FileKind::Strategy, b"PENTADST"),
    (FileKind::Network, b"PENTADNN"),
    (FileKind::Checkpoint, b"PENTADCP"),
    (FileKind::Samples, b"PENTADSP"),
    (FileKind::Results, br#"{"format":"pentad-match""#),
];
const PAGE_TITLE_ENDS: [&str; 2] = ["Pentad review</title>", "Pentad report</title>"];
const HEAD_BYTES: u64 = 64 << 10;
/// How our pictures end their first line. An editor that saves one writes that line anew.
const PICTURE_TAG_END: &str = r#" font-size="14" text-anchor="middle">"#;

impl FileKind {
    /// Whether a replaced file of this kind is kept: it gathers much work, or work done by hand.
    pub(super) fn is_backed_up(self) -> bool {
        use FileKind::*;
        // Nothing in a plain text shows whether we or the user wrote it.
        matches!(self, Database | Table | Library | Games | Mixed | Text)
            || matches!(self, Strategy | Network | Checkpoint)
    }

    pub(super) fn may_replace(self, old: Self) -> bool {
        match (self, old) {
            (Self::Games | Self::Text, Self::Mixed) => true,
            // A log that has been cut lacks its first line.
            (Self::Log, Self::Text | Self::Mixed) => true,
            _ => self == old,
        }
    }

    /// Whether a file of this kind grows in place.
    pub(super) fn is_added_to(self) -> bool {
        matches!(self, Self::Results | Self::Samples | Self::Log)
    }

    /// The kind of a file, unless it is blank or only the start of a `wanted` file's signature.
    pub(super) fn of_file(path: &Path, wanted: Self) -> io::Result<Option<Self>> {
        // This process may have the book open, and to close its file would drop SQLite's locks.
        if with_suffix(&fs::canonicalize(path)?, "-shm").exists() {
            return Ok(Some(Self::Book));
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let is_cut = SIGNATURES.iter().any(|(kind, it)| *kind == wanted && it.starts_with(&head));
        let is_blank = head.trim_ascii().is_empty() && (head.len() as u64) < HEAD_BYTES;
        Ok((!is_cut && !is_blank).then(|| Self::of(&head, path)))
    }

    fn of(head: &[u8], path: &Path) -> Self {
        if let Some(&(kind, _)) = SIGNATURES.iter().find(|(_, start)| head.starts_with(start)) {
            return kind;
        }
        if head.get(4..11) == Some(&[3, 0, 0, 0, 0, 20, 0]) {
            return Self::Database; // One that is not compressed, by its first entry.
        }
        let text = encoding_rs::UTF_8.decode(head).0; // Follows a byte order mark.
        let is_named = |end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        match text.contains('\0') {
            false => Self::of_text(text.trim_start()),
            // These two also come without a signature.
            true if is_named("db") => Self::Database,
            true if is_named("lib") && head.starts_with(b"x") => Self::Library,
            true => Self::Foreign,
        }
    }

    fn of_text(text: &str) -> Self {
        let first_line = text.lines().next().unwrap_or_default();
        let names_columns = |line: &str| {
            let letters: String = line.chars().filter(char::is_ascii_alphabetic).collect();
            letters.to_lowercase().starts_with("indexkeylabel")
        };
        match text.chars().next() {
            Some('{' | '#') if text.contains(r#""pentad-match""#) => Self::Results,
            Some('{') if text.contains(r#""pentad-game""#) => Self::SavedGame,
            Some('{') if is_our_json(first_line) => Self::Json,
            Some('<') if text.starts_with("<svg") && first_line.ends_with(PICTURE_TAG_END) => {
                Self::Picture
            }
            Some('<') if PAGE_TITLE_ENDS.iter().any(|end| text.contains(end)) => Self::Page,
            Some('{' | '[' | '<') => Self::Foreign,
            _ if first_line.contains(" # format ") => Self::Log,
            _ if text.lines().take(10).any(names_columns) => Self::Table,
            _ => Self::of_record(text),
        }
    }

    fn of_record(text: &str) -> Self {
        let any_board = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).ok();
        let Ok(mut trees) = Reader::new().size(any_board).trees(text.as_bytes(), "") else {
            return Self::Foreign;
        };
        match trees.format() {
            FileFormat::Diagram if trees.nth(1).is_none() => Self::Text,
            FileFormat::Diagram => Self::Mixed,
            // A text in no other format is read as a list of moves.
            FileFormat::Pos if !is_one_word_a_line(text) => {
                let are_games: Vec<_> = trees.by_ref().map(|game| game.is_ok()).collect();
                match are_games.contains(&false) || !trees.warnings().is_empty() {
                    _ if !are_games.contains(&true) => Self::Text,
                    true => Self::Mixed,
                    false => Self::Games,
                }
            }
            format if FileFormat::WRITABLE.contains(&format) => Self::Games,
            _ => Self::Foreign,
        }
    }
}

/// Many programs start their JSON with a version, but ours also names a rule and a size.
fn is_our_json(line: &str) -> bool {
    line.starts_with(r#"{"version":"#)
        && line.contains(r#""rule":""#)
        && line.contains(r#""size":"#)
}

/// As our lists of moves are, also those that are legal only under their own rule.
fn is_one_word_a_line(text: &str) -> bool {
    let is_word = |line: &str| line.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    text.lines().all(is_word)
}

impl From<FileFormat> for FileKind {
    fn from(format: FileFormat) -> Self {
        if format == FileFormat::Lib { Self::Library } else { Self::Games }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Book => "a book",
            Self::Database => "a database",
            Self::Table => "a database's CSV",
            Self::Library => "a RenLib library",
            Self::Games | Self::Mixed => "games as text",
            Self::Strategy => "a strategy",
            Self::Network => "a network",
            Self::Checkpoint => "a checkpoint",
            Self::Samples => "self-play samples",
            Self::Results => "a match's results",
            Self::SavedGame => "a saved game",
            Self::Json => "Pentad's JSON",
            Self::Page => "a review's or a report's page",
            Self::Picture => "a picture",
            Self::Log => "a brain's log",
            Self::Text => "plain text",
            Self::Foreign => "another program's data",
        })
    }
}

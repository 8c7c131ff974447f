//! Opening what a command names: a file, standard input, or moves as typed.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use pentad_core::game::Rule;
use pentad_records::{FileFormat, Reader, Record, RecordError, Trees};
use pentad_results::is_results;

use super::Input;
use crate::{NoteSink, name, opening_name::spell_out};

impl Input {
    fn reader(&self) -> Reader {
        Reader::new().rule(self.rule).size(self.size).encoding(self.encoding)
    }

    /// The games in a source. An opening that is typed by its name is one of renju.
    pub(super) fn open(&self, source: &Path) -> Result<Trees<'static>> {
        let reader = self.reader().diagram_turn(self.to_move);
        let typed = source.to_str().filter(|_| !source.exists());
        match typed.and_then(|text| spell_out(text, self.size.unwrap_or_default())) {
            Some(moves) => open(moves.as_ref(), reader.rule(self.rule.unwrap_or(Rule::Renju))),
            None => open(source, reader),
        }
    }

    /// The games, one at least, in a source. Each is moves in turn from the empty board.
    pub fn plain_games(&self, source: &Path) -> Result<Vec<Record>> {
        let mut games = Vec::new();
        let mut trees = self.open(source)?;
        let format = trees.format();
        for (number, tree) in (1..).zip(trees.by_ref()) {
            let Some(tree) = self.unless_bad(tree, source, format)? else { continue };
            let game = tree.record()?.in_turns().filter(Record::is_plain_game);
            let cause = "is not moves in turn from the empty board";
            games.push(game.with_context(|| format!("{}: game {number} {cause}", name(source)))?);
        }
        trees.warnings().iter().for_each(|it| self.notes.say(it));
        ensure!(!games.is_empty(), "{}: every game is bad", name(source));
        Ok(games)
    }

    /// The game, or none if it is bad and may be skipped.
    pub(super) fn unless_bad<T>(
        &self,
        game: Result<T, RecordError>,
        source: &Path,
        format: FileFormat,
    ) -> Result<Option<T>> {
        match game {
            Ok(game) => Ok(Some(game)),
            Err(error) if self.skip_bad && error.game().is_some() => {
                self.notes.say(format_args!("skipped {error}"));
                Ok(None)
            }
            Err(error) => Err(explain(source, &error, Some(format))),
        }
    }
}

/// The warnings of many files. Those that would say the same of their encoding share one note.
pub struct FileNotes {
    notes: NoteSink,
    /// Each note on an encoding, with the files that it is about.
    encodings: BTreeMap<String, Vec<String>>,
}

impl FileNotes {
    pub fn new(notes: NoteSink) -> Self {
        Self { notes, encodings: BTreeMap::new() }
    }

    pub fn take(&mut self, source: &Path, trees: &Trees) {
        let on_encoding = trees.encoding_note();
        trees
            .warnings()
            .iter()
            .skip(usize::from(on_encoding.is_some()))
            .for_each(|it| self.notes.say(it));
        on_encoding
            .into_iter()
            .for_each(|it| self.encodings.entry(it).or_default().push(name(source)));
    }

    pub fn finish(self) {
        for (text, files) in self.encodings {
            match &files[..] {
                [first, rest @ ..] if rest.len() > 2 => {
                    self.notes.say(format_args!("{first} and {} more files: {text}", rest.len()));
                }
                _ => self.notes.say(format_args!("{}: {text}", files.join(", "))),
            }
        }
    }
}

/// The file, if it holds the results of a match.
pub fn match_results(source: &Path) -> Option<impl Read> {
    /// Holds the first line, which lists the brains and the openings.
    const HEAD_BYTES: u64 = 1 << 20;
    // A pipe could not be read again.
    let (mut file, mut head) = (source.is_file().then(|| File::open(source))?.ok()?, Vec::new());
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    is_results(&head).then(|| Cursor::new(head).chain(file))
}

/// The games in a file, in standard input for `-`, or in moves as typed.
fn open(source: &Path, reader: Reader) -> Result<Trees<'static>> {
    if source == Path::new("-") {
        return Ok(reader.trees(io::stdin().lock(), &name(source))?);
    }
    let Some(text) = source.to_str().filter(|_| !source.exists()) else {
        return reader.open_trees(source).map_err(|error| explain(source, &error, None));
    };
    let typed = if text.trim().is_empty() { "empty" } else { text };
    let trees =
        || reader.encoding("utf-8".parse().ok()).trees(Cursor::new(format!("{typed}\n\n")), "");
    let fault = trees().and_then(|mut trees| trees.try_for_each(|tree| tree.map(drop))).err();
    // A name such as `old/h8.e5` would also pass for moves.
    let is_link = ["#/", "://", ".com/"].iter().any(|sign| text.contains(sign));
    let has_extension = source.extension().is_some_and(|extension| {
        extension.as_encoded_bytes().iter().all(u8::is_ascii_alphanumeric)
    });
    let is_path = !is_link && !text.contains(char::is_whitespace) && text.contains(['/', '\\']);
    match fault {
        None if !is_path => Ok(trees()?),
        Some(error)
            if is_link
                || !(has_extension && !text.starts_with("1.") || text.contains(['/', '\\'])) =>
        {
            let cause = error.to_string();
            Err(anyhow!("not a file, nor a position: {}", cause.trim_start_matches("line 1: ")))
        }
        _ => Ok(reader.open_trees(source)?), // Says why the file is out of reach.
    }
}

fn explain(source: &Path, error: &RecordError, format: Option<FileFormat>) -> anyhow::Error {
    let is_list = matches!(format, Some(FileFormat::Pos | FileFormat::Offset));
    // Pentad's other files are easily taken for game files.
    let advice = match source.extension().and_then(|extension| extension.to_str()) {
        Some("json") if format != Some(FileFormat::Puzzles) => {
            "a saved game opens with `pentad play --resume`, where `save game.sgf` exports it"
        }
        Some("strategy") => "a strategy opens with `pentad verify`, `convert` or `--book`",
        Some("jsonl") => {
            "a match's results begin with its conditions, which `pentad report` checks"
        }
        _ if format == Some(FileFormat::Lib) && error.game().is_some() => {
            "--skip-bad keeps what comes before the damage"
        }
        _ if error.game() > Some(1) && !is_list => "--skip-bad goes on without this game",
        _ => return error.clone().into(),
    };
    anyhow!("{error}\nnote: {advice}")
}

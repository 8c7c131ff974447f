use std::{
    io::{self, Cursor, Read},
    iter,
};

use flate2::read::MultiGzDecoder;

use super::{
    Decoding, Encoding, FileFormat, Reader, RecordError, Tree,
    code_page::Origin,
    contest, detect, diagram,
    error::{Warnings, quote},
    lines::{self, Lines},
    offset, playok, psq, puzzles, rec, renlib, rif, sav, sgf,
    text::{CHUNK, Text},
    typed,
};

type Games<'a> = Box<dyn Iterator<Item = Result<Tree, RecordError>> + 'a>;

/// The games of a file, read one at a time.
///
/// A bad game gives an error with its [number](RecordError::game), and the next game follows. Any
/// other error is the last item. A file without a game gives an error too.
pub struct Trees<'a> {
    games: Option<Games<'a>>,
    format: FileFormat,
    name: String,
    count: usize,
    has_only_lone_moves: bool,
    /// The file's first words and their line, to show what stands in place of a game.
    first_words: Option<(usize, String)>,
    warnings: Warnings,
    encoding_option: &'static str,
    /// Whether the games so far would read the same in any encoding.
    is_ascii: bool,
}

impl<'a> Trees<'a> {
    pub(super) fn new(
        reader: Reader,
        stream: impl Read + 'a,
        name: &str,
    ) -> Result<Self, RecordError> {
        const GZIP: &[u8] = &[0x1f, 0x8b, 8];
        let mut stream = Stream::new(stream)?;
        if let Some(advice) = detect::database(stream.head()) {
            return Err(RecordError::new(advice));
        }
        if stream.head().starts_with(GZIP) {
            stream = Stream::new(MultiGzDecoder::new(stream.0))?;
        }
        let warnings = Warnings::default();
        let lower_name = name.to_lowercase();
        let (mut first_words, stem) =
            (None, detect::original_name(&lower_name).trim_end_matches(".gz"));
        let (format, games): (_, Games) = match detect::binary(stream.head(), stem) {
            Some(format @ FileFormat::BinaryPos) => {
                (format, Box::new(iter::once(renlib::read_position(stream.head(), reader))))
            }
            Some(format) => {
                let mut bytes = Vec::new();
                stream.0.read_to_end(&mut bytes).map_err(RecordError::new)?;
                (format, Box::new(renlib::read(&bytes, reader, &warnings)?))
            }
            None => {
                let mut text = Text::new(stream.0, reader.encoding, warnings.clone());
                text.read_more()?;
                let mut numbered = (1..).zip(text.rest().lines().map(str::trim));
                let first = numbered.find(|(_, line)| lines::is_filled(line));
                first_words = first.map(|(number, line)| (number, quote(line)));
                let format = detect::text(text.rest(), stem);
                (format, games_in(text, format, reader, stem.to_owned()))
            }
        };
        Ok(Self {
            games: Some(games),
            format,
            name: name.into(),
            count: 0,
            has_only_lone_moves: true,
            first_words,
            warnings,
            encoding_option: reader.encoding_option.unwrap_or("--encoding"),
            is_ascii: true,
        })
    }

    /// The format that the file turned out to be in.
    pub fn format(&self) -> FileFormat {
        self.format
    }

    /// What was doubtful so far without stopping the reading, such as a line that was passed over.
    pub fn warnings(&self) -> Vec<RecordError> {
        let warnings = self.encoding_note().map(RecordError::new).into_iter();
        warnings.chain(self.warnings.list()).map(|warning| warning.in_file(&self.name)).collect()
    }

    /// How the texts are read. None while the file has been all ASCII, and no encoding is named.
    pub fn decoding(&self) -> Option<Decoding> {
        self.warnings.decoding.get()
    }

    /// The first of the [`warnings`](Self::warnings), without the file's name, if it is about the
    /// encoding.
    pub fn encoding_note(&self) -> Option<String> {
        // UTF-8 is no guess for XML and JSON, and a diagram's stones or a title end up in no game.
        let is_open = !self.is_ascii
            && !matches!(
                self.format,
                FileFormat::Rif | FileFormat::RenjuOffline | FileFormat::Puzzles
            );
        let matters = |decoding: &Decoding| {
            is_open || decoding.has_misfits() || decoding.encoding() != Encoding::UTF_8
        };
        self.decoding().filter(matters)?.note(self.encoding_option)
    }

    fn with_origin(&mut self, mut tree: Tree) -> Tree {
        self.is_ascii = self.is_ascii && tree.is_ascii();
        let encoding = self.decoding().map(|it| it.encoding()).filter(|it| it.is_code_page());
        tree.origin = encoding.map(|encoding| Origin { format: self.format, encoding });
        tree
    }

    /// Names the file, and a doubtful encoding, since a wrong one can break the syntax.
    fn in_this_file(&self, error: RecordError) -> RecordError {
        let is_suspect = |it: Decoding| it.has_misfits() || it.encoding().is_code_page();
        let is_text = self.format != FileFormat::Lib;
        let note =
            self.encoding_note().filter(|_| is_text && self.decoding().is_some_and(is_suspect));
        note.into_iter().fold(error, RecordError::remark).in_file(&self.name)
    }

    fn no_game(&self) -> RecordError {
        match self.format {
            FileFormat::Rif | FileFormat::RenjuOffline => {
                return RecordError::new(
                    "no game found: this XML is not RenjuNet's or RenjuOffline's",
                );
            }
            FileFormat::Puzzles => return RecordError::new("no game found among its puzzles"),
            _ => {}
        }
        let Some((line, words)) = &self.first_words else {
            return RecordError::new("no game found");
        };
        RecordError::at(
            *line,
            format!("no game found: {words} is neither moves nor a known format"),
        )
    }

    /// Whether a line is a game.
    fn is_list(&self) -> bool {
        matches!(self.format, FileFormat::Pos | FileFormat::Offset)
    }

    fn in_this_game(&self, error: RecordError) -> RecordError {
        let error = error.in_game(self.count);
        if self.count == 1 || self.is_list() {
            return error;
        }
        error.remark(format_args!("game {}", self.count))
    }
}

impl Iterator for Trees<'_> {
    type Item = Result<Tree, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.games.as_mut()?.next();
        self.count += usize::from(game.is_some());
        match &game {
            Some(game) => {
                self.has_only_lone_moves &= game.as_ref().is_ok_and(|tree| tree.nodes().len() == 2);
            }
            None if self.is_list() && self.has_only_lone_moves && self.count > 1 => {
                let doubt =
                    "each line is read as a game of one move: put a game's moves in one line";
                self.warnings.add(RecordError::new(doubt));
            }
            None => {}
        }
        let last_error = match game {
            None => (self.count == 0).then(|| self.no_game()),
            Some(Err(error)) if error.is_fatal() => Some(error),
            Some(_) if self.count > Reader::MAX_GAMES => {
                Some(RecordError::new(format!("over the limit of {} games", Reader::MAX_GAMES)))
            }
            Some(Ok(tree)) => return Some(Ok(self.with_origin(tree))),
            Some(Err(error)) => return Some(Err(self.in_this_file(self.in_this_game(error)))),
        };
        self.games = None;
        last_error.map(|error| Err(self.in_this_file(error)))
    }
}

fn games_in<'a>(text: Text<'a>, format: FileFormat, reader: Reader, name: String) -> Games<'a> {
    fn each<'a, Source: 'a>(
        mut source: Source,
        mut next: impl FnMut(&mut Source) -> Result<Option<Tree>, RecordError> + 'a,
    ) -> Games<'a> {
        Box::new(iter::from_fn(move || next(&mut source).transpose()))
    }
    match format {
        FileFormat::Sgf => each(sgf::Collection::new(text), move |file| file.next_game(reader)),
        FileFormat::Rif | FileFormat::RenjuOffline => {
            each(rif::Database::new(text), move |file| file.next_game(reader))
        }
        FileFormat::Diagram => each(diagram::Sheet::new(text), move |file| file.next_game(reader)),
        FileFormat::Offset => each(Lines::new(text), move |file| offset::read(file, reader)),
        FileFormat::Psq => each(Lines::new(text), move |file| psq::read(file, reader, &name)),
        FileFormat::Sav => each(Lines::new(text), move |file| sav::read(file, reader)),
        FileFormat::PlayOk => each(Lines::new(text), move |file| playok::read(file, reader)),
        FileFormat::Rec => each(Lines::new(text), move |file| rec::read(file, reader)),
        FileFormat::Contest => {
            each(contest::Records::new(text), move |file| file.next_game(reader))
        }
        FileFormat::Puzzles => {
            each(puzzles::Collection::new(text), move |file| file.next_game(reader))
        }
        _ => each(typed::List::new(text), move |file| file.next_game(reader)),
    }
}

/// A stream of limited length, whose first chunk can be seen before it is read.
struct Stream<'a>(io::Chain<Cursor<Vec<u8>>, Limited<'a>>);

impl<'a> Stream<'a> {
    fn new(source: impl Read + 'a) -> Result<Self, RecordError> {
        let mut source = Limited { source: Box::new(source), left: Reader::MAX_BYTES };
        let mut head = Vec::new();
        source.by_ref().take(CHUNK as u64).read_to_end(&mut head).map_err(RecordError::new)?;
        if head.len() < CHUNK {
            source.source = Box::new(io::empty()); // A terminal would wait for a second Ctrl-D.
        }
        Ok(Self(Cursor::new(head).chain(source)))
    }

    fn head(&self) -> &[u8] {
        self.0.get_ref().0.get_ref()
    }
}

struct Limited<'a> {
    source: Box<dyn Read + 'a>,
    left: usize,
}

impl Read for Limited<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(into)?;
        self.left = self.left.checked_sub(count).ok_or_else(|| io::Error::other(too_long()))?;
        Ok(count)
    }
}

pub(super) fn too_long() -> RecordError {
    RecordError::new(format!("over the limit of {} MiB for a game file", Reader::MAX_BYTES >> 20))
}

use std::io::{self, Write};

use super::{
    Encoding, FileFormat, Format, Library, Loss, Record, Tree, loss::Losses, renlib, sav, sgf,
};
use crate::game::{Rule, Size};

/// Writes trees to a stream, and keeps count of what the format has no place for.
///
/// A RenLib library is one tree, so the trees are merged into one, which
/// [`finish`](Self::finish) writes. A tree that the format cannot hold at all, such as one on
/// another board, gives an error of the kind [`InvalidInput`](io::ErrorKind::InvalidInput).
#[must_use = "a writer must be finished"]
pub struct Writer<W> {
    format: FileFormat,
    stream: W,
    library: Library,
    encoding: Encoding,
    has_written: bool,
    losses: Losses,
}

impl<W: Write> Writer<W> {
    /// A writer of one of the [writable](FileFormat::WRITABLE) formats.
    pub fn new(format: FileFormat, stream: W) -> io::Result<Self> {
        if !FileFormat::WRITABLE.contains(&format) {
            return Err(refusal(format!("{format} can be read but not written")));
        }
        let (library, encoding) = (Library::of_moves(), Encoding::UTF_8);
        Ok(Self { format, stream, library, encoding, has_written: false, losses: Losses::new() })
    }

    /// Sets the encoding of a RenLib library's texts. RenLib itself shows only the code page of the
    /// Windows that it runs on. The default, and every other format, is UTF-8.
    pub fn library_encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into().unwrap_or(Encoding::UTF_8), ..self }
    }

    /// Writes a tree, or as much of it as the format holds.
    pub fn write(&mut self, tree: &Tree) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_written, true);
        let text = match self.format {
            FileFormat::Sgf => return sgf::write(tree, &mut self.stream),
            FileFormat::Lib if tree.size() != Size::default() => {
                return Err(refusal(format!("lib holds only boards of 15, not {}", tree.size())));
            }
            FileFormat::Lib => return self.library.add(tree).map_err(refusal),
            FileFormat::Sav if !is_first => return Err(refusal("sav holds only one game")),
            FileFormat::Sav => sav::write(&self.main_line(tree)?.alternating()),
            FileFormat::Psq => self.main_line(tree)?.to_text(Format::Psq),
            FileFormat::Offset => self.main_line(tree)?.to_text(Format::Offset),
            _ => self.main_line(tree)?.to_text(Format::Pos),
        };
        self.stream.write_all(text.as_bytes())
    }

    /// Ends the file, and lists what was left out of it.
    pub fn finish(mut self) -> io::Result<Vec<Loss>> {
        if self.format == FileFormat::Lib {
            self.losses.extend(self.library.losses());
            let tree = self.library.into_tree();
            let tree = tree.unwrap_or_else(|| Tree::empty(Rule::Renju, Size::default()));
            self.losses.extend(renlib::write(&tree, self.encoding, &mut self.stream)?);
        }
        self.stream.flush()?;
        Ok(self.losses.into_iter().collect())
    }

    /// The main line of a tree, for a format that holds no more.
    fn main_line(&mut self, tree: &Tree) -> io::Result<Record> {
        let record = tree.record().map_err(refusal)?;
        let (format, is_psq) = (self.format, self.format == FileFormat::Psq);
        let is_kept = |loss: &Loss| match loss {
            Loss::Players => is_psq,
            Loss::Result => is_psq && record.reason.is_none(),
            _ => false,
        };
        self.losses.extend(Loss::of_details(tree).filter(|loss| !is_kept(loss)));
        self.losses.extend(tree.nodes().flat_map(|node| tree.notes(node)).map(Loss::of));
        let drops_passes = format != FileFormat::Pos && !record.is_plain_game();
        let in_turns = drops_passes.then(|| record.clone().in_turns());
        let drops_turn = matches!(&in_turns, Some(Some(in_turns)) if !in_turns.passes.is_empty());
        let has_dead = record.setup.as_ref().is_some_and(|setup| !setup.dead.is_empty());
        let kinds = [
            (Loss::Variations, tree.has_variations()),
            (Loss::Setup, record.setup.is_some()),
            (Loss::Passes, drops_passes && !record.passes.is_empty() || drops_turn),
            (Loss::Stones, in_turns == Some(None) || has_dead),
            (Loss::Rule, !is_psq && tree.rule() != Rule::default()),
            (Loss::Size, !is_psq && format != FileFormat::Sav && tree.size() != Size::default()),
        ];
        self.losses.extend(kinds.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)));
        Ok(record)
    }
}

fn refusal(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause.to_string())
}

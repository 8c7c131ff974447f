use std::io::{self, Write};

use super::{
    Encoding, FileFormat, Format, Library, Loss, Record, Tree, code_page::HeldGames, loss::Losses,
    renlib, sav, sgf,
};
use pentad_game::{Rule, Size};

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
    library_encoding: Option<Encoding>,
    keeps_encoding: bool,
    held: Option<HeldGames>,
    has_written: bool,
    losses: Losses,
}

impl<W: Write> Writer<W> {
    /// A writer of one of the [writable](FileFormat::WRITABLE) formats.
    pub fn new(format: FileFormat, stream: W) -> io::Result<Self> {
        if !FileFormat::WRITABLE.contains(&format) {
            return Err(refusal(format!("{format} can be read but not written")));
        }
        Ok(Self {
            format,
            stream,
            library: Library::of_moves(),
            library_encoding: None,
            keeps_encoding: false,
            held: None,
            has_written: false,
            losses: Losses::new(),
        })
    }

    /// Sets the encoding of a RenLib library's texts. RenLib itself shows only the code page of the
    /// Windows that it runs on. The default is the code page that the trees came in, or else UTF-8.
    pub fn library_encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { library_encoding: encoding.into(), ..self }
    }

    /// Sets whether SGF and psq stay in the code page that the first tree came in, if that was in
    /// the same format. The games then wait in memory. By default, both formats are UTF-8.
    pub fn keep_encoding(self, keeps_encoding: bool) -> Self {
        Self { keeps_encoding, ..self }
    }

    /// Writes a tree, or as much of it as the format holds.
    pub fn write(&mut self, tree: &Tree) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_written, true);
        if is_first && self.keeps_encoding {
            self.held = HeldGames::starting_with(tree, self.format);
        }
        let text = match self.format {
            FileFormat::Sgf if self.held.is_some() => tree.to_sgf(),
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
        let Some(mut held) = self.held.take() else {
            return self.stream.write_all(text.as_bytes());
        };
        if held.push(text) {
            self.held = Some(held);
        } else {
            self.losses.insert(held.write_as_utf8(&mut self.stream)?);
        }
        Ok(())
    }

    /// Ends the file, and lists what was left out of it.
    pub fn finish(mut self) -> io::Result<Vec<Loss>> {
        if self.format == FileFormat::Lib {
            self.losses.extend(self.library.losses());
            let tree = self.library.into_tree();
            let tree = tree.unwrap_or_else(|| Tree::empty(Rule::Renju, Size::default()));
            self.losses.extend(renlib::write(&tree, self.library_encoding, &mut self.stream)?);
        }
        if let Some(held) = self.held {
            held.write_in_code_page(&mut self.stream)?;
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

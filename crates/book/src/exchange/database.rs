//! A file that a GUI has open: a book, or a `.db` that is held as a nameless book until it is saved.

use std::{
    cell::{Cell, RefCell},
    env,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
    process,
};

use anyhow::{Context, Result, ensure};
use pentad_core::{
    files::{FileKind, OutputFile},
    game::{Position, Rule, Size},
};
use pentad_records::{Encoding, printable};
use tempfile::SpooledTempFile;

use super::{Export, Import, Transfer, db, is_named_db, lock::Turn};
use crate::Book;

/// The most of a database that is held in memory. The brain's tables need the rest.
const CACHE_BYTES: usize = 4 << 20;

/// A book or a `.db`, which keeps its format.
#[derive(Debug)]
pub struct Database {
    book: Book,
    path: PathBuf,
    /// Nothing for a book, which stores each change at once.
    draft: Option<Draft>,
    is_protected: bool,
    notes: Vec<String>,
}

/// How an open `.db` stands to its file.
#[derive(Debug)]
struct Draft {
    saved_changes: Cell<u64>,
    /// The file as it was last read or saved, which shows what another program has changed since.
    base: RefCell<Snapshot>,
    code_page: Cell<Option<Encoding>>,
    /// Whether the file holds something that a save would not write back.
    is_inexact: Cell<bool>,
}

/// A copy of a `.db`, which is empty for a new one.
#[derive(Debug)]
struct Snapshot(SpooledTempFile);

/// What a snapshot holds.
struct Content {
    book: Book,
    code_page: Option<Encoding>,
    /// What was left out or guessed.
    notes: Vec<String>,
    /// Whether all of it can be written back, in that code page.
    is_exact: bool,
}

impl Database {
    /// About the most memory that one takes.
    pub const BYTES_IN_MEMORY: usize = 2 * CACHE_BYTES;

    /// How a GUI's user chooses an encoding.
    pub const ENCODING_OPTION: &str = "`pentad book import --encoding`";

    /// Opens a file. A new one is a `.db`, unless its name ends in `.book`.
    pub fn open(path: &Path) -> Result<Self> {
        match is_new(path) && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("book")) {
            true => Self::open_book(path),
            false => Self::open_any(path),
        }
    }

    /// Like [`open`](Self::open), but a new file is a book, unless its name ends in `.db`.
    pub fn open_as_book(path: &Path) -> Result<Self> {
        if is_new(path) && !is_named_db(path) {
            Self::open_book(path)
        } else {
            Self::open_any(path)
        }
    }

    /// Opens a file that exists, and never changes it.
    pub fn open_read_only(path: &Path) -> Result<Self> {
        fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
        let database = Self { is_protected: true, ..Self::open_any(path)? };
        database.set_read_only(true);
        Ok(database)
    }

    /// Whether a file is a `.db`, or is missing and would become one.
    pub fn names_a_db(path: &Path) -> bool {
        !Book::is_book(path) && (Self::is_database(path) || is_new(path) && is_named_db(path))
    }

    /// Whether a file is a book or a `.db`.
    pub fn is_database(path: &Path) -> bool {
        let is_db =
            || Ok::<_, io::Error>(db::is_meant(BufReader::new(File::open(path)?).fill_buf()?));
        path.is_file() && (Book::is_book(path) || is_named_db(path) || is_db().unwrap_or(false))
    }

    fn open_book(path: &Path) -> Result<Self> {
        let book = Book::open_or_create(path)?;
        book.set_cache(CACHE_BYTES)?;
        book.read(|| Ok(()))?; // An old book is mended now, before any clock runs.
        Ok(Self { book, path: path.into(), draft: None, is_protected: false, notes: Vec::new() })
    }

    fn open_any(path: &Path) -> Result<Self> {
        if Book::is_book(path) {
            return Self::open_book(path);
        }
        let name = path.display();
        ensure!(
            is_new(path) || Self::is_database(path),
            "cannot open {name}: it is not a Pentad book or a .db"
        );
        let mut base = Snapshot::of(path)?;
        let Content { mut book, code_page, notes, is_exact } =
            base.read().with_context(|| format!("cannot open {name}"))?;
        let folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
        ensure!(folder, "cannot create {}: its folder does not exist", path.display());
        // An edit that could not be saved is better refused at once.
        let is_protected = OutputFile::new(path, FileKind::Database).is_err();
        book.name = printable(&path.to_string_lossy());
        book.set_read_only(is_protected);
        let draft = Draft {
            saved_changes: book.changes().into(),
            base: base.into(),
            code_page: code_page.into(),
            is_inexact: Cell::new(!is_exact),
        };
        Ok(Self { book, path: path.into(), draft: Some(draft), is_protected, notes })
    }

    /// The positions.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Whether the file has a place for positions of this rule and size.
    pub fn holds(&self, rule: Rule, size: Size) -> bool {
        self.draft.is_none() || db::holds(rule, size)
    }

    /// Whether it is a `.db`, whose changes are lost unless they are [saved](Self::save).
    pub fn is_db(&self) -> bool {
        self.draft.is_some()
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What was left out or guessed in reading the file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Refuses changes, or allows them again unless the file is protected.
    pub fn set_read_only(&self, is_read_only: bool) {
        self.book.set_read_only(is_read_only || self.is_protected);
    }

    /// Whether there are changes that the file lacks.
    pub fn is_unsaved(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.saved_changes.get() != self.book.changes())
    }

    /// Replaces the file in one step, and returns what its owner should know.
    ///
    /// What another program has saved there meanwhile is merged in. A file that could not be read
    /// exactly is first copied to a name of its own.
    pub fn save(&self) -> Result<Vec<String>> {
        let Some(draft) = self.draft.as_ref().filter(|_| self.is_unsaved()) else {
            return Ok(Vec::new());
        };
        let failure = || format!("cannot write {}", self.path.display());
        let mut output = OutputFile::new(&self.path, FileKind::Database)?;
        let _turn = Turn::at(&self.path).with_context(failure)?;
        let (mut notes, mut current) = (Vec::new(), Snapshot::of(&self.path)?);
        if !is_new(&self.path) && !current.equals(&mut draft.base.borrow_mut())? {
            notes = self.merge_changes(draft, current).with_context(failure)?;
            notes.push("merged what another program had saved there meanwhile".into());
        }
        if let Some(code_page) = draft.code_page.get()
            && !db::fits(&self.book, code_page)?
        {
            draft.code_page.set(None);
            draft.is_inexact.set(true);
            notes.push(format!("wrote UTF-8, since its texts would be misread in {code_page}"));
        }
        let holds_all = self.book.boards()?.into_iter().all(|(rule, size)| db::holds(rule, size));
        // A file in a guessed code page is kept once, and not again with each save.
        let is_first_guess = draft.code_page.get().is_some() && !output.has_backup();
        if holds_all && !draft.is_inexact.get() && !is_first_guess {
            output = output.without_backup();
        }
        let (transfer, backup) = output.write_with(|stream| {
            self.book.read(|| db::write(&self.book, None, draft.code_page.get(), stream))
        })?;
        notes.extend(backup.map(|backup| backup.to_string()).into_iter().chain(transfer.notes));
        draft.is_inexact.set(false);
        draft.saved_changes.set(self.book.changes());
        draft.base.replace(Snapshot::of(&self.path)?);
        Ok(notes)
    }

    /// Writes a `.db` that cannot be saved to the folder of temporary files, and says how that went.
    pub fn rescue(&self) -> String {
        let path = env::temp_dir().join(format!("pentad-unsaved-{}.db", process::id()));
        match self.book.export(&path, Export::Db, None) {
            Ok(_) => format!("saved to {} instead", path.display()),
            Err(cause) => format!("{cause:#}"),
        }
    }

    /// Takes in what the file has gained and lost since it was last read or saved.
    fn merge_changes(&self, draft: &Draft, mut current: Snapshot) -> Result<Vec<String>> {
        let (old, new) = (draft.base.borrow_mut().read()?, current.read()?);
        let was_read_only = self.book.is_read_only();
        self.book.set_read_only(false);
        let merged = self.book.merge_changes(&old.book, &new.book);
        self.book.set_read_only(was_read_only);
        let clashes = merged?.notes;
        let is_recoded = new.code_page.is_some_and(|it| Some(it) != draft.code_page.get());
        if !new.is_exact || is_recoded || !clashes.is_empty() {
            draft.is_inexact.set(true);
        }
        draft.base.replace(current);
        Ok([new.notes, clashes].concat())
    }

    /// Adds a position and all that follows it to another file, which may be new.
    pub fn split(&self, path: &Path, top: &Position) -> Result<Transfer> {
        let (target, rule, size) = (Self::open(path)?, top.rule(), top.size());
        ensure!(target.holds(rule, size), "a .db has no place for {rule} on {size}");
        let mut transfer = target.book.take_in(|intake| {
            let mut positions = 0;
            self.book.read(|| {
                self.book.scan_below(Some(top), |key, node| {
                    positions += 1;
                    intake.add(&key, node.facts)
                })
            })?;
            Ok(Transfer { positions, ..intake.outcome(Import::DEFAULT_DEPTH) })
        })?;
        target.book.add_line(top)?;
        transfer.notes.extend(target.save()?);
        Ok(transfer)
    }
}

impl Snapshot {
    fn of(path: &Path) -> Result<Self> {
        const IN_MEMORY: usize = 1 << 20;
        let mut copy = tempfile::spooled_tempfile(IN_MEMORY);
        if !is_new(path) {
            let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut copy));
            copied.with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(Self(copy))
    }

    fn read(&mut self) -> Result<Content> {
        let book = Book::in_memory()?;
        book.set_cache(CACHE_BYTES)?;
        if self.0.seek(io::SeekFrom::End(0))? == 0 {
            return Ok(Content { book, code_page: None, notes: Vec::new(), is_exact: true });
        }
        let options = Import { encoding_option: Database::ENCODING_OPTION, ..Import::default() };
        let (texts, notes) = book.take_in(|intake| {
            let texts = db::read(&mut self.0, &options, intake)?;
            Ok((texts, intake.outcome(options.depth).notes))
        })?;
        // A guess has a note of its own.
        let is_exact = notes.len() == usize::from(texts.is_harmless_guess);
        Ok(Content { book, code_page: texts.code_page, notes, is_exact })
    }

    fn equals(&mut self, other: &mut Self) -> Result<bool> {
        self.0.rewind()?;
        other.0.rewind()?;
        let [ours, theirs] =
            [self, other].map(|it| BufReader::new(&mut it.0).bytes().map(Result::ok));
        Ok(ours.eq(theirs))
    }
}

/// Whether there is no file, or the empty `.db` that a file dialogue leaves.
fn is_new(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(file) => file.is_file() && file.len() == 0 && is_named_db(path),
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}

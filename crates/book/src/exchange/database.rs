//! A file that a GUI has open: a book, or a `.db` that is held in memory until it is saved.

use std::{
    cell::{Cell, RefCell},
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad_core::{
    files::{Kind, Output},
    game::Position,
};

use super::{Export, Import, Transfer, db, is_named_db};
use crate::Book;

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

/// How a `.db` in memory stands to its file.
#[derive(Debug)]
struct Draft {
    saved_changes: Cell<u64>,
    /// The file as it was last read or saved, which shows what another program has changed since.
    base: RefCell<Vec<u8>>,
    /// Whether the file holds something that was left out or guessed in reading it.
    is_inexact: Cell<bool>,
}

impl Database {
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

    /// Whether a file is a book or a `.db`.
    pub fn is_database(path: &Path) -> bool {
        let is_db =
            || Ok::<_, io::Error>(db::is_meant(BufReader::new(File::open(path)?).fill_buf()?));
        path.is_file() && (Book::is_book(path) || is_named_db(path) || is_db().unwrap_or(false))
    }

    fn open_book(path: &Path) -> Result<Self> {
        let book = Book::open_or_create(path)?;
        Ok(Self { book, path: path.into(), draft: None, is_protected: false, notes: Vec::new() })
    }

    fn open_any(path: &Path) -> Result<Self> {
        if Book::is_book(path) {
            return Self::open_book(path);
        }
        let (book, mut base, mut notes) = (Book::in_memory()?, Vec::new(), Vec::new());
        if !is_new(path) {
            let name = path.display();
            ensure!(
                Self::is_database(path),
                "cannot open {name}: it is not a Pentad book or a .db"
            );
            base = fs::read(path).with_context(|| format!("cannot open {name}"))?;
            notes = book.import(path, &Import::default())?.notes;
        }
        let folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
        ensure!(folder, "cannot create {}: its folder does not exist", path.display());
        let is_protected = fs::metadata(path).is_ok_and(|file| file.permissions().readonly());
        book.set_read_only(is_protected);
        let draft = Draft {
            saved_changes: book.changes().into(),
            base: base.into(),
            is_inexact: Cell::new(!notes.is_empty()),
        };
        Ok(Self { book, path: path.into(), draft: Some(draft), is_protected, notes })
    }

    /// The positions.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// About the memory that a `.db` takes. A book stays on disk.
    pub fn bytes_in_memory(&self) -> Result<usize> {
        let Some(draft) = &self.draft else { return Ok(0) };
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let pages: i64 = self.book.connection.query_row(sql, (), |row| row.get(0))?;
        Ok(usize::try_from(pages + pages / 8)? + draft.base.borrow().len())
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
        let mut notes = Vec::new();
        if !is_new(&self.path) && self.bytes()? != *draft.base.borrow() {
            notes = self.merge_changes(&draft.base.borrow())?;
            draft.is_inexact.set(draft.is_inexact.get() || !notes.is_empty());
            notes.push("merged what another program had saved there meanwhile".into());
        }
        let mut output = Output::new(&self.path, Kind::Database)?;
        if !draft.is_inexact.get() {
            output = output.without_backup();
        }
        notes.extend(self.book.export_as(&output, Export::Db, None)?.notes);
        draft.is_inexact.set(false);
        draft.saved_changes.set(self.book.changes());
        draft.base.replace(self.bytes()?);
        Ok(notes)
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        fs::read(&self.path).with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// Takes in what the file has gained since it held `base`.
    fn merge_changes(&self, base: &[u8]) -> Result<Vec<String>> {
        let (old, new) = (Book::in_memory()?, Book::in_memory()?);
        let mut notes = new.import(&self.path, &Import::default())?.notes;
        if !base.is_empty() {
            let file = tempfile::Builder::new().suffix(".db").tempfile()?;
            fs::write(&file, base)?;
            old.import(file.path(), &Import::default())?;
        }
        let was_read_only = self.book.is_read_only();
        self.book.set_read_only(false);
        let merged = self.book.merge_changes(&old, &new);
        self.book.set_read_only(was_read_only);
        notes.extend(merged?.notes);
        Ok(notes)
    }

    /// Adds a position and all that follows it to another file, which may be new.
    pub fn split(&self, path: &Path, top: &Position) -> Result<Transfer> {
        let (target, folder) = (Self::open(path)?, tempfile::tempdir()?);
        let branch = folder.path().join("branch.db");
        let mut transfer = self.book.export(&branch, Export::Db, Some(top))?;
        transfer.notes.extend(target.book.import(&branch, &Import::default())?.notes);
        target.book.add_line(top)?;
        transfer.notes.extend(target.save()?);
        Ok(transfer)
    }
}

/// Whether there is no file, or the empty `.db` that a file dialogue leaves.
fn is_new(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(file) => file.is_file() && file.len() == 0 && is_named_db(path),
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}

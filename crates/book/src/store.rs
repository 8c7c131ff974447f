//! A book's connection and its transactions.

use std::{
    cell::{Cell, RefCell},
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use pentad_records::printable;
use rusqlite::Connection;

use crate::{
    file::{self, Protection, Stamp},
    guest,
    upgrade::Mends,
};

/// An open book. Any number of programs may read and write one file at once.
#[derive(Debug)]
pub struct Book {
    pub(crate) connection: Connection,
    pub(crate) name: String,
    pub(crate) path: Option<PathBuf>,
    /// Why the file is read as a guest, if it is.
    protection: Option<Protection>,
    is_locked: Cell<bool>,
    /// Whether the file is known to have the current format.
    pub(crate) is_current: Cell<bool>,
    pub(crate) mends: RefCell<Option<Mends>>,
    /// The count of changes at the last flush.
    flushed: Cell<u64>,
    patience: Cell<Duration>,
}

impl Book {
    /// How long a write waits for another writer, unless [`set_patience`](Self::set_patience) says.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// The memory for the file's pages, unless [`set_cache`](Self::set_cache) says.
    const CACHE_BYTES: usize = 16 << 20;

    /// Opens a book for reading.
    pub fn open(path: &Path) -> Result<Self> {
        let book = Self::at(Some(path), "open", || file::open(path))?;
        book.set_read_only(true);
        Ok(book)
    }

    /// Opens a book for writing too, if its file allows that. A missing one is created.
    pub fn open_or_create(path: &Path) -> Result<Self> {
        if path.try_exists().unwrap_or(true) {
            return Self::at(Some(path), "open", || file::open(path));
        }
        Self::at(Some(path), "create", || file::create(path).and_then(|()| file::open(path)))
    }

    /// Lets `work` add to a book. If it fails, a book that was created for it is removed again.
    pub fn add_to<T>(path: &Path, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let (is_new, book) = (!path.exists(), Self::open_or_create(path)?);
        let result = work(&book);
        let is_unused = is_new && result.is_err() && book.has_more_than(0).is_ok_and(|has| !has);
        drop(book);
        // The log stays as long as any program has the book open.
        if is_unused && !file::log_of(path).exists() {
            let _ = fs::remove_file(path); // The work's error is the one to tell.
        }
        result
    }

    /// An empty book that lasts as long as this value. A large one borrows room on disk.
    pub fn in_memory() -> Result<Self> {
        Self::at(None, "create", || Ok((file::temporary()?, None)))
    }

    /// Whether a file is a book, of any version.
    pub fn is_book(path: &Path) -> bool {
        file::version_of(path).is_ok()
    }

    fn at(
        path: Option<&Path>,
        verb: &str,
        connect: impl FnOnce() -> Result<(Connection, Option<Protection>)>,
    ) -> Result<Self> {
        let name = path.map_or("in memory".into(), |path| printable(&path.to_string_lossy()));
        let failure = || format!("cannot {verb} the book {name}");
        let (connection, protection) = connect().map_err(file::explain).with_context(failure)?;
        connection.set_prepared_statement_cache_capacity(32);
        let book = Self {
            flushed: connection.total_changes().into(),
            patience: Cell::default(),
            connection,
            name,
            path: path.map(fs::canonicalize).transpose()?,
            protection,
            is_locked: false.into(),
            is_current: path.is_none().into(),
            mends: RefCell::default(),
        };
        book.set_patience(Self::PATIENCE)?;
        book.set_cache(Self::CACHE_BYTES)?;
        Ok(book)
    }

    /// Whether writes are refused.
    pub fn is_read_only(&self) -> bool {
        self.is_locked.get() || self.protection.is_some()
    }

    /// Refuses writes, or allows them again if the file does.
    pub fn set_read_only(&self, is_read_only: bool) {
        self.is_locked.set(is_read_only);
    }

    /// Fails, as a write would, if the book is read-only.
    pub fn check_writable(&self) -> Result<()> {
        match self.protection.or(self.is_locked.get().then_some(file::READ_ONLY)) {
            Some(reason) => bail!("cannot write the book {}: {reason}", self.name),
            None => Ok(()),
        }
    }

    /// Sets how long a write waits for another writer before it fails.
    pub fn set_patience(&self, patience: Duration) -> Result<()> {
        self.patience.set(patience);
        Ok(self.connection.busy_timeout(patience.min(Duration::from_secs(86_400)))?)
    }

    pub(crate) fn set_cache(&self, bytes: usize) -> Result<()> {
        Ok(self.connection.pragma_update(None, "cache_size", -((bytes >> 10) as i64))?)
    }

    /// Moves new changes from the log into the book's own file, so that a copy of that has them.
    /// Dropping the value does so too. If it fails, they are still safe in the log.
    pub fn flush(&self) {
        /// It waits so long at most for a program that still reads an older state.
        const MOST_PATIENCE: Duration = Duration::from_secs(2);
        if self.path.is_none() || self.flushed.replace(self.changes()) == self.changes() {
            return;
        }
        let is_behind = || {
            let counts = self.connection.query_one("PRAGMA wal_checkpoint", [], |it| it.try_into());
            counts.is_ok_and(|(busy, logged, moved): (i64, i64, i64)| busy != 0 || moved < logged)
        };
        let (began, patience) = (Instant::now(), self.patience.get().min(MOST_PATIENCE));
        while is_behind() && began.elapsed() < patience {
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        self.path.as_deref().map(Stamp::of)
    }

    pub(crate) fn version(&self) -> Result<i32> {
        let schema = self.protection.map(|_| guest::SCHEMA);
        let version =
            self.connection.pragma_query_value(schema, "user_version", |row| row.get(0))?;
        file::check_version(version)
            .with_context(|| format!("cannot open the book {}", self.name))?;
        Ok(version)
    }

    /// A number that grows with each change made through this value.
    pub fn changes(&self) -> u64 {
        self.connection.total_changes()
    }

    /// Makes all of `work`'s changes, or none if it fails or the program dies.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check_writable()?;
        self.transact(true, work)
    }

    /// Lets `work` see the book as it stood at one moment.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(false, work)
    }

    /// Like [`read`](Self::read), for work that can be done again if a writer got in its way.
    pub(crate) fn look<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        match self.read(&work) {
            Err(error) if error.is::<guest::Overtaken>() => self.read(work),
            result => result,
        }
    }

    fn transact<T>(&self, writes: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let run = |sql| anyhow::Ok(self.connection.prepare_cached(sql)?.execute([])?);
        let attempt = || {
            run(if writes { "BEGIN IMMEDIATE" } else { "BEGIN" })?;
            if !self.is_current.get() {
                self.mend(writes)?;
            }
            work().and_then(|value| run("COMMIT").map(|_| value))
        };
        // After some errors SQLite has rolled back already.
        let whole = || attempt().inspect_err(|_| drop(run("ROLLBACK")));
        let result = match self.path.as_ref().filter(|_| self.protection.is_some()) {
            Some(path) => guest::visit(&self.connection, path, whole),
            None => whole(),
        };
        result.map_err(|error| self.blame(if writes { "write" } else { "read" }, error))
    }

    /// Names this book in an error of SQLite's, and says its cause in a user's words.
    pub(crate) fn blame(&self, verb: &str, error: anyhow::Error) -> anyhow::Error {
        match error.is::<rusqlite::Error>() {
            true => file::explain(error).context(format!("cannot {verb} the book {}", self.name)),
            false => error,
        }
    }
}

impl Drop for Book {
    fn drop(&mut self) {
        self.flush();
    }
}

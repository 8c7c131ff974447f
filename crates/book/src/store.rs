//! A book's connection: transactions, and nodes by their keys.

use std::{cell::Cell, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use pentad_core::{
    game::{Rule, Size},
    text::printable,
};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, Row};

use crate::{file, key::Key, node::Node};

/// An open book. Any number of programs may read and write one file at once.
#[derive(Debug)]
pub struct Book {
    pub(crate) connection: Connection,
    name: String,
    is_locked: Cell<bool>,
}

const DAMAGED: &str = "the book is damaged";

impl Book {
    /// How long a write waits for another writer, unless [`set_patience`](Self::set_patience) says.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// Opens a book for reading.
    pub fn open(path: &Path) -> Result<Self> {
        let book = Self::at(path, "open", || file::open(path))?;
        book.set_read_only(true);
        Ok(book)
    }

    /// Opens a book for writing too, if its file allows that. A missing one is created.
    pub fn open_or_create(path: &Path) -> Result<Self> {
        if path.try_exists().unwrap_or(true) {
            return Self::at(path, "open", || file::open(path));
        }
        Self::at(path, "create", || file::create(path).and_then(|()| file::open(path)))
    }

    /// An empty book that has no file.
    pub fn in_memory() -> Result<Self> {
        Self::at(Path::new("in memory"), "create", file::in_memory)
    }

    /// Whether a file is a book, of any version.
    pub fn is_book(path: &Path) -> bool {
        file::version_of(path).is_ok()
    }

    fn at(path: &Path, verb: &str, connect: impl FnOnce() -> Result<Connection>) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let failure = || format!("cannot {verb} the book {name}");
        let connection = connect().map_err(file::explain).with_context(failure)?;
        connection.busy_timeout(Self::PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection, name, is_locked: Cell::new(false) })
    }

    /// Whether writes are refused.
    pub fn is_read_only(&self) -> bool {
        self.is_locked.get() || self.connection.is_readonly(MAIN_DB).unwrap_or(true)
    }

    /// Refuses writes, or allows them again if the file does.
    pub fn set_read_only(&self, is_read_only: bool) {
        self.is_locked.set(is_read_only);
    }

    /// Fails, as a write would, if the book is read-only.
    pub fn check_writable(&self) -> Result<()> {
        ensure!(!self.is_read_only(), "cannot write the book {}: it is read-only", self.name);
        Ok(())
    }

    /// Sets how long a write waits for another writer before it fails.
    pub fn set_patience(&self, patience: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(patience.min(Duration::from_secs(86_400)))?)
    }

    /// A number that grows with each change made through this value.
    pub fn changes(&self) -> u64 {
        self.connection.total_changes()
    }

    /// The number of positions. It takes a pass over the book.
    pub fn count(&self) -> Result<u64> {
        let count = |row: &Row| row.get::<_, i64>(0);
        self.read(|| {
            Ok(self.connection.query_one("SELECT count(*) FROM position", [], count)? as u64)
        })
    }

    /// The rules and boards that have positions.
    pub fn boards(&self) -> Result<Vec<(Rule, Size)>> {
        self.read(|| {
            let (mut boards, mut from) = (Vec::new(), Vec::new());
            while let Some((key, _)) = self.page(&from, &[u8::MAX], 1)?.pop() {
                boards.push((key.rule(), key.size()));
                from = [&key.bytes()[..3], &[u8::MAX]].concat();
            }
            Ok(boards)
        })
    }

    /// Makes all of `work`'s changes, or none if it fails or the program dies.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check_writable()?;
        self.transact("BEGIN IMMEDIATE", "write", work)
    }

    /// Lets `work` see the book as it stood at one moment.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact("BEGIN", "read", work)
    }

    fn transact<T>(&self, begin: &str, verb: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let run = |sql| anyhow::Ok(self.connection.prepare_cached(sql)?.execute([])?);
        let result = run(begin).and_then(|_| work()).and_then(|value| run("COMMIT").map(|_| value));
        result.map_err(|error| {
            let _ = run("ROLLBACK"); // After some errors SQLite has done so already.
            match error.is::<rusqlite::Error>() {
                true => {
                    file::explain(error).context(format!("cannot {verb} the book {}", self.name))
                }
                false => error,
            }
        })
    }

    pub(crate) fn node(&self, key: &Key) -> Result<Option<Node>> {
        let mut select =
            self.connection.prepare_cached("SELECT node FROM position WHERE key = ?")?;
        select.query_row([key.bytes()], |row| Ok(node_in(row, 0))).optional()?.transpose()
    }

    pub(crate) fn put(&self, key: &Key, node: &Node) -> Result<()> {
        let mut replace = self.connection.prepare_cached("REPLACE INTO position VALUES (?, ?)")?;
        replace.execute((key.bytes(), postcard::to_stdvec(node)?))?;
        Ok(())
    }

    pub(crate) fn remove(&self, key: &Key) -> Result<()> {
        for table in ["position", "game", "proof"] {
            let sql = format!("DELETE FROM {table} WHERE key = ?");
            self.connection.prepare_cached(&sql)?.execute([key.bytes()])?;
        }
        Ok(())
    }

    /// Visits the nodes whose keys start with `prefix`, in order. `visit` may change them.
    pub(crate) fn scan(
        &self,
        prefix: &[u8],
        mut visit: impl FnMut(Key, Node) -> Result<()>,
    ) -> Result<()> {
        let (mut from, end) = (prefix.to_vec(), end_of(prefix));
        loop {
            let page = self.page(&from, &end, 1000)?;
            let Some((last, _)) = page.last() else { return Ok(()) };
            from = [last.bytes(), &[0]].concat();
            page.into_iter().try_for_each(|(key, node)| visit(key, node))?;
        }
    }

    /// The last key before some bytes.
    pub(crate) fn key_before(&self, end: &[u8]) -> Result<Option<Key>> {
        let sql = "SELECT key FROM position WHERE key < ? ORDER BY key DESC LIMIT 1";
        let mut select = self.connection.prepare_cached(sql)?;
        select.query_row([end], |row| Ok(key_in(row))).optional()?.transpose()
    }

    fn page(&self, from: &[u8], end: &[u8], count: u32) -> Result<Vec<(Key, Node)>> {
        let sql = "SELECT key, node FROM position WHERE key >= ? AND key < ? ORDER BY key LIMIT ?";
        let mut select = self.connection.prepare_cached(sql)?;
        select
            .query_and_then((from, end, count), |row| Ok((key_in(row)?, node_in(row, 1)?)))?
            .collect()
    }
}

/// The least bytes that come after all keys with a prefix.
fn end_of(prefix: &[u8]) -> Vec<u8> {
    match prefix.iter().rposition(|&byte| byte < u8::MAX) {
        Some(last) => [&prefix[..last], &[prefix[last] + 1]].concat(),
        None => vec![u8::MAX],
    }
}

fn key_in(row: &Row) -> Result<Key> {
    row.get_ref(0)?.as_blob().ok().and_then(Key::from_bytes).context(DAMAGED)
}

fn node_in(row: &Row, column: usize) -> Result<Node> {
    let bytes = row.get_ref(column)?.as_blob().ok();
    bytes.and_then(|bytes| postcard::from_bytes(bytes).ok()).context(DAMAGED)
}

//! Reading a book without writing anything: a protected one, or one on a full disk or in a folder
//! that is not the user's.
//!
//! SQLite's readers and writers meet in two files beside the book, which a guest cannot make. So it
//! attaches the book anew for each transaction: through those files if a writer has made them, and
//! otherwise as `immutable`, which holds only if the file turns out not to have changed meanwhile.

use std::{
    fmt, fs,
    path::Path,
    ptr, thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use rusqlite::{Connection, OpenFlags, ffi};

use crate::file::{Stamp, connect, log_of, uri};

/// The name that the book is attached under.
pub const SCHEMA: &str = "book";
/// How long a guest tries, while a writer is making or removing its files.
const PATIENCE: Duration = Duration::from_secs(1);

/// The error of a read that may have seen a part of another program's change.
#[derive(Debug)]
pub struct Overtaken;

impl fmt::Display for Overtaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("another program changed the book while it was read: try again")
    }
}

/// Runs a transaction with the book attached to a connection that has no tables of its own.
pub fn visit<T>(
    connection: &Connection,
    path: &Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let began = Instant::now();
    let (_anchor, unlocked) = loop {
        match anchor(path).and_then(|anchor| Ok((anchor, enter(connection, path)?))) {
            Err(_) if began.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(1)),
            entered => break entered?,
        }
    };
    let result = work();
    connection.execute_batch(&format!("DETACH {SCHEMA}"))?;
    ensure!(unlocked.is_none_or(|stamp| stamp.has_same_content(&Stamp::of(path))), Overtaken);
    result
}

/// A connection that holds SQLite's shared lock on the book, and so keeps a departing writer from
/// removing the log. A guest that missed the log would make its own, which the book's owner could
/// not write to. No statement takes this lock without also opening the log.
fn anchor(path: &Path) -> Result<Connection> {
    let connection = connect(path, "", OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let mut file: *mut ffi::sqlite3_file = ptr::null_mut();
    // SAFETY: SQLite gives the connection's open file, which lives as long as the connection, and
    // whose lock ends with it.
    let code = unsafe {
        let (request, answer) = (ffi::SQLITE_FCNTL_FILE_POINTER, (&raw mut file).cast());
        ffi::sqlite3_file_control(connection.handle(), c"main".as_ptr(), request, answer);
        let lock = file.as_ref().and_then(|file| file.pMethods.as_ref()?.xLock);
        lock.map_or(ffi::SQLITE_OK, |lock| lock(file, ffi::SQLITE_LOCK_SHARED))
    };
    // Any other failure means a file system without locks, where no program can write a book.
    ensure!(code != ffi::SQLITE_BUSY, rusqlite::Error::SqliteFailure(ffi::Error::new(code), None));
    Ok(connection)
}

/// Attaches the book. Returns the file's state, if no lock keeps it so.
fn enter(connection: &Connection, path: &Path) -> Result<Option<Stamp>> {
    let stamp = Stamp::of(path);
    let log_bytes = || fs::metadata(log_of(path)).ok().map(|log| log.len());
    if log_bytes().is_some() && attach(connection, path, "readonly_shm=1").is_ok() {
        return Ok(None);
    }
    match log_bytes() {
        None | Some(0) => attach(connection, path, "immutable=1").map(|()| Some(stamp)),
        // A log without its index, as in a copied folder.
        Some(_) => attach(connection, path, "readonly_shm=0").map(|()| None),
    }
}

/// SQLite reads the schema here, so this fails if the book cannot be read this way.
fn attach(connection: &Connection, path: &Path, option: &str) -> Result<()> {
    let uri = uri(path, &format!("?mode=ro&{option}"))?;
    connection.execute(&format!("ATTACH ? AS {SCHEMA}"), [uri])?;
    Ok(())
}

//! Reading a book without writing anything: a protected one, or one on a full disk or in a folder
//! that is not the user's.
//!
//! SQLite's readers and writers meet in two files beside the book, which a guest cannot make. So it
//! attaches the book anew for each transaction: through those files if a writer has made them, and
//! otherwise as `immutable`, which holds only if the file turns out not to have changed meanwhile.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use rusqlite::Connection;

use crate::file::{Stamp, log_of, uri};

/// The name that the book is attached under.
pub const SCHEMA: &str = "book";
/// How long a guest tries, while a writer is making or removing its files.
const PATIENCE: Duration = Duration::from_secs(1);

/// Runs a transaction with the book attached to a connection that has no tables of its own.
pub fn visit<T>(
    connection: &Connection,
    path: &Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let began = Instant::now();
    let unlocked = loop {
        match enter(connection, path) {
            Err(_) if began.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(1)),
            entered => break entered?,
        }
    };
    let result = work();
    detach(connection)?;
    ensure!(
        unlocked.is_none_or(|stamp| stamp.has_same_content(&Stamp::of(path))),
        "another program changed {} while it was read: try again",
        path.display()
    );
    result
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

fn detach(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(&format!("DETACH {SCHEMA}"))?)
}

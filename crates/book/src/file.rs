//! Opening and creating a book's file, without touching any file that is none.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, config::DbConfig};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PnBk");
pub const VERSION: i32 = 2;
const TABLES: &str = "
    CREATE TABLE position (key BLOB PRIMARY KEY, node BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE game (key BLOB, id INTEGER, result INTEGER NOT NULL, PRIMARY KEY (key, id))
        WITHOUT ROWID;
    CREATE TABLE proof (key BLOB, kind TEXT, plies INTEGER NOT NULL, win TEXT NOT NULL,
        PRIMARY KEY (key, kind));";

/// Why a book's file is only read.
pub type Protection = &'static str;

pub const READ_ONLY: Protection = "it is read-only";
const NO_ROOM: &str = "the disk is full or failing, or a quota is reached";

/// The length and the time of a book's file and of its log, which show a change to either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp([Option<(u64, SystemTime)>; 2]);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self([path, &log_of(path)].map(|path| {
            let file = fs::metadata(path).ok().filter(|file| file.len() > 0)?;
            Some((file.len(), file.modified().ok()?))
        }))
    }

    /// Whether the book's own file is unchanged, whatever its log has gained.
    pub fn has_same_content(&self, other: &Self) -> bool {
        self.0[0] == other.0[0]
    }
}

/// A book without a name. What its cache cannot hold goes to a file that SQLite removes itself.
pub fn temporary() -> Result<Connection> {
    let connection = Connection::open("")?;
    connection.execute_batch(TABLES)?;
    Ok(connection)
}

/// Opens a book for writing, or else gives the connection of a [guest](crate::guest) and the reason.
pub fn open(path: &Path) -> Result<(Connection, Option<Protection>)> {
    check_version(version_of(path)?)?;
    let connection = connect(path, "", OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let folder = fs::canonicalize(path)?.parent().map(fs::metadata).transpose()?;
    let is_protected = connection.is_readonly(MAIN_DB)?
        || folder.is_some_and(|folder| cfg!(unix) && folder.permissions().readonly())
        || fs::metadata(path)?.permissions().readonly();
    // The first read makes the files beside the book.
    let protection = match (!is_protected).then(|| pragma(&connection, "user_version")) {
        None => READ_ONLY,
        Some(Ok(_)) => {
            // A kill loses nothing this way, and a power cut only the last few transactions.
            connection.execute_batch(
                "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16000000;",
            )?;
            return Ok((connection, None));
        }
        Some(Err(error)) => match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => "its folder is read-only",
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => NO_ROOM,
            _ => return Err(error.into()),
        },
    };
    Ok((Connection::open_in_memory()?, Some(protection)))
}

/// Makes an empty book in one step, unless another program does so first.
pub fn create(path: &Path) -> Result<()> {
    // `--book` takes both kinds, so a mistyped strategy would pass for a new book.
    ensure!(!is_named_strategy(path), "that is a strategy's name, and there is no such file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "its folder does not exist");
    // SQLite would take the log of a deleted book for that of the new one.
    let log = log_of(path);
    if log.exists() && !path.exists() {
        fs::remove_file(log)?;
    }
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    let connection = connect(draft.path(), "", OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; BEGIN; {TABLES}
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};
         COMMIT; PRAGMA journal_mode = WAL;"
    ))?;
    connection.close().map_err(|(_, error)| error)?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}

/// The version of the book in a file.
///
/// SQLite looks, since to close the file by other means would drop this process's locks on it.
/// It reads only the header, which is the same or older while another program writes.
pub fn version_of(path: &Path) -> Result<i32> {
    const NO_BOOK: &str =
        "it is not a Pentad book; `pentad book import` reads other files into one";
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let connection = connect(path, "?immutable=1", OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // While a log is folded in, the header counts pages that the file does not have yet.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
    match pragma(&connection, "application_id") {
        Ok(APPLICATION_ID) => Ok(pragma(&connection, "user_version")?),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ if is_named_strategy(path) => {
            bail!("it is not a Pentad book: a strategy can be followed, but holds no entries")
        }
        _ => bail!(NO_BOOK),
    }
}

fn is_named_strategy(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("strategy"))
}

/// Says in a user's words why SQLite failed.
pub fn explain(error: anyhow::Error) -> anyhow::Error {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    anyhow!(match code {
        Some(ErrorCode::DatabaseBusy) => "another program is writing to it",
        Some(ErrorCode::DiskFull) => "the disk is full",
        Some(ErrorCode::ReadOnly) => READ_ONLY,
        Some(ErrorCode::SystemIoFailure) => NO_ROOM,
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => "it is damaged",
        Some(ErrorCode::CannotOpen) => "it or its folder is out of reach",
        _ => return error,
    })
}

pub fn check_version(version: i32) -> Result<()> {
    ensure!(
        (1..=VERSION).contains(&version),
        "it has format version {version}, and this Pentad reads {VERSION}: use a newer Pentad"
    );
    Ok(())
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

pub fn log_of(path: &Path) -> PathBuf {
    let mut log = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    log.push("-wal");
    log.into()
}

pub fn connect(path: &Path, options: &str, flags: OpenFlags) -> Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(uri(path, options)?, flags)?)
}

pub fn uri(path: &Path, options: &str) -> Result<String> {
    let path = std::path::absolute(path).context("it has no name")?;
    let escape = |&byte: &u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02x}"),
    };
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(escape).collect();
    Ok(format!("file:{escaped}{options}"))
}

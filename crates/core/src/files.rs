//! Writing files so that a crash leaves the old content or the new, never a part.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Replaces the file at `path` with `bytes` in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically_with(path, |stream| Ok(stream.write_all(bytes)?))
}

/// Replaces the file at `path` in one step with all that `write` writes, unless that fails.
pub fn write_atomically_with<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let failure = || format!("cannot write {}", path.display());
    let explain = |error: anyhow::Error| match error.is::<io::Error>() {
        true => error.context(failure()),
        false => error,
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
        return write_when_whole(|| File::create(path), write).map_err(explain);
    }
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()); // Keeps links alive.
    let draft = draft_beside(&real, existing).with_context(failure)?;
    let value = buffered(draft.as_file(), write).map_err(explain)?;
    draft.as_file().sync_all().with_context(failure)?;
    draft.persist(real).map_err(io::Error::from).with_context(failure)?;
    Ok(value)
}

/// Holds back all that `write` writes, on disk if it is much, and then sends it to a stream.
pub fn write_when_whole<T, Stream: Write>(
    open: impl FnOnce() -> io::Result<Stream>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    const IN_MEMORY: usize = 16 << 20;
    let mut held = tempfile::spooled_tempfile(IN_MEMORY);
    let value = buffered(&mut held, write)?;
    held.rewind()?;
    let mut stream = open()?;
    io::copy(&mut held, &mut stream)?;
    stream.flush()?;
    Ok(value)
}

fn draft_beside(path: &Path, existing: Option<fs::Metadata>) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

fn buffered<T>(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut stream = BufWriter::new(stream);
    let value = write(&mut stream)?;
    stream.flush()?;
    Ok(value)
}

//! The one way to write a user's file.
//!
//! An [`OutputFile`] never replaces an input, a write-protected file or a file of another [`FileKind`]. It
//! keeps a [`Backup`] of a library, collection or text that differs, and a crash leaves the old
//! content or the new, never a part.

mod backup;
mod draft;
mod identity;
mod kind;
#[cfg(test)]
mod tests;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
pub use backup::Backup;
use draft::Draft;
pub use identity::is_same_file;
pub use kind::FileKind;

use pentad_records::printable;

/// A file that may be written. Make it before any long work, and before a book is opened.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: FileKind,
    keeps_backup: bool,
}

impl OutputFile {
    /// Checks that a file of this kind can be written at `path` without loss.
    pub fn new(path: &Path, kind: FileKind) -> Result<Self> {
        let output = Self { path: path.into(), kind, keeps_backup: true };
        output.check().with_context(|| output.failure())?;
        Ok(output)
    }

    /// Like [`new`](Self::new), and refuses any of the `inputs`, where `-` is standard input.
    pub fn apart_from(
        path: &Path,
        kind: FileKind,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self> {
        check_not_read(path, inputs)?;
        Self::new(path, kind)
    }

    /// For a file whose new content carries on from the old, as when a database is saved.
    #[must_use]
    pub fn without_backup(self) -> Self {
        Self { keeps_backup: false, ..self }
    }

    /// Whether an earlier content of the file is kept.
    pub fn has_backup(&self) -> bool {
        Backup::name(&self.path, 1).exists()
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with `bytes` in one step.
    pub fn write(&self, bytes: &[u8]) -> Result<Option<Backup>> {
        Ok(self.write_with(|stream| Ok(stream.write_all(bytes)?))?.1)
    }

    /// Replaces the file in one step with all that `write` writes, unless that fails.
    pub fn write_with<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<(T, Option<Backup>)> {
        let explain = |error: anyhow::Error| match error.is::<io::Error>() {
            true => error.context(self.failure()),
            false => error,
        };
        if self.is_stream() {
            let open = || File::options().append(true).open(&self.path);
            return Ok((write_when_whole(open, write).map_err(explain)?, None));
        }
        let draft = Draft::of(&self.path).with_context(|| self.failure())?;
        let value = buffered(draft.file(), write).map_err(explain)?;
        Ok((value, self.replace_by(draft).with_context(|| self.failure())?))
    }

    fn replace_by(&self, draft: Draft) -> Result<Option<Backup>> {
        // Hours may have passed since the first check.
        let is_at_stake = self.check_content()? && self.keeps_backup;
        let backup = match is_at_stake {
            true => Backup::unless_equal(&self.path, draft.file(), self.kind)?,
            false => None,
        };
        draft.publish()?;
        Ok(backup)
    }

    /// A device or a pipe must be written to rather than replaced.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| !file.is_file())
            || is_same_file(&self.path, Path::new("/dev/stdout"))
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.path.is_dir(), "it is a folder");
        if self.is_stream() {
            return Ok(());
        }
        self.check_content()?;
        if self.kind.is_added_to() && self.path.exists() {
            return Ok(());
        }
        match Draft::of(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("no such folder"),
            draft => Ok(draft.map(drop)?),
        }
    }

    /// Whether the file is worth a backup. What it holds must be ours to replace.
    fn check_content(&self) -> Result<bool> {
        let Ok(file) = fs::metadata(&self.path) else { return Ok(false) };
        // The superuser may write to any file, and a rename asks only the folder.
        ensure!(!file.permissions().readonly(), "it is write-protected");
        let found = FileKind::of_file(&self.path, self.kind)?;
        if let Some(found) = found.filter(|&found| !self.kind.may_replace(found)) {
            bail!("it holds {found}, not {}; choose another name", self.kind);
        }
        File::options().append(true).open(&self.path)?;
        Ok(found.is_some_and(FileKind::is_backed_up))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", name(&self.path))
    }
}

/// Refuses to change a file that is one of the `inputs`, where `-` is standard input.
pub fn check_not_read(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let is_read = inputs.into_iter().any(|input| is_same_file(path, input.as_ref()));
    ensure!(!is_read, "{} is being read: choose another file to write", name(path));
    Ok(())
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

fn buffered<T>(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut stream = BufWriter::new(stream);
    let value = write(&mut stream)?;
    stream.flush()?;
    Ok(value)
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The path with more at the end of its file's name.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

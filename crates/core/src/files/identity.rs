//! Whether two paths name one file.

use std::path::Path;

/// Whether `path` and `other` are one regular file, through any links. `other` may be `-`, for
/// standard input.
pub fn is_same_file(path: &Path, other: &Path) -> bool {
    let other = Some(other).filter(|&other| other != Path::new("-"));
    path.is_file() && identity(Some(path)).is_some_and(|file| Some(file) == identity(other))
}

/// The file is not opened, since to close a book's file would drop SQLite's locks on it.
#[cfg(unix)]
fn identity(path: Option<&Path>) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;

    let file = path.unwrap_or(Path::new("/dev/stdin")).metadata().ok()?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: Option<&Path>) -> Option<same_file::Handle> {
    match path {
        // To open a pipe would wait for its other end.
        Some(path) => path.is_file().then(|| same_file::Handle::from_path(path).ok())?,
        None => same_file::Handle::stdin().ok(),
    }
}

//! Lets programs take turns at a file that each of them reads and then replaces.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// A lock on `NAME.pentad-lock`, since one on the file itself would not outlast its replacement.
pub struct Turn {
    path: PathBuf,
    _locked: Handle,
}

impl Turn {
    /// Waits until no other program has the turn. The system takes it from one that is killed.
    pub fn at(file: &Path) -> io::Result<Self> {
        let mut path = fs::canonicalize(file).unwrap_or_else(|_| file.into()).into_os_string();
        path.push(".pentad-lock");
        loop {
            // Another user's lock may be open to reading only.
            let lock = File::options().append(true).read(true).create(true).open(&path);
            let lock = lock.or_else(|error| File::open(&path).map_err(|_| error))?;
            match lock.lock() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
                _ => {}
            }
            // Whoever had the turn has removed the file that this one waited at.
            let locked = Handle::from_file(lock)?;
            if Handle::from_path(&path).is_ok_and(|current| current == locked) {
                return Ok(Self { path: path.into(), _locked: locked });
            }
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path); // One that stays is used again.
    }
}

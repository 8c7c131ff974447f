//! Files that one run at a time adds lines to.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use anyhow::{Result, bail, ensure};

/// Keeps other writers out, and lets readers in. `run` is the writers' kind, such as `match`.
pub fn open_alone(path: &Path, run: &str) -> Result<File> {
    if let Ok(file) = fs::metadata(path) {
        ensure!(file.is_file(), "it is not a regular file");
        ensure!(!file.permissions().readonly(), "it is write-protected");
    }
    let mut options = File::options();
    options.read(true).append(true).create(true);
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1); // FILE_SHARE_READ
    let file = options.open(path)?;
    // Some cluster file systems have no locks, which is no reason to refuse them.
    if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        bail!("another {run} is writing to it");
    }
    Ok(file)
}

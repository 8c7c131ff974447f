//! A file that has no name until it is whole, so that an interrupted write leaves nothing behind.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
};

pub struct Draft {
    file: File,
    target: PathBuf,
}

impl Draft {
    /// An empty draft of the file that `path` leads to, so that links stay alive.
    pub fn of(path: &Path) -> io::Result<Self> {
        const MAX_LINKS: usize = 40;
        let mut target = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let Ok(link) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(link);
        }
        Ok(Self { file: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the draft in its target's place.
    pub fn publish(self) -> io::Result<()> {
        // Only a named file can replace another in one step.
        let named = tempfile::Builder::new()
            .prefix("pentad-")
            .suffix(".part")
            .make_in(folder_of(&self.target), |name| give_name(&self.file, name))?;
        if let Ok(old) = fs::metadata(&self.target) {
            fs::set_permissions(named.path(), old.permissions())?;
        }
        Ok(named.persist(&self.target)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Stores an open file under a name that must be free: by a link, or else by a copy.
pub fn give_name(mut file: &File, name: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        file.sync_all()?;
        let open = format!("/proc/self/fd/{}", file.as_raw_fd());
        if linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    file.rewind()?;
    let mut copy = File::create_new(name)?;
    let copied = io::copy(&mut file, &mut copy).and_then(|_| copy.sync_all());
    copied.inspect_err(|_| _ = fs::remove_file(name))
}

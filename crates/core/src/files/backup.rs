//! The copy of a file that was replaced.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

use super::{FileKind, draft::give_name, name, with_suffix};

/// Where a file's old content is kept: `NAME.1.bak`, `NAME.2.bak` and so on. It prints as a note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// The copy.
    pub path: PathBuf,
}

impl Backup {
    pub(super) fn name(original: &Path, number: u64) -> PathBuf {
        with_suffix(original, &format!(".{number}.bak"))
    }

    /// Keeps the file at `path`, unless it equals `new`. An earlier backup that equals it will do.
    pub(super) fn unless_equal(
        path: &Path,
        new: &File,
        kind: FileKind,
    ) -> io::Result<Option<Self>> {
        let old = File::open(path)?;
        if are_equal(&old, new)? || (kind == FileKind::Text && differ_only_in_effort(&old, new)?) {
            return Ok(None);
        }
        let holds_old = |copy: &Path| {
            copy.is_file() && File::open(copy).and_then(|it| are_equal(&old, &it)).unwrap_or(false)
        };
        let mut number = 0_u64;
        loop {
            number += 1;
            let path = Self::name(path, number);
            if holds_old(&path) {
                return Ok(Some(Self { path }));
            }
            if path.symlink_metadata().is_ok() {
                continue;
            }
            match give_name(&old, &path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
                Ok(()) => {
                    // Only a copy needs this, and some file systems have no permissions.
                    _ = fs::set_permissions(&path, old.metadata()?.permissions());
                    return Ok(Some(Self { path }));
                }
            }
        }
    }
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kept the file as it was in {}", name(&self.path))
    }
}

fn are_equal(mut one: &File, mut other: &File) -> io::Result<bool> {
    if one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    one.rewind()?;
    other.rewind()?;
    for (ours, theirs) in BufReader::new(one).bytes().zip(BufReader::new(other).bytes()) {
        if ours? != theirs? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether two texts are the same but for the solver's lines such as `2 nodes in 0.001s`.
fn differ_only_in_effort(mut one: &File, mut other: &File) -> io::Result<bool> {
    one.rewind()?;
    other.rewind()?;
    let is_effort =
        |line: &String| line.replace(|c: char| c.is_ascii_digit(), "") == " nodes in .s";
    let [ours, theirs] = [one, other].map(|file| {
        BufReader::new(file)
            .lines()
            .map(Result::ok)
            .filter(|it| !it.as_ref().is_some_and(is_effort))
    });
    Ok(ours.eq(theirs))
}

//! What every command checks before it writes a file, and before it spends long work on one.

use std::{io, path::Path};

use anyhow::{Context, Result, ensure};
use pentad::{
    game::{Position, Rule, Size},
    records::{FileFormat, Tree, Writer},
};
use same_file::Handle;

use super::name;

/// Refuses an output file that has no folder to go in, or that is one of the inputs.
pub fn check_output(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    check_folder(output)?;
    check_not_read(output, inputs)
}

/// Refuses an output file whose format has no board of this size.
pub fn check_board(output: &Path, format: FileFormat, size: Size) -> Result<()> {
    let board = Tree::from(&Position::new(Rule::default(), size));
    let written = Writer::new(format, io::sink())?.write(&board);
    written.with_context(|| format!("cannot write {}", name(output)))
}

pub fn check_folder(output: &Path) -> Result<()> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", name(output));
    ensure!(!output.is_dir(), "cannot write {}: it is a folder", name(output));
    Ok(())
}

pub fn check_not_read(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let is_read = is_read(output, inputs);
    ensure!(!is_read, "{} is being read: choose another file to write", name(output));
    Ok(())
}

/// Compares the files themselves, which sees through links and through `- < file`.
pub fn is_read(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    // To open a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = open(output) else { return false };
    inputs.into_iter().any(|input| {
        let input = input.as_ref();
        let read = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
        read.is_some_and(|read| read == written)
    })
}

//! What the commands add to the guard of every output, [`OutputFile`].

use std::{io, path::Path};

use anyhow::{Context, Result};
use pentad::{
    game::{Position, Rule, Size},
    records::{FileFormat, Tree, Writer},
};
use pentad_core::files::OutputFile;

use super::{name, note};

/// Refuses an output file whose format has no board of this size.
pub fn check_board(output: &Path, format: FileFormat, size: Size) -> Result<()> {
    let board = Tree::from(&Position::new(Rule::default(), size));
    let written = Writer::new(format, io::sink())?.write(&board);
    written.with_context(|| format!("cannot write {}", name(output)))
}

/// Writes a file, and says where the one that it replaces is kept.
pub fn save(output: &OutputFile, bytes: &[u8]) -> Result<()> {
    output.write(bytes)?.inspect(|backup| note(backup));
    Ok(())
}

//! Files and standard output, and the formats that they are written in.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pentad::{
    game::{Position, Rule, Size},
    records::{FileFormat, Format, Tree, Writer},
};
use pentad_app::{convert::note_losses, name};
use pentad_core::files::{OutputFile, write_when_whole};

use crate::terminal::{NOTES, note};

pub const NO_FORMAT: &str = "the output's name tells no format: give --to";

/// Reads a text format's name, and lists the names in help and completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// Like [`format_parser`], for every format that can be written.
pub fn file_format_parser() -> impl TypedValueParser<Value = FileFormat> {
    let names = FileFormat::WRITABLE.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<FileFormat>())
}

/// The text format that `--to` asks for, or else the one that `--output` ends in.
pub fn format_meant(to: Option<Format>, output: Option<&Path>) -> Result<Format> {
    to.or_else(|| output?.extension()?.to_str()?.parse().ok()).context(NO_FORMAT)
}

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

/// Writes trees to a file, and says what its format dropped.
pub fn save_trees(output: &OutputFile, format: FileFormat, trees: &[Tree]) -> Result<()> {
    let losses = deliver(Some(output), |stream| {
        let mut writer = Writer::new(format, stream)?.keep_encoding(true);
        trees.iter().try_for_each(|tree| writer.write(tree))?;
        Ok(writer.finish()?)
    })?;
    note_losses(NOTES, format_args!("writing {format}"), &losses);
    Ok(())
}

/// Nothing arrives unless all does, so that a bad file leaves no partial output.
pub fn deliver<T>(
    output: Option<&OutputFile>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    match output {
        Some(output) => {
            let (value, backup) = output.write_with(write)?;
            backup.into_iter().for_each(note);
            Ok(value)
        }
        None => write_when_whole(|| Ok(io::stdout().lock()), write),
    }
}

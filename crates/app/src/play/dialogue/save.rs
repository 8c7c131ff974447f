//! The files of saved and exported games.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::play::Game;
use anyhow::{Result, ensure};
use pentad_core::files::{Backup, FileKind, OutputFile};
use pentad_records::printable;
use pentad_records::{FileFormat, Loss, Tree, Writer};

use crate::name;

/// Many times what the longest game needs.
const MAX_BYTES: usize = 1 << 20;

/// Whether the name asks for a record that other programs read, rather than a saved game.
pub fn is_record(path: &Path) -> bool {
    FileFormat::named_by(path).is_some()
}

/// The first of `game-2.json`, `game-3.json` and so on that is free, after `game.json` or one of them.
/// A number counts as ours only beside the file without it, so a date stays whole.
pub fn next_name(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_string_lossy();
    let extension = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let named = |stem: &str| path.with_file_name(format!("{stem}{extension}"));
    let numbered =
        stem.rsplit_once('-').and_then(|(base, it)| Some((base, it.parse::<u32>().ok()?)));
    let (base, number) = numbered.filter(|(base, _)| named(base).is_file()).unwrap_or((&stem, 1));
    (u64::from(number) + 1..).map(|it| named(&format!("{base}-{it}"))).find(|name| !name.exists())
}

pub fn write(path: &Path, game: &Game) -> Result<()> {
    OutputFile::new(path, FileKind::SavedGame)?.write(game.to_json()?.as_bytes()).map(drop)
}

/// Writes a record, and returns what its format could not keep and where the old file is.
pub fn export(path: &Path, game: &Game, format: FileFormat) -> Result<(Vec<Loss>, Option<Backup>)> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes)?;
    writer.write(&Tree::try_from(&game.record())?)?;
    let losses = writer.finish()?;
    Ok((losses, OutputFile::new(path, format.into())?.write(&bytes)?))
}

pub fn read(path: &Path) -> Result<Game> {
    let read = || {
        ensure!(!is_record(path), "it is a game record: leave out --resume to play on from it");
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BYTES, "a saved game is at most 1 MiB");
        Game::from_json(&encoding_rs::UTF_8.decode(&bytes).0) // Follows a byte order mark.
    };
    // JSON errors quote the file, which may hold anything.
    read().map_err(|error| {
        anyhow::anyhow!("cannot resume {}: {}", name(path), printable(&format!("{error:#}")))
    })
}

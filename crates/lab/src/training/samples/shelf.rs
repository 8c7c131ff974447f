//! The games of many sample files, listed in memory and read only when they are wanted.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pentad_core::game::{Rule, Size};

use super::{EXTENSION, SampleGame, file};

/// What is known of a game without reading it.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: u64,
    pub rule: Rule,
    pub size: Size,
    pub moves: u16,
    pub positions: u16,
    pub has_result: bool,
    file: u32,
    bytes: Range<u64>,
    checksum: u32,
}

#[derive(Debug, Default)]
pub struct Shelf {
    files: Vec<PathBuf>,
    /// Each game once, in the order of their ids.
    pub games: Vec<Listing>,
}

impl Shelf {
    /// Checks and lists the games in these files, and in the sample files of these folders.
    pub fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut shelf = Self::default();
        for path in paths {
            for path in files_at(path).with_context(|| cannot_read(path))? {
                shelf.list(&path).with_context(|| cannot_read(&path))?;
                shelf.files.push(path);
            }
        }
        shelf.games.sort_by_key(|game| (game.id, game.checksum));
        shelf.games.dedup_by_key(|game| (game.id, game.checksum));
        Ok(shelf)
    }

    fn list(&mut self, path: &Path) -> Result<u64> {
        let file = self.files.len() as u32;
        file::scan_file(&File::open(path)?, |game, bytes, checksum| {
            let (moves, positions) = (game.moves.len() as u16, game.scored_positions() as u16);
            let SampleGame { id, rule, size, outcome, .. } = game;
            let has_result = outcome.is_some();
            self.games.push(Listing {
                id,
                rule,
                size,
                moves,
                positions,
                has_result,
                file,
                bytes,
                checksum,
            });
        })
    }

    pub fn read(&self, listing: &Listing) -> Result<SampleGame> {
        let (path, Range { start, end }) = (&self.files[listing.file as usize], &listing.bytes);
        let read = || {
            let (mut file, mut payload) = (File::open(path)?, vec![0; (end - start) as usize]);
            file.seek(SeekFrom::Start(*start))?;
            file.read_exact(&mut payload)?;
            let is_same = crc32fast::hash(&payload) == listing.checksum;
            is_same
                .then(|| SampleGame::decode(&payload))
                .flatten()
                .context("it has changed meanwhile")
        };
        read().with_context(|| cannot_read(path))
    }

    pub fn read_all(&self) -> Result<Vec<SampleGame>> {
        self.games.iter().map(|listing| self.read(listing)).collect()
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}

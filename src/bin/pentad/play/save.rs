//! Saved games: JSON that holds the setup and every action, which reading plays through again.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use pentad_core::{files::write_atomically, text::printable};
use serde::{Deserialize, Serialize};

use super::game::{Ending, Game, Setup, Terms};
use crate::convert::format_named_by;

const FORMAT: &str = "pentad-game";
const VERSION: u64 = 1;
/// Many times what the longest game needs.
const MAX_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    setup: Setup,
    #[serde(flatten)]
    terms: Terms,
    actions: Vec<String>,
    ending: Option<Ending>,
}

/// The path as it is safe to print.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Whether the name asks for a record that other programs read, rather than a saved game.
pub fn is_record(path: &Path) -> bool {
    format_named_by(path).is_some()
}

/// Writes a saved game, or the kind of record that the name asks for.
pub fn write(path: &Path, game: &Game) -> Result<()> {
    let text = match format_named_by(path) {
        Some(format) => game.record().to_text(format),
        None => encode(game)?,
    };
    write_atomically(path, text.as_bytes())
}

pub fn read(path: &Path) -> Result<Game> {
    let read = || {
        ensure!(!is_record(path), "it is a game record: leave out --resume to play on from it");
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BYTES, "a saved game is at most 1 MiB");
        decode(&encoding_rs::UTF_8.decode(&bytes).0) // Follows a byte order mark.
    };
    // JSON errors quote the file, which may hold anything.
    read().map_err(|error| {
        anyhow::anyhow!("cannot resume {}: {}", name(path), printable(&format!("{error:#}")))
    })
}

fn encode(game: &Game) -> Result<String> {
    let saved = Saved {
        header: Header { format: FORMAT.into(), version: VERSION },
        setup: game.setup().clone(),
        terms: game.terms,
        actions: game.actions().map(ToString::to_string).collect(),
        ending: game.ending,
    };
    Ok(serde_json::to_string_pretty(&saved)? + "\n")
}

fn decode(text: &str) -> Result<Game> {
    const ALIEN: &str = "it is not a game that pentad play saved";
    let Header { format, version } = serde_json::from_str(text).context(ALIEN)?;
    ensure!(format == FORMAT, ALIEN);
    ensure!(version <= VERSION, "its format is version {version}, which needs a newer Pentad");
    let saved: Saved = serde_json::from_str(text)?;
    let mut game = Game::new(saved.setup, saved.terms)?;
    for (number, action) in (1..).zip(&saved.actions) {
        let mut replay = || game.apply(action.parse()?);
        replay().with_context(|| format!("action {number}"))?;
    }
    game.ending = saved.ending;
    Ok(game)
}

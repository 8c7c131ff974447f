//! Positions and games as commands take them: moves, a file, or `-`.

use std::{
    io,
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use pentad::records::{Reader, Record, RecordError};
use pentad_core::text::printable;

use crate::options::GameOptions;

/// One position, from anywhere.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves such as h8i9 ("empty" for none), a game file, or - for standard input
    #[arg(value_name = "POSITION")]
    pub source: PathBuf,
    /// Which game to take from a file of several, from 1
    #[arg(long, value_name = "N")]
    pub game: Option<NonZero<usize>>,
    /// Take the position after this many moves [default: all of them]
    #[arg(long, value_name = "N")]
    pub after: Option<usize>,
    #[command(flatten)]
    pub options: GameOptions,
}

impl PositionArgs {
    /// The one game meant, up to the move meant. `Record::position` gives its position.
    pub fn record(&self) -> Result<Record> {
        let mut records = self.records()?;
        let count = records.len();
        ensure!(count == 1, "{} holds {count} games: choose one with --game", name(&self.source));
        Ok(records.remove(0))
    }

    /// Like [`record`](Self::record), but every game of a file unless `--game` chose one.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records = choose(games(&self.source, self.options)?, self.game)?;
        if let Some(after) = self.after {
            records.iter_mut().try_for_each(|record| rewind(record, after))?;
        }
        Ok(records)
    }
}

/// The games, one at least, in a file, in standard input for `-`, or in moves as typed.
pub fn games(source: &Path, options: GameOptions) -> Result<Vec<Record>> {
    let reader = Reader::new().rule(options.rule).size(options.size);
    if source == Path::new("-") {
        return Ok(reader.read(io::stdin().lock(), &name(source))?);
    }
    let Some(text) = source.to_str().filter(|_| !source.exists()) else {
        return reader.open(source).map_err(|error| explain(source, error));
    };
    let moves = if text.trim().is_empty() { "empty" } else { text };
    reader.parse(moves.as_bytes()).or_else(|error| {
        if source.extension().is_some() && !text.starts_with("1.") || text.contains(['/', '\\']) {
            return Ok(reader.open(source)?); // Says why the file is out of reach.
        }
        let cause = error.to_string();
        Err(anyhow!("not a file, nor a position: {}", cause.trim_start_matches("line 1: ")))
    })
}

/// Pentad's other files are easily taken for game files.
fn explain(source: &Path, error: RecordError) -> anyhow::Error {
    let advice = match source.extension().and_then(|extension| extension.to_str()) {
        Some("json") => {
            "a saved game opens with `pentad play --resume`, where `save game.sgf` exports it"
        }
        Some("jsonl") => "the games of a match come from `pentad report --to sgf`",
        _ => return error.into(),
    };
    anyhow!("{error}\nnote: {advice}")
}

/// All the games, or only the one with this number.
pub fn choose(mut games: Vec<Record>, number: Option<NonZero<usize>>) -> Result<Vec<Record>> {
    let Some(number) = number else { return Ok(games) };
    let count = games.len();
    let game = games.drain(..).nth(number.get() - 1);
    Ok(vec![game.with_context(|| format!("there is no game {number}: the last is {count}"))?])
}

/// Refuses an output file that has no folder to go in, before long work is spent on it.
pub fn check_folder(output: &Path) -> Result<()> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", name(output));
    ensure!(!output.is_dir(), "cannot write {}: it is a folder", name(output));
    Ok(())
}

/// Refuses an output file that would replace one of the files that it is made from.
pub fn check_not_read<'a>(
    output: &Path,
    sources: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Some(real) = output.canonicalize().ok().filter(|real| real.is_file()) else {
        return Ok(());
    };
    let is_read =
        sources.into_iter().any(|file| file.canonicalize().is_ok_and(|file| file == real));
    ensure!(!is_read, "{} is being read: choose another file to write", name(output));
    Ok(())
}

fn rewind(record: &mut Record, moves: usize) -> Result<()> {
    let count = record.moves.len();
    ensure!(moves <= count, "--after {moves} is past the game's end, at move {count}");
    if moves < count {
        record.moves.truncate(moves);
        record.comments.retain(|&number, _| number <= moves);
        (record.outcome, record.reason) = (record.position()?.outcome(), None);
    }
    Ok(())
}

/// A source as messages call it.
pub fn name(source: &Path) -> String {
    if source == Path::new("-") {
        "standard input".into()
    } else {
        printable(&source.to_string_lossy())
    }
}

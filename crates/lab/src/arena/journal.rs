//! The result file of a running tournament.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use pentad_core::files::{FileKind, OutputFile};
use pentad_results::{PlayedGame, Results, Schedule, WholeLines, plan_line};

use crate::appending::open_alone;

/// A result file that only grows, a line at a time, so that a kill loses no finished game.
#[derive(Debug)]
pub struct Journal {
    /// All that the file holds.
    pub results: Results,
    file: File,
    path: PathBuf,
    synced: Instant,
}

impl Journal {
    /// Starts a file for this plan, or takes up the one that an earlier run left and shows `visit`
    /// its games.
    pub fn open(path: &Path, plan: Schedule, mut visit: impl FnMut(&PlayedGame)) -> Result<Self> {
        let output = OutputFile::new(path, FileKind::Results)?;
        let mut file = open_alone(path, "match").with_context(|| cannot_write(path))?;
        let name = path.display().to_string();
        let earlier = Results::read_streams([Ok((&file, name))], |results, game| {
            if results.conditions.openings == plan.conditions.openings {
                visit(game);
            }
            Ok(())
        })?;
        let has_plan = earlier.as_ref().is_some_and(|earlier| *earlier.plan() == plan);
        // A schedule without games, as a mistyped command leaves, may be replaced.
        let mut earlier = earlier.filter(|earlier| earlier.count() > 0 || has_plan);
        if let Some(results) = &mut earlier {
            let resumed = results.resume_with(plan.clone());
            resumed.with_context(|| format!("{} holds another tournament", path.display()))?;
        }
        if earlier.is_none() && file.metadata()?.len() > 0 {
            drop(file);
            output.write(b"")?;
            file = open_alone(path, "match")?;
        } else if !is_fit_to_append(&mut file)? {
            output.write_with(|stream| copy_whole_lines(file, stream))?;
            file = open_alone(path, "match")?;
        }
        let results = earlier.map_or_else(|| Results::new(plan), Ok)?;
        let mut journal = Self { results, file, path: path.into(), synced: Instant::now() };
        if !has_plan {
            journal.append(&plan_line(journal.results.plan())?)?;
        }
        Ok(journal)
    }

    /// Saves a game.
    pub fn record(&mut self, game: PlayedGame) -> Result<()> {
        self.append(&(serde_json::to_string(&game)? + "\n"))?;
        self.results.add(game).map(drop)
    }

    fn append(&mut self, line: &str) -> Result<()> {
        self.file.write_all(line.as_bytes()).with_context(|| cannot_write(&self.path))?;
        // Only a power cut needs the sync, and fast games would queue up behind one each.
        if self.synced.elapsed() > Duration::from_secs(1) {
            self.file.sync_data().with_context(|| cannot_write(&self.path))?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot save games in {}", path.display())
}

/// Whether a file has no byte order mark, and ends with a whole line.
fn is_fit_to_append(file: &mut File) -> io::Result<bool> {
    let is_empty = file.metadata()?.len() == 0;
    let mut byte_at = |place| -> io::Result<u8> {
        let mut byte = [0];
        file.seek(place).and_then(|_| file.read_exact(&mut byte)).map(|()| byte[0])
    };
    Ok(is_empty || byte_at(SeekFrom::Start(0))?.is_ascii() && byte_at(SeekFrom::End(-1))? == b'\n')
}

fn copy_whole_lines(mut file: File, stream: &mut dyn Write) -> Result<()> {
    file.rewind()?;
    let mut lines = WholeLines::of(&mut file);
    while let Some(line) = lines.next_line()? {
        writeln!(stream, "{line}")?;
    }
    Ok(())
}

//! The result file of a running tournament.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use pentad_core::files::{Kind, Output};

use super::{
    Game, Plan, Results,
    results::{NOT_RESULTS, parse, plan_line, read_bytes, whole_lines},
};

/// A result file that only grows, a line at a time, so that a kill loses no finished game.
#[derive(Debug)]
pub struct Journal {
    /// All that the file holds.
    pub results: Results,
    /// Whether a brain's program differs from the one that played the earlier games.
    pub rebuilt: bool,
    file: File,
    path: PathBuf,
    synced: Instant,
}

impl Journal {
    /// Starts a file for this plan, or takes up the one that an earlier run left.
    pub fn open(path: &Path, plan: Plan) -> Result<Self> {
        let output = Output::new(path, Kind::Results)?;
        let (file, text) = open_whole(&output).with_context(|| cannot_write(path))?;
        let earlier = parse(None, &text, path)?;
        let has_plan = earlier.as_ref().is_some_and(|earlier| earlier.plan == plan);
        let mut results = match earlier {
            None if text.is_empty() => Results::new(plan.clone()),
            None => bail!("{}: {NOT_RESULTS}", path.display()),
            // A plan without games, as a mistyped command leaves, binds nobody.
            Some(earlier) if earlier.games().len() == 0 && !has_plan => {
                drop(file);
                output.write(b"")?;
                return Self::open(path, plan);
            }
            Some(earlier) => earlier,
        };
        if let Some(what) = plan.conditions.difference(&results.plan.conditions) {
            bail!("{} holds another tournament: it differs in the {what}", path.display());
        }
        let rebuilt = results.plan.builds != plan.builds;
        results.plan = plan;
        let mut journal =
            Self { results, rebuilt, file, path: path.into(), synced: Instant::now() };
        if !has_plan {
            journal.append(&plan_line(&journal.results.plan)?)?;
        }
        Ok(journal)
    }

    /// Saves a game.
    pub fn record(&mut self, game: Game) -> Result<()> {
        self.append(&(serde_json::to_string(&game)? + "\n"))?;
        self.results.add(game);
        Ok(())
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

/// Opens a file that is fit to append to: UTF-8 that ends with a whole line.
fn open_whole(output: &Output) -> Result<(File, String)> {
    let path = output.path();
    ensure!(fs::metadata(path).ok().is_none_or(|file| file.is_file()), "it is not a regular file");
    let file = open_alone(path)?;
    let bytes = read_bytes(&file)?;
    let text = whole_lines(&bytes);
    let is_ours = || text.is_empty() || matches!(parse(None, &text, path), Ok(Some(_)));
    if text.as_bytes() != bytes && is_ours() {
        drop(file);
        output.write(text.as_bytes())?;
        return Ok((open_alone(path)?, text));
    }
    Ok((file, text))
}

/// Keeps other writers out, and lets readers in.
fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).append(true).create(true);
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1); // FILE_SHARE_READ
    let file = options.open(path)?;
    // Some cluster file systems have no locks, which is no reason to refuse them.
    if cfg!(unix) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(io::Error::other("another match is writing to it"));
    }
    Ok(file)
}

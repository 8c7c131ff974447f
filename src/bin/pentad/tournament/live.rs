//! What stderr shows while games are played.

use std::{
    collections::HashSet,
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use pentad_results::Results;

use crate::terminal::progress_bar;

/// How often a log that is no terminal gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// A bar with the table under it, or a line now and then.
pub struct Live {
    bar: ProgressBar,
    logged: Instant,
    warnings: HashSet<String>,
}

impl Live {
    pub fn new(played: usize, games: usize) -> Self {
        let bar = progress_bar(games as u64, "games").with_position(played as u64);
        bar.reset_eta();
        Self { bar, logged: Instant::now(), warnings: HashSet::new() }
    }

    /// Prints a line that stays. A closed stderr is no reason to stop a tournament.
    pub fn say(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    pub fn warn_once(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.say(&format!("warning: {warning}"));
            self.warnings.insert(warning);
        }
    }

    pub fn count_game(&mut self, results: &Results) {
        self.bar.inc(1);
        self.show(results);
    }

    pub fn show(&mut self, results: &Results) {
        if !self.bar.is_hidden() {
            self.bar.set_message(format!("\n\n{}", results.summary(None).leaderboard()));
        } else if self.logged.elapsed() >= LOG_INTERVAL {
            self.say(&format!(
                "{} games: {}",
                self.bar.position(),
                results.summary(None).headline()
            ));
            self.logged = Instant::now();
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

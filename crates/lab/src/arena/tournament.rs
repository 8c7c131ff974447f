//! A tournament from its result file to its verdict.

use std::{iter::zip, mem, path::Path};

use anyhow::Result;
use pentad_core::{engine::Control, shard::Shard};
use pentad_results::{Fixture, PlayedGame, Results, Schedule};

use super::{
    Openings,
    journal::Journal,
    runner::{Runner, RunnerEvent},
};

/// One shard of a tournament, which saves and counts each game as it ends.
pub struct Tournament {
    journal: Journal,
    waiting: Vec<Fixture>,
    played: usize,
    planned: usize,
    /// A shard sees only its own games, so it leaves the verdict to whoever merges them.
    stops_early: bool,
}

/// What those who watch a tournament are told.
pub enum News<'a> {
    /// A game has been saved, and these are the results with it.
    Game(&'a Results),
    /// A brain has lost by a fault, as this sentence tells.
    Fault(String),
    /// Something may be wrong with the set-up. The same warning can come after every game.
    Warning(String),
}

impl Tournament {
    /// A file name that the same brains under the same conditions get again.
    pub fn file_name(plan: &Schedule, shard: Shard) -> Result<String> {
        let checksum = plan.checksum()?;
        Ok(match shard {
            Shard::WHOLE => format!("match-{checksum:08x}.jsonl"),
            _ => format!("match-{checksum:08x}-{}of{}.jsonl", shard.number(), shard.count()),
        })
    }

    /// Starts the result file at `path`, or takes up the one that an earlier run left.
    pub fn open(path: &Path, plan: Schedule, openings: &Openings, shard: Shard) -> Result<Self> {
        // The two games of a pair stay together.
        let own = zip(0.., plan.first_games()).filter(|&(index, _)| shard.owns(index));
        let mut waiting = Vec::from_iter(own.flat_map(|(_, first)| [first, first.rematch()]));
        let planned = waiting.len();
        let journal = Journal::open(path, plan, |game| openings.remember(game))?;
        waiting.retain(|&fixture| !journal.results.has(fixture));
        Ok(Self {
            journal,
            played: planned - waiting.len(),
            planned,
            waiting,
            stops_early: shard == Shard::WHOLE,
        })
    }

    /// All that the result file holds.
    pub fn results(&self) -> &Results {
        &self.journal.results
    }

    /// How many of this shard's games have been played, and how many it has.
    pub fn progress(&self) -> (usize, usize) {
        (self.played, self.planned)
    }

    /// Whether all games are played, or the sequential test has its verdict.
    pub fn is_done(&self) -> bool {
        self.played == self.planned || (self.stops_early && self.results().verdict().is_some())
    }

    /// What would make the figures less than they seem.
    pub fn warnings(&self, openings: &Openings) -> Vec<String> {
        let repeats =
            openings.period().filter(|&period| period < self.results().plan().pairs as usize);
        let mut warnings = self.results().warnings();
        warnings.extend(repeats.map(|count| {
            format!(
                "openings repeat after {count} rounds, and repeated games make error bars too small"
            )
        }));
        warnings
    }

    /// Plays `jobs` games at a time until it is done or stopped. If `fresh`, or under a limit of
    /// nodes, each game gets new processes.
    pub fn play(
        &mut self,
        openings: &Openings,
        jobs: usize,
        fresh: bool,
        stop: &Control,
        mut tell: impl FnMut(News),
    ) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let conditions = &self.results().plan().conditions.clone();
        let fresh = fresh || conditions.all_limits().any(|limits| limits.nodes.is_some());
        let runner = Runner { conditions, openings, jobs, fresh, stop };
        runner.play(&mem::take(&mut self.waiting), |event| {
            match event {
                RunnerEvent::Finished(_) if self.is_done() => {} // It must not reopen a decided test.
                RunnerEvent::Finished(game) => self.count(game, &mut tell)?,
                RunnerEvent::Complaint(brain, text) => {
                    let name = &conditions.brains[brain].name;
                    tell(News::Warning(format!("{name} answered its options with \"{text}\"")));
                }
            }
            if self.is_done() {
                stop.stop();
            }
            Ok(())
        })
    }

    fn count(&mut self, game: PlayedGame, mut tell: impl FnMut(News)) -> Result<()> {
        if game.ending.is_fault() {
            let (round, story) = (game.round + 1, game.describe(&self.results().plan().conditions));
            tell(News::Fault(format!("Round {round}: {story}")));
        }
        self.journal.record(game)?;
        self.played += 1;
        tell(News::Game(self.results()));
        Ok(())
    }
}

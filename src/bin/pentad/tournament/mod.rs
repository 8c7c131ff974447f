//! `pentad match`

mod args;
mod book;
mod live;

use std::{num::NonZero, path::Path};

use anyhow::{Result, ensure};
pub use args::Args;
use book::Book;
use live::Live;
use pentad::engine::Control;
use pentad_core::{shard::Shard, text::printable};
use pentad_lab::arena::{Event, Game, Journal, Runner, Standings};

use crate::{options::cores, report::print_standings};

pub fn run(args: Args) -> Result<()> {
    let book = Book::new(&args.openings, args.options, args.limits.time_control())?;
    let plan = args.plan(book.options, book.source)?;
    let shard = args.run.shard.unwrap_or(Shard::WHOLE);
    let path = args.run.output.unwrap_or(plan.file_name(shard)?.into());
    let journal = Journal::open(&path, plan.clone())?;

    let (played, waiting): (Vec<_>, Vec<_>) = plan
        .fixtures(shard)
        .into_iter()
        .partition(|&fixture| journal.results.game(fixture).is_some());
    book.remember(journal.results.games());
    let mut scorer = Scorer {
        standings: Standings::new(&journal.results),
        live: Live::new(played.len(), played.len() + waiting.len()),
        journal,
        stops_early: shard == Shard::WHOLE,
        left: waiting.len(),
        stop: Control::new(),
    };
    scorer.announce(&path, &book);

    let stop = scorer.stop.clone();
    ctrlc::set_handler({
        let stop = stop.clone();
        move || stop.stop()
    })?;
    let runner = Runner {
        conditions: &plan.conditions,
        opening: &|round| book.opening(round),
        jobs: args.run.jobs.map_or_else(cores, NonZero::get),
        fresh: args.run.fresh || plan.conditions.limits.nodes.is_some(),
        stop: &stop,
    };
    if !scorer.is_done() {
        runner.play(&waiting, |event| scorer.take(event))?;
    }
    scorer.finish(args.run.json)
}

/// Saves, counts and shows games as they end.
struct Scorer {
    journal: Journal,
    standings: Standings,
    live: Live,
    /// A shard sees only its own games, so it leaves the verdict to `pentad report`.
    stops_early: bool,
    left: usize,
    stop: Control,
}

impl Scorer {
    fn announce(&mut self, path: &Path, book: &Book) {
        let (path, plan) = (printable(&path.to_string_lossy()), &self.journal.results.plan);
        self.live.say(&match self.journal.results.games().len() {
            0 => format!("Saving games in {path}"),
            games => format!("Resuming after the {games} games in {path}"),
        });
        if self.journal.rebuilt {
            self.live.say("warning: a brain's program has changed since those games");
        }
        if (1..plan.pairs as usize).contains(&book.listed.len()) {
            let count = book.listed.len();
            self.live.say(&format!("warning: openings repeat after {count} rounds, and repeated games make error bars too small"));
        }
        self.live.show(&self.standings);
    }

    fn is_done(&self) -> bool {
        self.left == 0 || (self.stops_early && self.standings.verdict().is_some())
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Finished(_) if self.is_done() => {} // It must not reopen a decided test.
            Event::Finished(game) => self.count(game)?,
            Event::Complaint(brain, text) => {
                let name = &self.journal.results.plan.conditions.brains[brain].name;
                self.live.warn_once(format!("{name} answered its options with \"{text}\""));
            }
        }
        Ok(())
    }

    fn count(&mut self, game: Game) -> Result<()> {
        let results = &self.journal.results;
        if game.ending.is_fault() {
            let (round, story) = (game.round + 1, game.describe(&results.plan.conditions));
            self.live.say(&format!("Round {round}: {story}"));
        }
        self.standings.add(&game, results.game(game.fixture().rematch()));
        self.journal.record(game)?;
        self.left -= 1;
        self.live.count_game(&self.standings);
        if self.is_done() {
            self.stop.stop();
        }
        Ok(())
    }

    fn finish(self, json: bool) -> Result<()> {
        let is_done = self.is_done();
        drop(self.live);
        let printed = print_standings(&self.standings, json);
        ensure!(is_done, "interrupted: the same command resumes the match");
        printed
    }
}

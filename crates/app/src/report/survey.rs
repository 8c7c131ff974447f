//! Gathers a report in one pass, and keeps no game that it does not list.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use anyhow::Result;
use pentad_core::game::Colour;
use pentad_results::{PlayedGame, Results, stats::Anchor};

use super::{ListedGame, Report, ReportOptions, openings::OpeningTallies};
use crate::{Fault, fault::Blame};

const MOMENTS: usize = 40;

/// A report in the making.
pub struct Survey<'a> {
    options: &'a ReportOptions,
    matching: usize,
    list: Vec<ListedGame>,
    openings: OpeningTallies,
    /// By brain, then by its move after the opening: the milliseconds, and the count.
    times: Vec<Vec<(u64, u32)>>,
    /// A hash of each game's players and moves.
    seen: HashSet<u64>,
}

impl<'a> Survey<'a> {
    /// No games yet.
    pub fn new(options: &'a ReportOptions) -> Self {
        let (list, openings, times, seen) = Default::default();
        Self { options, matching: 0, list, openings, times, seen }
    }

    /// Takes in the game that these results have just counted. It fits [`Results::read`].
    pub fn add(&mut self, results: &Results, game: &PlayedGame) -> Result<()> {
        let options = self.options;
        if options.admits(results, game) {
            let limit = options.limit.unwrap_or(if options.html { 200 } else { 40 });
            if self.matching >= options.skip && self.list.len() < limit {
                let (number, in_full) = (results.count(), options.game.is_some());
                self.list.push(ListedGame::new(number, game, &results.conditions, in_full)?);
            }
            self.matching += 1;
        }
        self.openings.add(game);
        self.times.resize(results.conditions.brains.len(), Vec::new());
        for colour in Colour::BOTH {
            let times = &mut self.times[game.brain(colour)];
            for (turn, thought) in game.thoughts_of(colour).enumerate() {
                times.resize(times.len().max(turn + 1), (0, 0));
                times[turn] = (times[turn].0 + u64::from(thought.ms), times[turn].1 + 1);
            }
        }
        let mut hasher = DefaultHasher::new();
        (game.black, game.white, &game.moves).hash(&mut hasher);
        self.seen.insert(hasher.finish());
        Ok(())
    }

    /// The report, once the results are whole.
    pub fn finish(mut self, results: &Results) -> Result<Report, Fault> {
        self.options.check_filters(results)?;
        let brains = &results.conditions.brains;
        let anchor = self.options.anchor.as_ref().map(|text| Anchor::parse(text, brains));
        let anchor = anchor.transpose().blame("anchor")?;
        let summary = results.summary(anchor);
        let mut warnings = results.warnings();
        if anchor.is_some() && summary.anchor.is_none() {
            warnings
                .push("the anchor has not played a pair, so the ratings have a mean of 0".into());
        }
        if let repeats @ 1.. = results.count() - self.seen.len() {
            warnings.push(format!(
                "the error bars are too small, since games repeat move for move: {repeats} of {}",
                results.count()
            ));
        }
        self.times.resize(brains.len(), Vec::new());
        let mean = |&(ms, moves): &(u64, u32)| (10.0 * ms as f64 / f64::from(moves)).round() / 10.0;
        let mut report = Report {
            history: results.history(anchor.filter(|_| summary.anchor.is_some()), MOMENTS),
            summary,
            matching: self.matching,
            list: self.list,
            openings: self.openings.finish(),
            time_use: self.times.iter().map(|times| times.iter().map(mean).collect()).collect(),
            warnings,
            html: None,
        };
        report.html = self.options.html.then(|| report.page());
        Ok(report)
    }
}

//! A tournament's post-mortem: the standings, and why its games were won and lost.

mod games;
mod loss;
mod openings;
mod page;
mod survey;
mod text;

use std::{io::Read, num::NonZero};

use anyhow::{Context, Result};
pub use games::ListedGame;
use openings::OpeningsReport;
use pentad_results::{Entrant, PlayedGame, RatingsAfter, Results, Summary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use survey::Survey;

use crate::{Fault, fault::Blame};

/// What a report is to hold.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ReportOptions {
    /// The brain whose rating is given, as `NAME` for 0 or as `NAME=2400`. By default it is the
    /// second of two brains, and more brains have a mean of 0.
    pub anchor: Option<String>,
    /// List only the losses of the brain with this name, or this number from 1.
    pub lost_by: Option<String>,
    /// List only games that ended in a fault, such as a crash.
    pub faults: bool,
    /// List only the game with this number, and give its `course`.
    pub game: Option<NonZero<usize>>,
    /// Leave out so many of the games to list.
    pub skip: usize,
    /// The most games to list: by default 40, or 200 with `html`.
    pub limit: Option<usize>,
    /// Give the report as a web page too.
    pub html: bool,
}

impl ReportOptions {
    /// Whether the game that these results have just counted passes the filters.
    pub fn admits(&self, results: &Results, game: &PlayedGame) -> bool {
        let loser = game.winner.map(|winner| game.brain(!winner));
        let is_loser = |name: &String| {
            Entrant::find(&results.conditions.brains, name).is_ok_and(|brain| Some(brain) == loser)
        };
        self.game.is_none_or(|number| number.get() == results.count())
            && (!self.faults || game.ending.is_fault())
            && self.lost_by.as_ref().is_none_or(is_loser)
    }

    /// Refuses a filter that names a brain or a game which these results lack.
    pub fn check_filters(&self, results: &Results) -> Result<(), Fault> {
        if let Some(name) = &self.lost_by {
            Entrant::find(&results.conditions.brains, name).blame("lost_by")?;
        }
        match (self.game, results.count()) {
            (Some(number), count) if number.get() > count => {
                Err(Fault::in_field("game", format_args!("there are only {count} games")))
            }
            _ => Ok(()),
        }
    }
}

/// The standings of a tournament, and what lies behind them.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    /// The standings.
    #[serde(flatten)]
    pub summary: Summary,
    /// How many games pass the filters.
    matching: usize,
    /// Those of them that `skip` and `limit` leave, in the order of the files.
    list: Vec<ListedGame>,
    #[serde(flatten)]
    openings: OpeningsReport,
    /// The ratings at up to 40 moments.
    history: Vec<RatingsAfter>,
    /// For each brain, the mean milliseconds of its first move after the opening, its second, and
    /// so on.
    time_use: Vec<Vec<f64>>,
    /// What makes the figures less than they seem.
    pub warnings: Vec<String>,
    /// On request, a web page that needs no other file and has no script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub html: Option<String>,
}

impl Report {
    /// The report on these result files together.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_files(paths: &[std::path::PathBuf], options: &ReportOptions) -> Result<Self> {
        let mut survey = Survey::new(options);
        let results = Results::read(paths, |results, game| survey.add(results, game))?;
        Ok(survey.finish(&results)?)
    }

    pub(crate) fn of_texts(files: ResultFiles, options: &ReportOptions) -> Result<Self, Fault> {
        fn named((number, text): (usize, &String)) -> Result<(impl Read, String)> {
            Ok((text.as_bytes(), format!("file {number}")))
        }
        let texts = match files.text {
            Texts::One(text) => vec![text],
            Texts::Many(texts) => texts,
        };
        let mut survey = Survey::new(options);
        let streams = (1..).zip(&texts).map(named);
        let results = Results::read_streams(streams, |results, game| survey.add(results, game));
        survey.finish(&results.and_then(|it| it.context("it holds no results")).blame("text")?)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ResultFiles {
    /// What a result file of `pentad match` holds, or several to be merged.
    text: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

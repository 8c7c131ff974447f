//! The best moves in a position, or the actions under an opening rule.

use std::{num::NonZero, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::{
    engine::Control,
    game::{Position, parse_moves},
    records::Tree,
};
use pentad_app::{
    Session,
    analysis::{Game, SearchOptions, SearchResult},
    book::StudyOptions,
    render::{add_search, search_table},
};
use pentad_book::Advice;
use pentad_records::picture::Diagram;

use super::{Args, outputs::Outputs};
use crate::terminal::{log, note, wants_colour};

const SEARCH_TIME: Duration = Duration::from_secs(5);
const STUDY_TIME: Duration = Duration::from_secs(30);
const LINES: u16 = 3;

/// The work on one position.
pub struct Analysis<'a, 'run> {
    pub args: &'a Args,
    pub session: &'a mut Session,
    pub control: &'a Control,
    pub outputs: &'a mut Outputs<'run>,
}

impl Analysis<'_, '_> {
    pub fn run(self, game: Game) -> Result<()> {
        let (args, position) = (self.args, game.record.position()?);
        ensure!(
            position.outcome().is_none(),
            "the game is over: use --review, or an earlier --after"
        );
        let tree = self.outputs.tree_of(game)?;
        match args.stage.opening {
            Some(_) if tree.is_some() => {
                bail!("with --opening, only a review is written as a tree")
            }
            Some(opening) => self.study(&position, &StudyOptions { opening, lines: args.lines }),
            None => self.search(&position, tree),
        }
    }

    fn search(self, position: &Position, mut tree: Option<Tree>) -> Result<()> {
        let only = parse_moves(&self.args.only.join(",")).context("--only")?;
        ensure!(only.is_empty() == self.args.only.is_empty(), "--only: name a move, such as h7");
        let exclude = parse_moves(&self.args.exclude.join(",")).context("--exclude")?;
        let lines = self.args.lines.or(NonZero::new(LINES).filter(|_| only.is_empty()));
        let options = SearchOptions { lines, only, exclude, ..SearchOptions::default() };

        let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
        let (limits, show) =
            (self.args.limits(SEARCH_TIME), &mut |it: &_| show_iteration(&live, it));
        let result = self.session.search(position, limits, &options, self.control, Some(show))?;
        live.finish_and_clear();

        tree.as_mut().map(|tree| add_search(tree, position, &result)).transpose()?;
        let ranks = result.lines.iter().map(|line| line.variation.point()).zip('1'..='9');
        let board = Diagram::new(position).colour(wants_colour()).marks(ranks).text();
        self.outputs.result(&result, format!("{board}\n{}", search_table(&result)), tree)
    }

    fn study(self, position: &Position, options: &StudyOptions) -> Result<()> {
        let (announced, limits) = (self.args.stage.announced()?, self.args.limits(STUDY_TIME));
        let show =
            &mut |it: &Advice| log(format_args!("so far: {}", it.summary().unwrap_or_default()));
        let advice =
            self.session.study(position, &announced, limits, options, self.control, Some(show))?;
        let Some(advice) = advice else {
            note("the opening is over, so this is an ordinary analysis");
            return self.search(position, None);
        };
        let marks = advice.points().into_iter().map(|point| (point, '+'));
        let board = Diagram::new(position).colour(wants_colour()).marks(marks).text();
        self.outputs.result(&advice.to_result(), format!("{board}\n{advice}"), None)
    }
}

/// Redraws the table on a terminal, and elsewhere logs a line.
fn show_iteration(live: &ProgressBar, result: &SearchResult) {
    if live.is_hidden() {
        let best = &result.lines[0].variation;
        log(format_args!("depth {}: {} {}", result.depth, best.point(), best.score));
    } else {
        live.set_message(search_table(result));
        live.force_draw();
    }
}

//! The best moves in a position, the actions under an opening rule, or the review of a game.

use std::{num::NonZero, path::PathBuf, slice, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::{
    engine::Control,
    game::{Position, parse_moves},
    records::{Record, Tree},
};
use pentad_app::{
    Limits, Session,
    analysis::{ReviewOptions, SearchOptions, SearchResult},
    book::StudyOptions,
    render::{add_review, add_search, review_table, search_table},
};
use pentad_book::Advice;
use pentad_core::files::{FileKind, OutputFile};
use pentad_records::picture::Diagram;
use pentad_web::review_page;
use serde::Serialize;

use super::{Args, tree_format};
use crate::{
    output::save_trees,
    terminal::{log, note, print, progress_bar, wants_colour},
};

const SEARCH_TIME: Duration = Duration::from_secs(5);
const STUDY_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_millis(500);
const LINES: u16 = 3;

/// The work on one game.
pub struct Analysis<'a> {
    pub args: &'a Args,
    pub session: &'a mut Session,
    pub control: &'a Control,
    /// Takes the results, if a tree is asked for.
    pub tree: Option<Tree>,
}

impl Analysis<'_> {
    pub fn run(self, record: Record) -> Result<()> {
        let args = self.args;
        if args.wants_review(&record) {
            return self.review(record);
        }
        let position = record.position()?;
        ensure!(
            position.outcome().is_none(),
            "the game is over: use --review, or an earlier --after"
        );
        match args.stage.opening {
            Some(opening) => self.study(&position, &StudyOptions { opening, lines: args.lines }),
            None => self.search(&position),
        }
    }

    fn search(mut self, position: &Position) -> Result<()> {
        let only = parse_moves(&self.args.only.join(",")).context("--only")?;
        ensure!(only.is_empty() == self.args.only.is_empty(), "--only: name a move, such as h7");
        let exclude = parse_moves(&self.args.exclude.join(",")).context("--exclude")?;
        let lines = self.args.lines.or(NonZero::new(LINES).filter(|_| only.is_empty()));
        let options = SearchOptions { lines, only, exclude, ..SearchOptions::default() };

        let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
        let (limits, show) = (self.limits(SEARCH_TIME), &mut |it: &_| show_iteration(&live, it));
        let result = self.session.search(position, limits, &options, self.control, Some(show))?;
        live.finish_and_clear();

        self.tree.as_mut().map(|tree| add_search(tree, position, &result)).transpose()?;
        let ranks = result.lines.iter().map(|line| line.variation.point()).zip('1'..='9');
        let board = Diagram::new(position).colour(wants_colour()).marks(ranks).text();
        self.deliver(&result, format!("{board}\n{}", search_table(&result)))
    }

    fn study(self, position: &Position, options: &StudyOptions) -> Result<()> {
        let (announced, limits) = (self.args.stage.announced()?, self.limits(STUDY_TIME));
        let show =
            &mut |it: &Advice| log(format_args!("so far: {}", it.summary().unwrap_or_default()));
        let advice =
            self.session.study(position, &announced, limits, options, self.control, Some(show))?;
        let Some(advice) = advice else {
            note("the opening is over, so this is an ordinary analysis");
            return self.search(position);
        };
        let marks = advice.points().into_iter().map(|point| (point, '+'));
        let board = Diagram::new(position).colour(wants_colour()).marks(marks).text();
        self.deliver(&advice.to_result(), format!("{board}\n{advice}"))
    }

    fn review(mut self, record: Record) -> Result<()> {
        let (options, limits) = (
            ReviewOptions { from: self.args.review.from, ..ReviewOptions::default() },
            self.limits(REVIEW_TIME),
        );
        let passed_over = options.from.unwrap_or(0).saturating_sub(1);
        let bar = progress_bar(record.moves.len().saturating_sub(passed_over) as u64, "moves");
        let review =
            self.session.review(record, limits, &options, self.control, Some(&mut |_| bar.inc(1)));
        bar.finish_and_clear();

        let (review, page) = (review?, self.args.review.html.as_ref());
        let saved = page.map(|path| {
            OutputFile::new(path, FileKind::Page)?.write(review_page(&review).as_bytes())
        });
        self.tree.as_mut().map(|tree| add_review(tree, &review)).transpose()?;
        let delivered = self.deliver(&review.to_result(), review_table(&review, wants_colour()));
        saved.transpose().and(delivered)
    }

    fn limits(&self, usual_time: Duration) -> Limits {
        let Args { time, nodes, depth, infinite, .. } = *self.args;
        let limits = Limits {
            time,
            nodes: nodes.and_then(NonZero::new),
            depth: depth.and_then(NonZero::new),
        };
        if infinite { limits } else { limits.or_time(usual_time) }
    }

    /// Prints the result, and writes the tree. Neither a closed pipe nor a full disk may cost the
    /// other output.
    fn deliver(&self, result: &impl Serialize, text: String) -> Result<()> {
        let save = |(path, tree): (&PathBuf, _)| {
            let format = tree_format(path)?;
            save_trees(&OutputFile::new(path, format.into())?, format, slice::from_ref(tree))
        };
        let saved = self.args.output.as_ref().zip(self.tree.as_ref()).map(save);
        let printed = print(match &self.tree {
            Some(tree) if self.args.sgf => tree.to_sgf(),
            _ if self.args.json => serde_json::to_string(result)? + "\n",
            _ => text,
        });
        saved.transpose().and(printed)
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

//! All that `--book` can name, and the one order in which a search asks it.

#[cfg_attr(target_family = "wasm", path = "no_book.rs")]
mod book;
mod strategies;

use std::fmt;

use anyhow::{Error, Result};
#[cfg(not(target_family = "wasm"))]
pub(crate) use book::save;
use pentad_core::{
    engine::{Control, Line, Query, Report, Settings},
    game::{Position, Symmetry},
    time::Instant,
};
pub(crate) use strategies::Strategies;

use crate::NoteSink;

/// Runs an engine on one position, as a query says, and reports each iteration.
type Search<'a> = dyn FnMut(&Query, &mut dyn FnMut(&Report)) -> Result<Report> + 'a;

/// A book or a `.db`, and any strategies. Clones share the files, also between threads.
#[derive(Clone, Default)]
pub struct Knowledge {
    /// Takes part in each search, and keeps what that finds.
    #[cfg(not(target_family = "wasm"))]
    pub book: Option<pentad_book::SharedBook>,
    /// A book that is yet to be created.
    #[cfg(not(target_family = "wasm"))]
    missing: Option<std::path::PathBuf>,
    pub(crate) strategies: Strategies,
    pub(crate) notes: NoteSink,
}

/// The part that the files had in a search.
pub enum Remark {
    /// A strategy gave the move.
    FromStrategy,
    /// The book knew enough.
    FromBook,
    /// The book could not keep the result.
    NotStored(Error),
    /// The book could not be read.
    WithoutBook(Error),
}

impl Knowledge {
    /// Asks the strategies, then the book, and runs `search` for what is left. A book that fails
    /// never costs the result.
    pub fn search_by(
        &self,
        settings: &Settings,
        position: &Position,
        query: &Query,
        control: &Control,
        search: &mut Search,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Report, Option<Remark>)> {
        let (began, mut query) = (Instant::now(), query.clone());
        let known = match self.strategies.report(position, &query, control) {
            Some(report) if query.lines <= 1 => return Ok((report, Some(Remark::FromStrategy))),
            report => report.map(|mut report| report.lines.swap_remove(0)),
        };
        for time in [&mut query.clock.turn, &mut query.clock.left].into_iter().flatten() {
            *time = time.saturating_sub(began.elapsed());
        }
        let (mut report, remark) =
            self.search_with_book(settings, position, &query, control, search, progress)?;
        known.into_iter().for_each(|win| add_win(&mut report.lines, win, position, &query));
        Ok((report, remark))
    }
}

/// Puts a strategy's move before the undecided ones, unless the search has decided it too.
fn add_win(lines: &mut Vec<Line>, win: Line, position: &Position, query: &Query) {
    let mut alike = vec![win.moves[0]];
    if query.distinct {
        alike.extend(Symmetry::mirror_images(position, win.moves[0]));
    }
    let is_decided = |line: &Line| line.score.win_in().or(line.score.loss_in()).is_some();
    if !lines.iter().any(|line| alike.contains(&line.moves[0]) && is_decided(line)) {
        lines.retain(|line| !alike.contains(&line.moves[0]));
        lines.insert(lines.iter().take_while(|line| line.score.win_in().is_some()).count(), win);
        lines.truncate(query.lines);
    }
}

impl Remark {
    pub(crate) fn is_trouble(&self) -> bool {
        matches!(self, Self::NotStored(_) | Self::WithoutBook(_))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromStrategy => f.write_str("from the strategy"),
            Self::FromBook => f.write_str("from the book"),
            Self::NotStored(cause) => write!(f, "not stored: {cause:#}"),
            Self::WithoutBook(cause) => write!(f, "without the book: {cause:#}"),
        }
    }
}

//! The commands that search, and pondering.

use std::{io::Write, time::Instant};

use anyhow::Result;
use pentad_core::analysis::PairSearch;

use super::{
    command::{Pairs, Search},
    inbox::Inbox,
    output::Output,
    progress::Progress,
    session::Session,
    setup,
};
use crate::{
    engine::{Control, Query, Report, Settings},
    game::{Outcome, Point, Position},
    opening::{Action, Opening},
};

impl<W: Write> Session<'_, W> {
    /// Answers with a move, and plays it.
    pub fn think(&mut self, search: Search) -> Result<()> {
        let began = Instant::now();
        let mut position = match &search {
            Search::Turn(point) => setup::after(self.position()?, *point)?,
            Search::Board(stones) => self.arrange(stones)?,
            Search::Swap2(stones) => {
                let board = self.position()?;
                Position::from_moves(board.rule(), board.size(), stones)?
            }
            _ => self.position()?.clone(),
        };
        self.remark_on(&position);
        let control = self.inbox.search(self.time, self.is_bounded());
        let query = self.query_for(&search, &position);
        let moves = match search {
            Search::Swap2(_) => self.open(&position, &query, &control),
            _ => self.choose(&search, &position, &query, &control),
        };
        self.inbox.rest();
        if self.inbox.has_ended() {
            return Ok(());
        }
        let moves = moves?;
        match moves.is_empty() {
            true => self.output.line("SWAP"),
            false => self.output.line(Pairs(&moves)),
        }
        self.time.spend(began.elapsed());
        moves.iter().try_for_each(|&point| position.play(point))?;
        let is_game = matches!(search, Search::Begin | Search::Turn(_) | Search::Board(_));
        self.to_ponder = (self.ponders && is_game).then(|| position.clone());
        self.position = Some(position);
        Ok(())
    }

    /// Says what may surprise about the coming move.
    fn remark_on(&mut self, position: &Position) {
        for cause in self.complaints.drain(..) {
            self.output.message(format_args!("ignored INFO {cause}"));
        }
        if let Some(Outcome::Win(winner)) = position.outcome() {
            self.output.message(format_args!("{winner} has already won; playing on"));
        }
    }

    /// The stones that the brain adds to a swap2 opening; none if it swaps.
    fn open(
        &mut self,
        position: &Position,
        query: &Query,
        control: &Control,
    ) -> Result<Vec<Point>> {
        let opening = Opening::swap2_from(position.rule(), position.size(), position.moves())?;
        Ok(match opening.decide(&mut self.engine, query, control)? {
            Action::Place(points) => points,
            _ => Vec::new(),
        })
    }

    fn choose(
        &mut self,
        search: &Search,
        position: &Position,
        query: &Query,
        control: &Control,
    ) -> Result<Vec<Point>> {
        let mut progress = Progress::new(self.detail, self.yixin.then_some(position.size()));
        let Self { engine, inbox, output, .. } = self;
        let show = |report: &Report| {
            if !inbox.has_ended() {
                answer_requests(inbox, output);
                progress.iteration(output, report);
            }
            if output.has_failed() {
                control.stop(); // Nobody is left to hear the move.
            }
        };
        let (report, length) = if let Search::BalanceTwo(aim) = *search {
            let pairs = PairSearch { engine, position, query, aim, control };
            (pairs.run(|| inbox.clock(), show)?, 2)
        } else {
            (engine.search_with(position, query, control, show)?, 1)
        };
        if !inbox.has_ended() {
            answer_requests(inbox, output);
            progress.result(output, &report);
        }
        Ok(report.lines[0].moves.iter().copied().take(length).collect())
    }

    fn query_for(&self, search: &Search, position: &Position) -> Query {
        let mut query = self.query.clone();
        query.clock = self.time.clock(self.is_bounded());
        query.draw_at = self.draws.at(position);
        query.excluded.retain(|&point| position.is_free(point));
        match *search {
            Search::Begin | Search::Turn(_) | Search::Board(_) | Search::Swap2(_) => {}
            Search::Best(lines) => {
                (query.lines, query.analysis) = (lines.min(position.size().area()), true);
            }
            Search::BalanceOne(aim) | Search::BalanceTwo(aim) => {
                (query.aim, query.analysis) = (Some(aim), true);
            }
        }
        query
    }

    /// Searches the opponent's position until a command arrives. The table keeps what is learnt.
    pub fn ponder(&mut self) {
        // A weakened brain would read full-strength answers from the table.
        let ponders = self.ponders && self.engine.settings().strength >= Settings::FULL_STRENGTH;
        let is_due = |position: &Position| {
            ponders && self.position.as_ref() == Some(position) && position.outcome().is_none()
        };
        let Some(position) = self.to_ponder.take().filter(is_due) else { return };
        let control = self.inbox.ponder();
        if !control.is_stopped() {
            let mut query = Query::default();
            (query.analysis, query.draw_at) = (true, self.draws.at(&position));
            let result = self.engine.search_with(&position, &query, &control, |_| {});
            log::debug!("pondered: {result:?}");
        }
        self.inbox.rest();
        // The command may only be a question, after which there is more to learn.
        self.to_ponder = control.is_stopped().then_some(position);
    }
}

/// The database panel need not wait for the move.
fn answer_requests(inbox: &Inbox, output: &mut Output<impl Write>) {
    while let Some(request) = inbox.pop_request() {
        request.answer_without_database(output);
    }
}

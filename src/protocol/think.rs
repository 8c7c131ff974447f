//! The commands that search, and pondering.

use std::{cell::RefCell, io::Write, time::Instant};

use anyhow::Result;

use super::{
    attend::attend,
    balance::PairSearch,
    command::{Pairs, Search},
    conversation::Conversation,
    modes::Step,
    progress::Progress,
    setup,
};
use crate::{
    engine::{Control, Query, Report, Settings},
    game::{Outcome, Point, Position},
    opening::{Action, Opening},
};

impl<W: Write> Conversation<'_, W> {
    /// Answers with a move, and plays it.
    pub fn think(&mut self, search: Search) -> Result<()> {
        let began = Instant::now();
        let mut position = match &search {
            Search::Turn(point) => setup::after(self.position()?, *point)?,
            Search::Board(stones) => self.arrange(stones)?,
            Search::Mode(step, moves) => return self.take_step(*step, moves),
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

    /// Answers a step of an opening mode. The GUI sends the board anew afterwards.
    fn take_step(&mut self, step: Step, moves: &[Point]) -> Result<()> {
        let (began, board) = (Instant::now(), self.position()?.clone());
        let control = self.inbox.search(self.time, self.is_bounded());
        let query = self.query_for(&Search::Begin, &board);
        let Self { engine, inbox, output, panel, yixin, .. } = self;
        let serve = || {
            while let Some(request) = inbox.pop_request(*yixin) {
                panel.answer(&request, &board, output);
            }
        };
        let decide =
            |_: &mut dyn FnMut(&Report)| step.answer(&board, moves, engine, query, &control);
        let reply = attend(*yixin, decide, &mut |_| {}, serve);
        self.inbox.rest();
        if !self.inbox.has_ended() {
            self.output.message(reply?);
        }
        self.time.spend(began.elapsed());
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
        let Self { engine, inbox, output, panel, yixin, .. } = self;
        let (inbox, yixin) = (*inbox, *yixin);
        let (book, settings) = (panel.clone(), engine.settings().clone());
        let (output, panel) = (RefCell::new(output), RefCell::new(panel));
        // The database panel need not wait for the move.
        let serve = || {
            while !inbox.has_ended()
                && let Some(request) = inbox.pop_request(yixin)
            {
                panel.borrow_mut().answer(&request, position, &mut output.borrow_mut());
            }
            if output.borrow().has_failed() {
                control.stop(); // Nobody is left to hear the move.
            }
        };
        let show = &mut |report: &Report| {
            if !inbox.has_ended() {
                progress.iteration(&mut output.borrow_mut(), report);
            }
            serve();
        };
        let ((report, remark), length) = if let Search::BalanceTwo(aim) = *search {
            let pairs = PairSearch { engine, position, query, aim, control };
            let run = |tell: &mut dyn FnMut(&Report)| Ok(pairs.run(|| inbox.clock(), tell)?);
            ((attend(yixin, run, show, serve)?, None), 2)
        } else {
            let search = &mut |query: &Query, show: &mut dyn FnMut(&Report)| {
                let run = |tell: &mut dyn FnMut(&Report)| {
                    Ok(engine.search_with(position, query, control, tell)?)
                };
                attend(yixin, run, show, serve)
            };
            (book.search(&settings, position, query, control, search, show)?, 1)
        };
        serve();
        if !inbox.has_ended() {
            let output = output.into_inner();
            if let Some(remark) = remark {
                output.message(remark);
                progress.forget();
            }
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
            Search::Begin
            | Search::Turn(_)
            | Search::Board(_)
            | Search::Swap2(_)
            | Search::Mode(..) => {}
            Search::Best(lines) => {
                query.lines = lines.min(position.size().area());
                (query.analysis, query.shortest) = (true, true);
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

//! The brain's book, which Yixin-Board's database panel opens, shows and edits.

mod entries;
mod files;
mod filter;

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use pentad_app::{Knowledge, analysis::confirm};
use pentad_book::{Database, SharedBook};

use super::{
    attend::Searcher,
    database::{PanelTask, Request, Transfer},
    output::Output,
};
use crate::{
    engine::{Control, Query, Report, Settings},
    game::{Point, Position},
};

/// How long a search's result waits for another writer. The brain's clock is running.
const PATIENCE_IN_PLAY: Duration = Duration::from_millis(20);
const PATIENCE_FOR_EDITS: Duration = Duration::from_secs(5);

/// A clone shares the file, so a search keeps its book while the GUI opens another.
#[derive(Clone, Default)]
pub(super) struct Panel {
    knowledge: Knowledge,
    is_off: bool,
    is_read_only: bool,
    /// The file that the brain was started with and must not change, whatever the GUI says.
    protected: Option<PathBuf>,
    /// The moves of the last request, unless a board has come since.
    moves: Option<Vec<Point>>,
}

impl Panel {
    pub fn new(knowledge: Knowledge) -> Self {
        let database = knowledge.book.as_ref().map(SharedBook::lock);
        let protected = database.filter(|it| it.book().is_read_only()).map(|it| it.path().into());
        Self { knowledge, protected, ..Self::default() }
    }

    /// The memory that its files take.
    pub fn bytes(&self) -> usize {
        self.knowledge.bytes()
    }

    /// Puts a book's latest changes into its own file, once no clock is running.
    pub fn flush(&self) {
        self.knowledge.book.iter().for_each(|database| database.lock().book().flush());
    }

    /// Carries out a request, under the rule and size of the brain's board.
    pub fn answer(&mut self, request: &Request, board: &Position, output: &mut Output<impl Write>) {
        if let Err(cause) = self.obey(request, board, output) {
            output.text(format_args!("ERROR {cause:#}").to_string().replace('\n', " "));
        }
    }

    /// Makes the brain's board the current position again.
    pub fn follow_board(&mut self) {
        self.moves = None;
    }

    /// Saves what is unsaved, as the brain exits.
    pub fn close(&mut self, output: &mut Output<impl Write>) {
        if let Some(database) = self.knowledge.book.take()
            && let Err(cause) = files::save(&database.lock(), output)
        {
            output.note(format_args!("{cause:#}"));
            output.note(database.lock().rescue());
        }
    }

    /// Runs `search` as far as the files leave it to do, and gives any remark on their part.
    pub fn search(
        &self,
        settings: &Settings,
        position: &Position,
        query: &Query,
        control: &Control,
        search: &mut Searcher,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Report, Option<String>)> {
        let mut knowledge = self.knowledge.clone();
        knowledge.book = self.in_use();
        if let Some(database) = &knowledge.book {
            let _ = database.lock().book().set_patience(PATIENCE_IN_PLAY); // The search tells of it.
        }
        let (mut report, remark) =
            knowledge.search_by(settings, position, query, control, search, progress)?;
        if query.analysis && query.aim.is_none() && !control.is_stopped() {
            confirm(position, &mut report);
        }
        Ok((report, remark.map(|remark| remark.to_string())))
    }

    fn in_use(&self) -> Option<SharedBook> {
        self.knowledge.book.clone().filter(|_| !self.is_off)
    }

    fn obey(
        &mut self,
        request: &Request,
        board: &Position,
        output: &mut Output<impl Write>,
    ) -> Result<()> {
        match (request, self.in_use()) {
            (&Request::Use(is_on), in_use) => {
                self.is_off = !is_on;
                in_use.filter(|_| !is_on).map(|it| files::save(&it.lock(), output)).transpose()?;
            }
            (&Request::ReadOnly(is_read_only), _) => {
                self.is_read_only = is_read_only;
                self.knowledge.book.iter().for_each(|it| it.lock().set_read_only(is_read_only));
            }
            (Request::File(Transfer::Open, path), _) => {
                // If either step fails, the old file stays open with all its changes.
                self.knowledge
                    .book
                    .as_ref()
                    .map(|old| files::save(&old.lock(), output))
                    .transpose()?;
                let database = files::open(path, self.protected.as_deref(), output)?;
                database.set_read_only(self.is_read_only);
                (self.knowledge.book, self.is_off) = (Some(database.into()), false);
            }
            (_, None) => request.answer_without_database("no database is open", output),
            (_, Some(database)) => {
                let database = database.lock();
                let is_look = matches!(request, Request::At(PanelTask::Show { .. }, _));
                let patience = if is_look { PATIENCE_IN_PLAY } else { PATIENCE_FOR_EDITS };
                database.book().set_patience(patience)?;
                let result = self.work_on(&database, request, board, output);
                database.book().set_patience(PATIENCE_IN_PLAY)?;
                if !is_look {
                    database.book().flush();
                }
                result?;
            }
        }
        Ok(())
    }

    fn work_on(
        &mut self,
        database: &Database,
        request: &Request,
        board: &Position,
        output: &mut Output<impl Write>,
    ) -> Result<()> {
        let after = |moves: &[Point]| Position::from_moves(board.rule(), board.size(), moves);
        match request {
            Request::At(task, moves) => {
                let position = after(moves)?;
                self.moves = Some(moves.clone());
                let (rule, size) = (board.rule(), board.size());
                let is_held = database.holds(rule, size);
                ensure!(
                    is_held || !entries::adds(task),
                    "a .db has no place for {rule} on {size}: open a file that ends in .book"
                );
                entries::work(database.book(), task, &position, output)?;
                // The GUI expects to find its way back along the moves that it has shown.
                let is_shown =
                    matches!(task, PanelTask::Show { children: true, .. }) && !moves.is_empty();
                if is_shown && is_held && database.book().entry(&position)?.is_none() {
                    let _ = database.book().add(&position); // It holds nothing, so a busy book does without.
                }
                Ok(())
            }
            Request::File(transfer, path) => {
                let current = self.moves.as_deref().map_or_else(|| Ok(board.clone()), after)?;
                files::transfer(database, *transfer, path.as_ref(), &current, output)
            }
            Request::Save => files::save(database, output),
            _ => {
                let count = database.book().count()?;
                output.message(format_args!(
                    "{count} positions, whose scores are always backed up; \
                     pentad book check tries to prove the results"
                ));
                Ok(())
            }
        }
    }
}

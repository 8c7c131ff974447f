//! Opening and saving the files, and the book's part in each task.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use pentad_book::{Book, BookRef, Database, Page, SharedBook};
use pentad_core::{
    engine::{Control, Query, Report, Settings},
    game::{Position, Rule, Size},
    solver::{Kind, Win},
};
use pentad_strategy::{Archive, Strategy};

use super::{Knowledge, Remark, Search};
use crate::{Fault, NoteSink, analysis::BookExit, name, solve::Solved};

impl Knowledge {
    /// Opens strategies, and at most one book or `.db`. If that is missing, it is created only
    /// when [the work](Self::work) begins, so that a refused command leaves no file.
    pub fn open(paths: &[PathBuf], notes: NoteSink) -> Result<Self> {
        let mut knowledge = Self { notes, ..Self::default() };
        match knowledge.add_strategies(paths)? {
            Some(book) if book.exists() => knowledge.add(book, false)?,
            missing => knowledge.missing = missing.map(Path::to_owned),
        }
        Ok(knowledge)
    }

    /// Adds the strategies among `paths`, and gives the book or `.db`, unopened. Two are refused.
    pub fn add_strategies<'a>(&self, paths: &'a [PathBuf]) -> Result<Option<&'a Path>> {
        let mut book = None;
        for path in paths {
            if !self.add_strategy(path)?
                && let Some(first) = book.replace(path.as_path())
            {
                let (first, second) = (name(first), name(path));
                bail!(
                    "--book takes one book or .db, and neither {first} nor {second} is a strategy"
                );
            }
        }
        Ok(book)
    }

    /// Adds a strategy, or opens a book or a `.db` in place of any other. A missing one is created,
    /// unless it is to be read only.
    pub fn add(&mut self, path: &Path, is_read_only: bool) -> Result<()> {
        if self.add_strategy(path)? {
            return Ok(());
        }
        let open = if is_read_only { Database::open_read_only } else { Database::open_as_book };
        let database = open(path)?;
        database.notes().iter().for_each(|note| self.notes.say(note));
        if database.book().is_read_only() && !is_read_only {
            self.notes.say(format_args!("{} is read-only, so nothing is added to it", name(path)));
        }
        self.book = Some(database.into());
        Ok(())
    }

    fn add_strategy(&self, path: &Path) -> Result<bool> {
        // To open a book as any other file, and close it, would drop this process's locks on it.
        Ok(!Book::is_book(path) && self.strategies.add(path)?)
    }

    /// Runs `work`, and [saves](Self::save) whether it fails or not.
    pub fn work<T>(mut self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.missing.take().map_or(Ok(()), |path| self.add(&path, false))?;
        let result = work(&self);
        self.save().and(result)
    }

    /// Whether there is a `.db`, whose new results are lost unless they are saved.
    pub fn needs_saving(&self) -> bool {
        self.book.as_ref().is_some_and(|book| book.lock().is_db())
    }

    /// Puts all new results into the book's own file.
    pub fn save(&self) -> Result<()> {
        self.book.iter().try_for_each(|book| save(&book.lock(), self.notes))
    }

    /// The positions that the strategies win.
    pub fn roots(&self) -> Vec<Position> {
        self.strategies.roots()
    }

    /// The rules and boards of the strategies or, without any, of the book.
    pub fn boards(&self) -> Result<Vec<(Rule, Size)>> {
        match (&self.roots()[..], &self.book) {
            ([], Some(book)) => book.lock().book().boards(),
            (roots, _) => Ok(roots.iter().map(|root| (root.rule(), root.size())).collect()),
        }
    }

    /// The most memory that the files take at a time.
    pub fn bytes(&self) -> usize {
        self.strategies.bytes() + self.book.as_ref().map_or(0, |_| Database::BYTES_IN_MEMORY)
    }

    /// Unpacks the strategies that are likeliest to be needed, before any clock runs.
    pub fn expect(&self, rule: Rule) {
        self.strategies.expect(rule);
    }

    /// A book that cannot be read has none. The task `book` then says what is wrong.
    pub(crate) fn book_boards(&self) -> Vec<(Rule, Size)> {
        self.book.as_ref().and_then(|book| book.lock().book().boards().ok()).unwrap_or_default()
    }

    pub(crate) fn has_book(&self) -> bool {
        self.book.is_some()
    }

    /// The book, unless it is a `.db` that has no place for such a position.
    pub(crate) fn book_for(&self, position: &Position) -> Option<&SharedBook> {
        self.book.as_ref().filter(|book| book.lock().holds(position.rule(), position.size()))
    }

    /// The same files, for searches that are to add nothing to them.
    pub(crate) fn for_reading(&self) -> Self {
        Self { book: self.book.as_ref().map(SharedBook::for_reading), ..self.clone() }
    }

    /// The first move of a game that leads from a position of the book to one that it lacks.
    pub(crate) fn exit(&self, game: &Position) -> Option<BookExit> {
        let database = self.book_for(game)?.lock();
        let exit = exit(database.book(), game);
        exit.map_err(|cause| self.notes.say(Remark::WithoutBook(cause))).ok()
    }

    pub(super) fn search_with_book(
        &self,
        settings: &Settings,
        position: &Position,
        query: &Query,
        control: &Control,
        search: &mut Search,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Report, Option<Remark>)> {
        let Some(book) = self.book_for(position).map(BookRef::Shared) else {
            return Ok((search(query, progress)?, None));
        };
        Ok(match book.search_by(settings, position, query, control, &mut *search, &mut *progress) {
            Ok(found) if found.is_from_book => (found.report, Some(Remark::FromBook)),
            Ok(found) => (found.report, found.unsaved.map(Remark::NotStored)),
            Err(cause) => (search(query, progress)?, Some(Remark::WithoutBook(cause))),
        })
    }

    pub(crate) fn page(&self, position: &Position) -> Result<Page, Fault> {
        let missing = || Fault::in_field("task", "there is no book: start Pentad with --book FILE");
        let database = self.book.as_ref().ok_or_else(missing)?.lock();
        Page::of(database.book(), position).map_err(Fault::failed)
    }

    /// A stored win that answers a task of this kind.
    pub(crate) fn win(&self, position: &Position, kind: Kind) -> Option<Win> {
        let win = self.book_for(position)?.lock().book().win(position, kind);
        win.map_err(|cause| self.notes.say(Remark::WithoutBook(cause))).ok()?
    }

    /// Stores the shortest win that was found, once the checker has accepted it.
    pub(crate) fn keep_win(&self, solved: &Solved) {
        const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(10);
        let book = self.book_for(&solved.position).filter(|it| !it.lock().book().is_read_only());
        let Some((book, win)) = book.zip(solved.finding.wins().first()) else { return };
        let time = solved.elapsed.max(LEAST_TIME_TO_CHECK);
        match BookRef::Shared(book).add_win(&solved.position, solved.kind, win, Some(time)) {
            Ok(true) => {}
            Ok(false) => self.notes.say("the win is not stored, since checking it took too long"),
            Err(cause) => self.notes.say(format_args!("the win is not stored: {cause:#}")),
        }
    }

    /// Fails unless there is a book that can keep the parts of a proof.
    pub fn check_archive(&self) -> Result<()> {
        let database = self.book.as_ref().map(SharedBook::lock).filter(|it| !it.is_db());
        database
            .context("only a book can keep a proof's parts, not a .db or a strategy")?
            .book()
            .check_writable()
    }

    pub(crate) fn archive(&self) -> Option<&dyn Archive> {
        self.check_archive().ok().map(|()| self as _)
    }
}

fn exit(book: &Book, game: &Position) -> Result<BookExit> {
    let mut position = game.start().position()?;
    // A book may begin deep in the game. One that the game never enters is left at once.
    let (mut is_inside, mut number) = (false, 0);
    for turn in game.history() {
        let before = position.clone();
        position.make(turn)?;
        number += usize::from(turn.point().is_some());
        let is_known = book.entry(&position)?.is_some();
        if is_inside && !is_known && turn.point().is_some() {
            let instead = book.moves(&before)?.iter().filter_map(|it| it.turn.point()).collect();
            return Ok(BookExit { left_at: Some(number), instead });
        }
        is_inside |= is_known;
    }
    Ok(BookExit { left_at: (!is_inside).then_some(1), instead: Vec::new() })
}

/// A `.db` that cannot be written goes to the folder of temporary files.
pub fn save(database: &Database, notes: NoteSink) -> Result<()> {
    database.book().flush();
    let remarks = database.save().inspect_err(|_| notes.say(database.rescue()))?;
    remarks.iter().for_each(|remark| notes.say(remark));
    Ok(())
}

impl Archive for Knowledge {
    fn load(&self, position: &Position) -> Result<Option<Strategy>> {
        let file = self.book.as_ref().map_or(Ok(None), |it| it.lock().book().strategy(position))?;
        file.map(|file| Strategy::from_bytes(&file)).transpose()
    }

    fn save(&self, strategy: &Strategy) -> Result<()> {
        let (root, plies, file) = (strategy.root(), strategy.plies(), strategy.to_bytes());
        self.book.iter().try_for_each(|it| it.lock().book().add_strategy(root, plies, &file))
    }
}

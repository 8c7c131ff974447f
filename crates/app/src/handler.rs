//! Runs requests one after another, on engines that stay warm.

use std::{
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
};

use pentad_core::{
    engine::{Control, Engine, Query, Report, Settings},
    game::Position,
    solver::Solver,
};
use serde::Serialize;

use crate::{
    Request, StrategyFile,
    answer::{Answer, Fault, Id},
};

/// An opening book. The real one needs a database, which WebAssembly lacks.
pub trait Book: Send {
    /// What is known of a position, as `pentad book show --json` prints it.
    fn page(&self, position: &Position) -> anyhow::Result<serde_json::Value>;

    /// Like [`Engine::search_with`], but takes what the book knows and adds what is new.
    fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        query: &Query,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> anyhow::Result<Report>;
}

/// Answers requests. It is cheap until one of them thinks.
pub struct Handler {
    pub(crate) engine: Engine,
    /// Starts each search afresh, on one thread.
    forgetful: Engine,
    pub(crate) solver: Solver,
    pub(crate) book: Option<Box<dyn Book>>,
    pub(crate) strategies: Vec<StrategyFile>,
}

impl Handler {
    /// A handler whose engine has these settings. The solver gets as much memory again.
    pub fn new(settings: Settings, book: Option<Box<dyn Book>>) -> Self {
        let solver = Solver::new(settings.table_bytes).network(settings.network.clone());
        let mut forgetful = Engine::new(settings.clone());
        forgetful.settings_mut().threads = 1;
        Self { engine: Engine::new(settings), forgetful, solver, book, strategies: Vec::new() }
    }

    /// The same, with strategies to follow.
    pub fn with_strategies(self, strategies: Vec<StrategyFile>) -> Self {
        Self { strategies, ..self }
    }

    /// The engine for an opponent, and the book. One who is weak, or whose choices are to repeat,
    /// must gain nothing from earlier requests, such as a hint.
    pub(crate) fn opponent(
        &mut self,
        strength: u8,
        seed: Option<u64>,
        query: &Query,
    ) -> (&mut Engine, Option<&dyn Book>) {
        let can_repeat = seed.is_some() && (query.nodes.is_some() || query.depth.is_some());
        let engine = if strength < Settings::FULL_STRENGTH || can_repeat {
            self.forgetful.clear();
            &mut self.forgetful
        } else {
            &mut self.engine
        };
        (engine.settings_mut().strength, engine.settings_mut().seed) = (strength, seed);
        (engine, self.book.as_deref())
    }

    /// Gives `progress` any lines of progress, and returns the final line. `control` cancels.
    pub fn answer(
        &mut self,
        Request { id, task }: Request,
        control: &Control,
        progress: &mut dyn FnMut(String),
    ) -> String {
        let mut caller = Caller { id: id.as_ref(), control, progress };
        let answer = catch_unwind(AssertUnwindSafe(|| {
            caller.check_cancelled()?;
            task.run(self, &mut caller)
        }));
        let answer = answer.unwrap_or_else(|_| {
            *self = Self::new(self.engine.settings().clone(), self.book.take())
                .with_strategies(mem::take(&mut self.strategies));
            Err(Fault::failed("Pentad has a bug: please report this request"))
        });
        answer.unwrap_or_else(|fault| Answer::Error(fault).line(id.as_ref()))
    }
}

/// Whoever waits for the answer.
pub struct Caller<'a> {
    pub id: Option<&'a Id>,
    pub control: &'a Control,
    progress: &'a mut dyn FnMut(String),
}

impl Caller<'_> {
    pub fn report(&mut self, progress: &impl Serialize) {
        (self.progress)(Answer::Progress(progress).line(self.id));
    }

    pub fn check_cancelled(&self) -> Result<(), Fault> {
        if self.control.is_stopped() { Err(Fault::cancelled()) } else { Ok(()) }
    }
}

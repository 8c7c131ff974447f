//! The engines and the solver that stay warm from one request to the next.

use pentad_core::{
    engine::{Control, Engine, Query, Report, Settings},
    game::Position,
};

use crate::{Fault, Knowledge, Remark, knowledge::Strategies, solve::Solving};

/// Hears of a task's progress. Without one, none is worked out.
pub type Listener<'a, T> = Option<&'a mut dyn FnMut(&T)>;

/// Does one task at a time. It is cheap until a task thinks.
pub struct Session {
    pub(crate) knowledge: Knowledge,
    /// Only the task `strategy` follows these.
    pub(crate) shipped: Strategies,
    /// Finds and defends against forced wins.
    pub solver: Solving,
    engine: Engine,
    /// Starts each search afresh, on one thread.
    forgetful: Engine,
}

/// An engine that is ready for a task, and what it may look up.
pub(crate) struct Searcher<'a> {
    pub engine: &'a mut Engine,
    knowledge: &'a Knowledge,
}

impl Session {
    /// A session whose engine has these settings. The solver gets as much memory again.
    pub fn new(settings: Settings, knowledge: Knowledge) -> Self {
        let network = Some(settings.network.clone());
        let solver =
            Solving::new(settings.threads, settings.table_bytes, network, knowledge.clone());
        let mut forgetful = Engine::new(settings.clone());
        forgetful.settings_mut().threads = 1;
        let (engine, shipped) = (Engine::new(settings), Strategies::shipped());
        Self { knowledge, shipped, solver, engine, forgetful }
    }

    /// Forgets earlier searches.
    pub fn forget(&mut self) {
        self.engine.clear();
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.engine.settings()
    }

    /// The engine at full strength.
    pub(crate) fn analyst(&mut self) -> Searcher<'_> {
        self.opponent(Settings::FULL_STRENGTH, None, &Query::default())
    }

    /// The engine for an opponent. One who is weak, or whose choices are to repeat, must gain
    /// nothing from earlier tasks, such as a hint.
    pub(crate) fn opponent(
        &mut self,
        strength: u8,
        seed: Option<u64>,
        query: &Query,
    ) -> Searcher<'_> {
        let can_repeat = seed.is_some() && (query.nodes.is_some() || query.depth.is_some());
        let engine = if strength < Settings::FULL_STRENGTH || can_repeat {
            self.forgetful.clear();
            &mut self.forgetful
        } else {
            &mut self.engine
        };
        (engine.settings_mut().strength, engine.settings_mut().seed) = (strength, seed);
        Searcher { engine, knowledge: &self.knowledge }
    }
}

impl<'a> Searcher<'a> {
    /// The same engine, with other files to look into.
    pub fn knowing(self, knowledge: &'a Knowledge) -> Self {
        Self { knowledge, ..self }
    }

    pub fn search(
        &mut self,
        position: &Position,
        query: &Query,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Fault> {
        let Self { engine, knowledge } = self;
        let settings = engine.settings().clone();
        let search = &mut |query: &Query, progress: &mut dyn FnMut(&Report)| {
            Ok(engine.search_with(position, query, control, progress)?)
        };
        let found = knowledge.search_by(&settings, position, query, control, search, progress);
        let (report, remark) = found.map_err(Fault::failed)?;
        remark.filter(Remark::is_trouble).inspect(|remark| knowledge.notes.say(remark));
        Ok(report)
    }
}

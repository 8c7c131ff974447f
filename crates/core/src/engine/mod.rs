//! The engine: settings, a position and limits in; progress and a move out.
//!
//! ```
//! # use pentad_core as pentad;
//! use std::time::Duration;
//!
//! use pentad::engine::{Control, Engine, Query};
//! use pentad::game::{Position, Rule, Size, parse_moves};
//!
//! let position = Position::from_moves(Rule::Renju, Size::default(), &parse_moves("h8i9j8i8")?)?;
//! let mut engine = Engine::default();
//!
//! // A search within limits.
//! let report = engine.search(&position, &Query::time(Duration::from_millis(20)))?;
//! assert!(position.is_legal(report.best_move()));
//!
//! // A search without limits, followed and then stopped. Any thread may hold a clone of `control`.
//! let control = Control::new();
//! let report = engine.search_with(&position, &Query::default(), &control, |progress| {
//!     println!("depth {}: {} scores {}", progress.depth, progress.best_move(), progress.score());
//!     if progress.depth == 5 {
//!         control.stop();
//!     }
//! })?;
//! assert!(position.is_legal(report.best_move()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod settings;
mod variety;

use std::fmt;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use settings::Settings;
use variety::Latitude;

pub use crate::eval::{Network, NetworkError};
pub use crate::limits::{Clock, Control};
pub use crate::score::Score;
pub use crate::search::{Line, Query, Report};
use crate::{
    board::{Board, scramble},
    eval::Kernel,
    game::{Point, Position},
    score::MAX_ESTIMATE,
    search::{Finish, History, Search, Table, Tunables},
    solver::Prover,
};

/// Why a search has no move to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// No point is free.
    #[error("the board is full")]
    FullBoard,
}

/// Searches positions, and remembers what it learns for the next search.
#[derive(Default)]
pub struct Engine {
    settings: Settings,
    tunables: Tunables,
    /// `None` is the fastest.
    kernel: Option<Kernel>,
    memory: Option<Memory>,
}

/// What earlier searches have learnt, and the settings that it holds for.
struct Memory {
    table: Table,
    /// One for each thread.
    histories: Vec<Box<History>>,
    prover: Prover,
    bytes: usize,
    finish: Finish,
    network: Network,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Tunables {
    /// An engine that searches with these values.
    pub fn engine(self, settings: Settings) -> Engine {
        Engine { settings, tunables: self, kernel: None, memory: None }
    }
}

impl Kernel {
    /// An engine whose search evaluates with this kernel.
    pub fn engine(self, settings: Settings) -> Engine {
        Engine { kernel: Some(self), ..Engine::new(settings) }
    }
}

impl Engine {
    /// An engine with these settings. This is cheap: tables are made when first needed.
    pub fn new(settings: Settings) -> Self {
        Tunables::default().engine(settings)
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, to change for the next search.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Forgets earlier searches, so that the next one runs as in a new engine.
    pub fn clear(&mut self) {
        self.memory = None;
    }

    /// Finds a move. It is a legal one unless every free point is forbidden.
    ///
    /// A five that already stands is ignored, since managers play on after one. Ask
    /// [`Position::outcome`] first if that matters.
    pub fn search(&mut self, position: &Position, query: &Query) -> Result<Report, SearchError> {
        self.search_with(position, query, &Control::new(), |_| {})
    }

    /// Like [`search`](Self::search), but obeys `control` and reports each finished iteration.
    pub fn search_with(
        &mut self,
        position: &Position,
        query: &Query,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        if position.free_points().next().is_none() {
            return Err(SearchError::FullBoard);
        }
        let latitude = Latitude::of(&self.settings, position, query);
        let mut query = latitude.map_or_else(|| query.clone(), |latitude| latitude.widen(query));
        query.aim = query.aim.map(|aim| aim.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        let budget = Search::budget(&query, control);

        let network = &self.settings.network;
        let (threads, allowed) = self.settings.threads_and_table_bytes();
        let bytes = allowed.min(Search::useful_table_bytes(&query).saturating_mul(threads));
        let finish = Finish::of(position, &query);
        // The old table goes first, so that two never exist at once.
        self.memory.take_if(|old| {
            // A win under way is worth more than a larger table.
            let is_small = old.bytes < bytes && !old.prover.knows_a_win(&Board::from(position));
            is_small || old.bytes > allowed || !old.network.is(network) || old.finish != finish
        });
        let fresh = || Memory {
            table: Table::new(bytes - bytes / 8),
            histories: Vec::new(),
            prover: Prover::new(bytes / 8),
            bytes,
            finish,
            network: network.clone(),
        };
        let Memory { table, histories, prover, .. } = self.memory.get_or_insert_with(fresh);
        table.begin_search();
        histories.resize_with(threads, History::new);
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        let search = Search { table, network, kernel, tunables: self.tunables, finish };

        let Some(latitude) = latitude else {
            return Ok(search.run(position, &query, budget, histories, prover, &mut progress));
        };
        let mut report = search.run(position, &query, budget, histories, prover, &mut |report| {
            progress(&Report { lines: report.lines[..1].to_vec(), ..report.clone() });
        });
        latitude.choose(&mut report, &mut self.rng_for(position));
        Ok(report)
    }

    /// With a seed, a position's noise does not depend on what was searched before it.
    fn rng_for(&self, position: &Position) -> Xoshiro256PlusPlus {
        let seed = self.settings.seed_or_any();
        let mix = |seed, point: &Point| scramble(seed ^ point.index() as u64);
        Xoshiro256PlusPlus::seed_from_u64(position.moves().iter().fold(scramble(seed), mix))
    }
}

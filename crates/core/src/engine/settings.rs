use std::{
    hash::{BuildHasher, RandomState},
    num::NonZero,
    thread::available_parallelism,
};

use super::Network;
use crate::time::Instant;

/// What an [`Engine`](super::Engine) keeps from one search to the next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Threads that search together, cut down to the cores and to [`MAX_THREADS`](Self::MAX_THREADS).
    /// One, the default, is deterministic under a node or depth limit.
    pub threads: usize,
    /// The most bytes for the search's and the solver's tables. Short searches allocate less.
    pub table_bytes: usize,
    /// A bound on the memory of the whole process, to which the tables shrink.
    pub max_memory: Option<usize>,
    /// From 0, a beginner, to [`FULL_STRENGTH`](Self::FULL_STRENGTH), the default.
    pub strength: u8,
    /// Seeds the choice of first moves and a weakened engine's slips. `None` varies each time.
    pub seed: Option<u64>,
    /// The evaluation.
    pub network: Network,
}

impl Settings {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;
    /// The strength at which the engine holds nothing back.
    pub const FULL_STRENGTH: u8 = 100;

    /// The seed, or else one that varies. WebAssembly has no source of chance but the time.
    pub(crate) fn seed_or_any(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(Instant::now()))
    }

    /// The threads and the bytes of tables that fit in `max_memory`.
    pub(super) fn threads_and_table_bytes(&self) -> (usize, usize) {
        /// The program, the network, and the lookup tables of every rule.
        const FIXED: usize = 20 << 20;
        const PER_THREAD: usize = 1 << 20;
        const LEAST_TABLE: usize = 64 << 10;
        let spare = self.max_memory.map_or(usize::MAX, |max| max.saturating_sub(FIXED));
        // Threads without a core of their own would starve the one that watches the clock.
        let cores =
            if self.threads > 1 { available_parallelism().map_or(1, NonZero::get) } else { 1 };
        let threads =
            self.threads.min(cores).min(spare / 2 / PER_THREAD).clamp(1, Self::MAX_THREADS);
        let room = spare.saturating_sub(threads * PER_THREAD);
        (threads, self.table_bytes.min(room).max(LEAST_TABLE))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            table_bytes: 256 << 20,
            max_memory: None,
            strength: Self::FULL_STRENGTH,
            seed: None,
            network: Network::default(),
        }
    }
}

//! What all parts of the solver share while they work on a position.

use smallvec::SmallVec;

use super::{
    plan::Plans,
    table::{DfpnTable, Marks},
};
use crate::{board::Board, eval::Evaluator, game::Point, limits::Budget};

/// All that is kept from one call to the next.
pub struct Memory {
    pub plans: Plans,
    pub nodes: DfpnTable,
    /// For positions with no VCF so far, the allowance that failed.
    pub failures: Marks,
    /// The positions and plans that have been replayed.
    pub replayed: Marks,
    /// If set, only this many replies to a quiet move are searched, so a win is not proved.
    pub quiet_replies: Option<usize>,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        let bytes = bytes.max(1 << 16);
        Self {
            plans: Plans::new(bytes / 4),
            nodes: DfpnTable::new(bytes / 32 * 21),
            // Larger ones lose more to cache misses and page faults than they gain.
            failures: Marks::new((bytes / 16).min(4 << 20)),
            replayed: Marks::new((bytes / 32).min(1 << 20)),
            quiet_replies: None,
        }
    }

    pub fn clear(&mut self) {
        self.plans.clear();
        self.nodes.clear();
        self.failures.clear();
        self.replayed.clear();
    }
}

/// The state of one search for a win. Its methods are spread over the files of this folder, by job.
pub struct Hunt<'a> {
    pub board: &'a mut Board,
    /// A search for a VCF needs none, and often takes less time than loading a network.
    pub evaluator: Option<&'a mut Evaluator>,
    pub budget: &'a mut Budget,
    pub memory: &'a mut Memory,
    /// The threat order, as in lambda search. At 0 every attack must threaten a VCF. At `n`, a quiet
    /// move may threaten a win of order `n - 1`.
    pub order: u16,
    /// The hash changes of earlier turns that probably mattered little, such as a counter-four and
    /// its block. Undoing one gives a *twin* position, whose win is tried first (Kawano's simulation).
    pub detours: SmallVec<[u64; 16]>,
}

impl Hunt<'_> {
    /// Looks at the position after a move.
    #[inline]
    pub fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.spend();
        self.board.play(point);
        let seen = look(self);
        self.board.undo();
        seen
    }

    #[inline]
    pub fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let seen = look(self);
        self.board.undo();
        seen
    }

    /// Lets `work` spend at most `nodes` of the budget.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Hunt) -> T) -> T {
        let Self { board, evaluator, budget, memory, order, detours } = self;
        let (evaluator, order, detours) = (evaluator.as_deref_mut(), *order, detours.clone());
        budget.lend(nodes, |budget| {
            work(&mut Hunt { board, evaluator, budget, memory, order, detours })
        })
    }

    #[inline]
    pub fn must_stop(&self) -> bool {
        self.budget.is_exhausted() || self.memory.plans.is_full()
    }

    /// Whether the board has room for a reply and a five.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.board.free_count() >= 2
    }
}

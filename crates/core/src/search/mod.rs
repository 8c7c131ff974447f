//! Principal variation search with iterative deepening, on one thread or on several (Lazy SMP).

mod amendments;
pub mod appraise;
mod blocks;
mod claims;
mod clock;
mod corrections;
mod deepen;
mod draws;
mod effort;
mod history;
mod hunt;
mod moves;
mod narrow;
mod node;
mod order;
mod policy_cache;
mod prune;
mod query;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod tunables;
mod vcf;
mod vote;
mod wins;

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use claims::Claims;
pub(crate) use draws::Finish;
pub(crate) use history::History;
use order::{Priors, Ranking};
pub use query::{Line, Query, Report};
pub(crate) use table::Table;
pub use tunables::{Tunable, Tunables};
pub use vcf::has_win_by_fours;
use wins::Wins;

use crate::{
    board::{Board, Threat},
    eval::{Evaluator, Kernel, Network},
    game::{Point, Position},
    limits::{Budget, Control},
    score::WIN,
    solver::Prover,
};

/// One ply of depth. Reductions and extensions come in fractions of it.
const PLY: i32 = 64;
/// No line is searched further than this.
const MAX_PLY: usize = 160;
const MAX_ITERATION: u32 = 100;
const INFINITY: i32 = WIN + 1;

const fn win_in(plies: usize) -> i32 {
    WIN - plies as i32
}

const fn loss_in(plies: usize) -> i32 {
    -win_in(plies)
}

/// What the search keeps for each ply of the current line.
#[derive(Clone, Default)]
struct Frame {
    /// The best line from here, in a principal node.
    line: Vec<Point>,
    value: i32,
    /// The best move that is known here. It refutes the move before, if anything does.
    best: Option<Point>,
    ranking: Option<Box<Ranking>>,
}

/// One thread's share of a search.
struct Worker<'a> {
    board: Board,
    evaluator: Evaluator,
    table: &'a Table,
    claims: Option<&'a Claims>,
    tunables: Tunables,
    finish: Finish,
    budget: Budget,
    history: &'a mut History,
    frames: Vec<Frame>,
    priors: Box<Priors>,
    iteration: usize,
    selective_depth: usize,
}

impl Worker<'_> {
    #[inline]
    fn play(&mut self, point: Point) {
        // The node after a four only blocks it, and never looks at the table.
        if self.board.threat(point, self.board.to_move()) < Threat::Four {
            self.table.prefetch(self.board.hash_after(point));
        }
        self.budget.spend();
        self.board.play(point);
    }
}

/// Everything that a search needs besides its position.
pub(crate) struct Search<'a> {
    pub table: &'a Table,
    pub network: &'a Network,
    pub kernel: Kernel,
    pub tunables: Tunables,
    pub finish: Finish,
}

impl<'a> Search<'a> {
    /// Starts the clock of a search.
    pub fn budget(query: &Query, control: &Control) -> Budget {
        Budget::on_clock(query.clock, clock::hard_limit, query.nodes, control)
    }

    /// The bytes of table that one thread can fill, as a power of two. More would only cost page
    /// faults and cache misses.
    pub fn useful_table_bytes(query: &Query) -> usize {
        const BYTES_A_NODE: u64 = 16;
        // Later moves reuse the table, so a node limit gets room for several.
        let roomier =
            Query { nodes: query.nodes.map(|nodes| nodes.saturating_mul(8)), ..query.clone() };
        let bytes = most_nodes(&roomier).max(1 << 14).saturating_mul(BYTES_A_NODE);
        bytes
            .checked_next_power_of_two()
            .and_then(|bytes| bytes.try_into().ok())
            .unwrap_or(usize::MAX)
    }

    /// Searches a position that has a free point, on a thread for each of `histories`.
    pub fn run(
        &self,
        position: &Position,
        query: &Query,
        budget: Budget,
        histories: &mut [Box<History>],
        prover: &mut Prover,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let board = Board::from(position);
        let (query, symmetries) = narrow::spell_out(query, position);
        let query = &query;
        let choices = root::choices(&board, query, self.finish);
        let (helpers_control, helpers_nodes) = (Control::new(), AtomicU64::new(0));
        let (history, helpers_histories) = histories.split_first_mut().expect("there is a thread");
        let claims = (!helpers_histories.is_empty()).then(Claims::new);
        let help = |history: &mut History| {
            let query = Query { analysis: true, ..query.clone() };
            let budget = Budget::new(None, query.nodes, &helpers_control);
            let mut worker = self.worker(board.clone(), budget, history, claims.as_ref());
            let mut counted = 0;
            let mut count = |report: &Report| {
                helpers_nodes.fetch_add(
                    report.nodes - std::mem::replace(&mut counted, report.nodes),
                    Relaxed,
                );
            };
            let ballot = worker.deepen(choices, &query, None, &mut count);
            count(&ballot.report);
            ballot
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do without it.
            let helpers: Vec<_> = (helpers_histories.iter_mut())
                .map_while(|own| thread::Builder::new().spawn_scoped(scope, || help(own)).ok())
                .collect();
            let stop_helpers = StopOnDrop(&helpers_control);
            let mut worker = self.worker(board.clone(), budget, history, claims.as_ref());
            let is_provable = query.aim.is_none() && position.outcome().is_none();
            let wins = is_provable
                .then(|| Wins::new(prover, choices, symmetries, self.finish.plies_left(&board)));
            let first = worker.deepen(choices, query, wins, &mut |report| {
                progress(&Report {
                    nodes: report.nodes + helpers_nodes.load(Relaxed),
                    ..report.clone()
                });
            });
            drop(stop_helpers);
            let started = helpers.len();
            let others: Vec<_> = helpers.into_iter().filter_map(|one| one.join().ok()).collect();
            debug_assert_eq!(others.len(), started, "a helper panicked"); // A game goes on without.
            let has_vote = query.lines <= 1 && query.aim.is_none();
            let mut report = if has_vote { vote::settle(first, &others) } else { first.report };
            report.nodes += helpers_nodes.load(Relaxed);
            report.elapsed = worker.budget.elapsed();
            report
        })
    }

    fn worker<'w>(
        &self,
        board: Board,
        mut budget: Budget,
        history: &'w mut History,
        claims: Option<&'w Claims>,
    ) -> Worker<'w>
    where
        'a: 'w,
    {
        let tunables = self.tunables.under(board.rule());
        history.fade(tunables.history_kept);
        budget.poll();
        Worker {
            evaluator: Evaluator::with_kernel(self.network, &board, self.kernel),
            board,
            table: self.table,
            claims,
            tunables,
            finish: self.finish,
            budget,
            history,
            frames: vec![Frame::default(); MAX_PLY + 2],
            priors: Box::default(),
            iteration: 0,
            selective_depth: 0,
        }
    }
}

/// A rough guess at the most nodes that a query's limits allow one thread.
fn most_nodes(query: &Query) -> u64 {
    // A node takes a little under a microsecond.
    let by_time = clock::hard_limit(&query.clock).and_then(|time| time.as_micros().try_into().ok());
    let by_depth = query.depth.map(|depth| 1 << (depth.min(40) + 6));
    [by_time, by_depth, query.nodes].into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// Stops the helpers even if the caller's `progress` panics, which would otherwise hang.
struct StopOnDrop<'a>(&'a Control);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

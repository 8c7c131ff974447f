//! Forced wins: finding them, and proving them.
//!
//! Wins by fours (VCF) are searched depth first. Wins by threats (VCT) and by quiet moves take
//! depth-first proof-number search (df-pn), guided by the network's policy and value.
//!
//! A win comes with a [`Proof`], which can be checked by the bare rules without trusting the solver.
//!
//! ```
//! # use pentad_core as pentad;
//! use std::time::Duration;
//! use pentad::game::{Position, Rule, Size, parse_moves};
//! use pentad::solver::{Kind, Solution, Solver, Task};
//!
//! let moves = parse_moves("h8a1i8a15j9o1j10o15")?;
//! let position = Position::from_moves(Rule::Freestyle, Size::default(), &moves)?;
//! let task = Task::new(Kind::Vct).time(Duration::from_secs(10));
//! let Solution::Win(win) = Solver::default().solve(&position, &task)? else { panic!() };
//! println!("{} wins within {} plies", win.line[0], win.plies);
//! win.proof.check(&position, None)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod defend;
mod dfpn;
mod expand;
#[doc(hidden)]
pub mod finder;
mod firsts;
mod fours;
mod hunt;
mod node;
mod plan;
mod prover;
mod replay;
mod seeds;
mod shorten;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod within;

use std::fmt;

use fours::Miss;
use plan::PlanId;
pub(crate) use prover::{ProvedWin, Prover};
pub(crate) use shorten::Shortening;
pub use task::{Defence, Limit, Refutation, Solution, SolveError, Task, Win, Wins};

pub use crate::proof::{CheckError, Flaw, Kind, Proof, ProofNode};
use crate::{
    board::Board,
    eval::{Evaluator, Network},
    game::{Point, Position},
    limits::Budget,
};

/// Solves positions one after another. Under a node limit it is deterministic.
pub struct Solver {
    prover: Prover,
    /// `None` is the built-in one.
    network: Option<Network>,
    nodes: u64,
    limit: Option<Limit>,
}

impl Solver {
    /// The memory of the default solver.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// A solver whose tables grow to at most `bytes`. When they are full it forgets old work.
    pub fn new(bytes: usize) -> Self {
        Self { prover: Prover::new(bytes), network: None, nodes: 0, limit: None }
    }

    /// Orders the moves by another network. That changes only the speed: a win is still proved.
    pub fn network(self, network: impl Into<Option<Network>>) -> Self {
        Self { network: network.into(), ..self }
    }

    /// The moves that the last task tried, those that checked its proof included.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The limit that the last task reached, which is why it left anything unknown.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Looks for a forced win for the side to move.
    pub fn solve(&mut self, position: &Position, task: &Task) -> Result<Solution, SolveError> {
        self.work_on(position, task, |work| match work.find(task.kind) {
            Ok(plan) => {
                let ProvedWin { line, plies } = work.hunt(task.kind).describe(plan);
                Solution::Win(Win { line, plies, proof: work.prover.memory.plans.to_proof(plan) })
            }
            Err(Miss::Impossible) => Solution::NoWin,
            Err(Miss::CutShort) => Solution::Unknown,
        })
    }

    /// Looks for every move that starts a forced win, which tells whether a puzzle has one solution.
    pub fn solve_all(&mut self, position: &Position, task: &Task) -> Result<Wins, SolveError> {
        self.work_on(position, task, |work| work.all_wins(task.kind))
    }

    /// Looks for the win that the opponent threatens, and for the moves that stop it.
    pub fn defend(&mut self, position: &Position, task: &Task) -> Result<Defence, SolveError> {
        self.work_on(position, task, |work| work.defend(task.kind, task.wants_refutations))
    }

    fn work_on<T>(
        &mut self,
        position: &Position,
        task: &Task,
        job: impl FnOnce(&mut Work) -> T,
    ) -> Result<T, SolveError> {
        let budget = &mut Budget::new(task.time, task.nodes, &task.control);
        if let Some(outcome) = position.outcome() {
            return Err(SolveError::GameOver(outcome));
        }
        self.prover.clear();
        let board = &mut Board::from(position);
        let evaluator = matches!(task.kind, Kind::Vct | Kind::Deep)
            .then(|| Evaluator::new(&self.network.clone().unwrap_or_default(), board));
        let result = job(&mut Work { prover: &mut self.prover, board, evaluator, budget });
        self.nodes = budget.nodes();
        self.limit = match budget.is_exhausted() {
            false => self.prover.memory.plans.is_full().then_some(Limit::Memory),
            true if task.control.is_stopped() => Some(Limit::Stop),
            true if task.nodes.is_some_and(|most| self.nodes >= most) => Some(Limit::Nodes),
            true => Some(Limit::Time),
        };
        Ok(result)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Self::DEFAULT_MEMORY)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// A task under way.
struct Work<'a> {
    prover: &'a mut Prover,
    board: &'a mut Board,
    evaluator: Option<Evaluator>,
    budget: &'a mut Budget,
}

impl Work<'_> {
    fn hunt(&mut self, kind: Kind) -> hunt::Hunt<'_> {
        self.prover.hunt(kind, self.board, self.evaluator.as_mut(), self.budget)
    }

    fn find(&mut self, kind: Kind) -> Result<PlanId, Miss> {
        self.hunt(kind).solve(kind)
    }

    /// Lets the `open` moves take ever longer turns, so that a hard one cannot starve the rest.
    /// Those that are settled leave the list.
    fn take_turns(
        &mut self,
        open: &mut Vec<Point>,
        mut settle: impl FnMut(&mut Self, Point, u64) -> Result<(), Miss>,
    ) {
        let mut nodes = 10_000u64;
        while !open.is_empty() && !self.budget.is_exhausted() {
            open.retain(|&point| {
                self.prover.make_room();
                settle(self, point, nodes) == Err(Miss::CutShort)
            });
            nodes = nodes.saturating_mul(2);
        }
    }
}

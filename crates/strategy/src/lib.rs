//! Winning strategies: proving one, storing it, checking it and following it.
//!
//! ```
//! use pentad_core::engine::Control;
//! use pentad_core::game::{Position, Rule, Size, parse_moves};
//! use pentad_strategy::{Checking, ProvingOutcome, Proving, Strategy, Verification};
//!
//! let root = Position::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a15")?)?;
//! let (ending, _) = Proving::default().run(&root, &Control::new(), |_| {})?;
//! let ProvingOutcome::Proved(strategy) = ending else { panic!() };
//!
//! let strategy = Strategy::from_bytes(&strategy.to_bytes())?;
//! assert!(matches!(strategy.verify(&Checking::default(), |_, _| {})?, Verification::Holds { .. }));
//! assert!(strategy.next_move(&root, &Control::new()).is_some());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod check;
mod cursor;
mod file;
mod follow;
mod leaves;
mod plan;
mod prove;
mod shrink;
mod spell;
#[cfg(test)]
mod tests;
mod unfold;
mod verify;

pub use check::{Counterexample, StrategyFlaw};
pub use follow::StrategyMove;
use pentad_core::game::{Position, Symmetry};
use plan::{Plan, PlanStep};
pub use prove::{Archive, Proving, ProvingOutcome, ProvingProgress};
pub use verify::{Checking, Verification};

/// A way to win a position against every defence. One from a file is unproved until it is verified.
#[derive(Clone, Debug)]
pub struct Strategy {
    root: Position,
    plan: Plan,
    plies: u16,
}

impl Strategy {
    /// The position that it wins, for the side to move.
    pub fn root(&self) -> &Position {
        &self.root
    }

    /// The length of its longest win as recorded when it was made, the five included.
    pub fn plies(&self) -> u32 {
        self.plies.into()
    }

    /// The same strategy, with the length that a [check](Self::verify) has found.
    pub fn with_plies(self, plies: u32) -> Self {
        Self { plies: plies as u16, ..self }
    }

    /// The number of moves that it stores.
    pub fn stored_moves(&self) -> usize {
        self.plan.steps().len()
    }

    /// How many of those threaten no win by fours.
    pub fn quiet_moves(&self) -> usize {
        self.plan.steps().iter().filter(|step| step.is_quiet()).count()
    }

    /// About the memory that it takes.
    pub fn bytes_in_memory(&self) -> usize {
        /// A step's reference counts, and what the allocator adds to it and to its replies.
        const OVERHEAD: usize = 64;
        let bytes =
            |step: &PlanStep| OVERHEAD + size_of::<PlanStep>() + size_of_val(&*step.replies);
        self.plan.steps().iter().map(|step| bytes(step)).sum()
    }

    /// The plan for the root or a mirror image of it.
    fn plan_for(&self, position: &Position) -> Option<Plan> {
        let ((root, from_root), (form, from_position)) =
            (Symmetry::canonical(&self.root), Symmetry::canonical(position));
        (root == form).then(|| self.plan.turned(from_root.then(from_position.inverse())))
    }
}

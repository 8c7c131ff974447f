//! Why a plan was not accepted.

use pentad_core::game::{Move, Point};

/// A line in which the plan does not win.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, {flaw}", describe(line))]
pub struct Counterexample {
    /// The moves from the strategy's root.
    pub line: Vec<Move>,
    /// What goes wrong at their end.
    pub flaw: StrategyFlaw,
}

/// How a strategy fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrategyFlaw {
    /// The next attack is off the board, on a stone or forbidden.
    #[error("its next move, {0}, is illegal")]
    IllegalAttack(Point),
    /// The position is left to the solver, which fails.
    #[error("it stores no move, and the solver finds no win by fours")]
    NoAnswer,
    /// The last reply wins.
    #[error("the defender has won")]
    DefenderWins,
}

fn describe(line: &[Move]) -> String {
    let moves: Vec<_> = line.iter().map(Move::to_string).collect();
    if line.is_empty() { "at the start".into() } else { format!("after {}", moves.join(" ")) }
}

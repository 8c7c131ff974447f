//! Missed wins as puzzles.

use pentad_core::{
    engine::Control,
    game::{Point, Position},
    solver::{Kind, Solver, Task},
};
use schemars::JsonSchema;
use serde::Serialize;

/// The solver's moves for settling every first move of one position.
const NODES: u64 = 300_000;
const MEMORY: usize = 16 << 20;

/// A position in which a win was missed, and just one first move starts a win of that kind.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Puzzle {
    /// The number of the move that missed it.
    pub number: usize,
    /// How to win.
    pub kind: PuzzleKind,
    /// The solution, against the longest defence.
    pub line: Vec<Point>,
    /// The position before that move.
    #[serde(skip)]
    pub position: Position,
}

/// A win by fours, or by threats where there is none by fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleKind {
    Vcf,
    Vct,
}

impl Puzzle {
    /// The puzzle, if the solver finds one winning move and refutes all others. A five is too plain.
    pub(super) fn of(position: &Position, number: usize, control: &Control) -> Option<Self> {
        let mut solver = Solver::new(MEMORY);
        for (kind, goal) in [(PuzzleKind::Vcf, Kind::ShortestVcf), (PuzzleKind::Vct, Kind::Vct)] {
            let task = Task::new(goal).nodes(NODES).control(control);
            let all =
                solver.solve_all(position, &task).ok().filter(|all| all.unknown.is_empty())?;
            match &all.wins[..] {
                [] => {}
                [win] if win.line.len() > 1 => {
                    let (line, position) = (win.line.clone(), position.clone());
                    return Some(Self { number, kind, line, position });
                }
                _ => break,
            }
        }
        None
    }

    /// `Black to play and win by fours`.
    pub fn task(&self) -> String {
        let means = if self.kind == PuzzleKind::Vcf { "fours" } else { "threats" };
        format!("{} to play and win by {means}", self.position.to_move())
    }
}

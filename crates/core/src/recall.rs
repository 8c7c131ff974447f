//! Results put together again from what a book has stored.

use std::time::Duration;

use crate::{
    engine::{Line, Report, Score},
    game::Point,
    solver::{Proof, Win},
};

/// A line of at least one move.
pub fn line(score: Score, moves: Vec<Point>, proved: bool) -> Line {
    Line { score, moves, proved }
}

/// A report of at least one line.
pub fn report(lines: Vec<Line>, depth: u32, nodes: u64, elapsed: Duration) -> Report {
    Report { lines, depth, selective_depth: depth, nodes, elapsed, drawishness: None }
}

/// A win whose proof has been checked.
pub fn win(line: Vec<Point>, plies: u32, proof: Proof) -> Win {
    Win { line, plies, proof }
}

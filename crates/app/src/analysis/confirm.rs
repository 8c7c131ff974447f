//! Asks the exact solver about the wins and losses that a search only believes.
//!
//! A search proves at most its best move's win, so even a loss to an open four would stay a belief.

use std::cmp::Reverse;

use pentad_core::engine::{Report, Score};
use pentad_core::game::{Point, Position};
use pentad_core::score::{WIN, of_value};
use pentad_core::solver::{Defence, Kind, Solution, Solver, Task};

use super::Variation;

/// The solver's moves for one claim: enough for the plain ones, and too few to keep anybody waiting.
const NODES: u64 = 20_000;
/// Long lists end in moves that nobody cares about.
const LINES: usize = 10;
const MEMORY: usize = 4 << 20;

/// Marks those of a report's first lines as proved whose win or loss the solver soon confirms.
/// Proved wins come first, the shortest at their head.
pub fn confirm(position: &Position, report: &mut Report) {
    for line in report.lines.iter_mut().take(LINES) {
        line.proved = line.proved || is_confirmed(position, line.moves[0], line.score);
    }
    report
        .lines
        .sort_by_key(|line| Reverse(line.score.win_in().filter(|_| line.proved).map(Reverse)));
}

/// Whether `score` says that the move wins or loses by force, and the solver proves it.
pub(super) fn is_confirmed(position: &Position, point: Point, score: Score) -> bool {
    if position.wins(point, position.to_move()) {
        return score.win_in().is_some();
    }
    let mut after = position.clone();
    if score.win_in().or(score.loss_in()).is_none() || after.play(point).is_err() {
        return false;
    }
    let (mut solver, task) = (Solver::new(MEMORY), Task::new(Kind::Vct).nodes(NODES));
    if score.loss_in().is_some() {
        return matches!(solver.solve(&after, &task), Ok(Solution::Win(_)));
    }
    matches!(
        solver.defend(&after, &task),
        Ok(Defence::Needed { stops, unknown, .. }) if stops.is_empty() && unknown.is_empty()
    )
}

/// A win of this kind for the side to move, if the solver soon finds one.
pub(super) fn quick_win(position: &Position, kind: Kind) -> Option<Variation> {
    let solution = Solver::new(MEMORY).solve(position, &Task::new(kind).nodes(NODES));
    let Ok(Solution::Win(win)) = solution else { return None };
    Some(Variation { score: of_value(WIN - win.plies as i32), proved: true, moves: win.line })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pentad_core::game::{Rule, Size, parse_moves};

    #[test]
    fn only_true_claims_are_confirmed() {
        let (win, loss) = (of_value(WIN - 9), of_value(8 - WIN));
        for (moves, point, score, holds) in [
            ("h8a1i8a15j8o1", "k8", win, true), // An open four.
            ("h8a1i8a15j8o1", "k8", loss, false),
            ("h8a1i8a15j8o1", "k8", of_value(900), false),
            ("h8g8i8a15j8o1", "k8", win, false), // A four that can be blocked.
            ("h8a1i8a2j8a3o15a4", "k8", win, false), // White makes five first.
            ("h8a1i8a2j8a3o15a4", "k8", loss, true),
            ("h8a1i8a2j8a3k8a4", "l8", win, true), // A five.
            ("h8a1i8a15j8", "o1", loss, true),     // The three is left open.
        ] {
            let moves = parse_moves(moves).unwrap();
            let position = Position::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
            let confirmed = is_confirmed(&position, point.parse().unwrap(), score);
            assert_eq!(confirmed, holds, "{point} scores {score} after {moves:?}");
        }
    }
}

//! Which thread's move is played.

use super::Report;
use crate::board::PointSet;

/// What one thread has found out by the end of a search.
pub struct Ballot {
    pub report: Report,
    /// Whether an unfinished iteration has changed the best move or its score.
    pub is_revised: bool,
    /// The moves that it has seen lose.
    pub refuted: PointSet,
}

impl Ballot {
    /// How far it got, in half iterations.
    fn reach(&self) -> u32 {
        2 * self.report.depth + u32::from(self.is_revised)
    }
}

/// The first thread's report, with the line that prevails. Only the threads that got furthest put up
/// a move, since the others may have yet to see what is wrong with theirs. All of them vote.
pub fn settle(first: Ballot, helpers: &[Ballot]) -> Report {
    // Only the first thread has the solver, so no other win is surer than its own.
    if first.report.score().win_in().is_some() {
        return first.report;
    }
    // The last of equals prevails.
    let all = || helpers.iter().chain([&first]);
    let standing = |candidate: &&Ballot| {
        let (point, score) = (candidate.report.best_move(), candidate.report.score());
        let is_sound = all().all(|voter| !voter.refuted.contains(point));
        let backers = all().filter(|voter| voter.report.best_move() == point);
        let votes: u32 = backers.map(Ballot::reach).sum();
        (score.win_in().map(|_| score), is_sound, candidate.reach(), votes)
    };
    let winner = all().max_by_key(standing).unwrap_or(&first).report.clone();
    Report { nodes: first.report.nodes, elapsed: first.report.elapsed, ..winner }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        score::Score,
        search::{Line, loss_in, win_in},
    };

    fn ballot(point: &str, depth: u32, score: i32) -> Ballot {
        let line = Line { score: Score(score), moves: vec![point.parse().unwrap()], proved: false };
        let (nodes, elapsed, drawishness) = (0, Duration::ZERO, None);
        let report = Report {
            lines: vec![line],
            depth,
            selective_depth: depth,
            nodes,
            elapsed,
            drawishness,
        };
        Ballot { report, is_revised: false, refuted: PointSet::default() }
    }

    fn winner<const HELPERS: usize>(first: Ballot, helpers: [Ballot; HELPERS]) -> (String, i32) {
        let report = settle(first, &helpers);
        (report.best_move().to_string(), report.score().0)
    }

    #[test]
    fn no_number_of_threads_outvotes_one_that_got_further() {
        let stale = || [(); 3].map(|()| ballot("a1", 9, 50));
        assert_eq!(winner(ballot("b2", 10, 0), stale()), ("b2".into(), 0));
        assert_eq!(winner(ballot("b2", 10, loss_in(20)), stale()), ("b2".into(), loss_in(20)));
        let revised = Ballot { is_revised: true, ..ballot("b2", 9, -20) };
        assert_eq!(winner(ballot("a1", 9, 50), [revised]), ("b2".into(), -20));
    }

    #[test]
    fn votes_decide_among_equals_and_else_the_first_thread() {
        let rival = || ballot("b2", 9, 5);
        assert_eq!(winner(ballot("a1", 9, 0), [rival(), ballot("b2", 8, 7)]), ("b2".into(), 5));
        assert_eq!(winner(ballot("a1", 9, 0), [rival(), ballot("b2", 0, 7)]), ("a1".into(), 0));
    }

    #[test]
    fn a_move_that_any_thread_has_seen_lose_gives_way() {
        let refuted = ["a1".parse().unwrap()].into_iter().collect();
        let witness = Ballot { refuted, ..ballot("b2", 8, -90) };
        assert_eq!(winner(ballot("a1", 9, 0), [ballot("a1", 9, 0), witness]), ("b2".into(), -90));
    }

    #[test]
    fn the_first_threads_win_stands_and_else_the_shortest() {
        let wins = || [ballot("b2", 3, win_in(11)), ballot("c3", 9, win_in(15))];
        assert_eq!(winner(ballot("a1", 12, 0), wins()), ("b2".into(), win_in(11)));
        assert_eq!(winner(ballot("a1", 3, win_in(21)), wins()), ("a1".into(), win_in(21)));
    }
}

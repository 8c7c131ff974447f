//! Iterative deepening on one thread, with the solver's turns in between, and the decision to stop.

use super::{
    Line, MAX_ITERATION, Query, Report, Worker,
    clock::{self, Steadiness},
    hunt::Hunt,
    root::{RootMove, lines_wanted, replace_lost},
    vote::Ballot,
    wins::Wins,
};
use crate::{board::PointSet, score::DECISIVE};

/// Iterations spent looking for a shorter win, a longer defence or a proof.
const ITERATIONS_AFTER_DECISION: u32 = 3;

impl Worker<'_> {
    /// Searches `choices` ever deeper, and calls `progress` after each finished iteration.
    pub(super) fn deepen(
        &mut self,
        choices: PointSet,
        query: &Query,
        mut wins: Option<Wins>,
        progress: &mut dyn FnMut(&Report),
    ) -> Ballot {
        let mut moves = self.root_moves(choices);
        let (mut average_score, mut decided_for, mut is_revised) = (moves[0].score, 0, false);
        let (mut changes, mut hunt) = (0.0, Hunt::default());
        if let Some(wins) = &mut wins {
            self.recall(wins);
        }
        for iteration in 1..=query.depth.unwrap_or(u32::MAX).clamp(1, MAX_ITERATION) {
            let nodes_before = self.budget.nodes();
            let (best_before, score_before) = (moves[0].point(), moves[0].score);
            self.iteration = iteration as usize;
            self.iterate(&mut moves, query);
            if self.budget.is_exhausted() {
                self.iteration -= 1;
                is_revised = moves[0].point() != best_before || moves[0].score != score_before;
                break;
            }
            let nodes = self.budget.nodes() - nodes_before;
            if query.aim.is_none() {
                self.hunt(&mut hunt, &mut moves, query, nodes);
            }
            if let Some(wins) = &mut wins {
                self.solvers_turn(wins, query, &moves[0], nodes);
            }
            let report = self.report(&moves, wins.as_ref(), query);
            progress(&report);

            let is_decided = report.lines.iter().all(|line| line.score.0.abs() >= DECISIVE);
            decided_for = if is_decided { decided_for + 1 } else { 0 };
            let sees_the_end = self.iteration > 2 * self.finish.plies_left(&self.board);
            changes = changes / 2.0 + f64::from(moves[0].point() != best_before);
            let steadiness = Steadiness {
                best_move_share: moves[0].nodes as f64 / self.budget.nodes().max(1) as f64,
                score_drop: average_score - moves[0].score,
                changes,
            };
            average_score = (average_score + moves[0].score) / 2;
            let is_shortening = wins.as_ref().is_some_and(|wins| self.is_shortening(wins, query));
            if (decided_for > ITERATIONS_AFTER_DECISION && !is_shortening)
                || sees_the_end
                || (!query.analysis && self.has_thought_enough(&moves, query, steadiness))
            {
                break;
            }
        }
        is_revised |= moves[0].is_refuted();
        replace_lost(&mut moves, query);
        let lost = moves.iter().filter(|root_move| root_move.is_lost());
        let refuted = lost.map(RootMove::point).collect();
        Ballot { report: self.report(&moves, wins.as_ref(), query), is_revised, refuted }
    }

    fn has_thought_enough(
        &self,
        moves: &[RootMove],
        query: &Query,
        steadiness: Steadiness,
    ) -> bool {
        let is_only_hope = !moves[0].is_lost() && moves[1..].iter().all(RootMove::is_lost);
        let is_forced = moves.len() == 1 || (is_only_hope && query.lines <= 1);
        let soft_limit = clock::soft_limit(self.budget.clock(), steadiness, &self.tunables);
        let is_late = soft_limit.is_some_and(|limit| self.budget.elapsed() >= limit);
        // The next iteration replaces a move that the hunt has refuted.
        is_forced || (is_late && !moves[0].is_refuted())
    }

    fn report(&mut self, moves: &[RootMove], wins: Option<&Wins>, query: &Query) -> Report {
        let mut lines: Vec<_> =
            moves.iter().take(lines_wanted(query, moves)).map(RootMove::to_line).collect();
        if let Some(proof) = wins.and_then(|wins| wins.proof.as_ref()) {
            add_proof(&mut lines, proof);
        }
        Report {
            drawishness: self.drawishness_after(&lines[0].moves),
            lines,
            depth: self.iteration as u32,
            selective_depth: self.selective_depth.max(self.iteration) as u32,
            nodes: self.budget.nodes(),
            elapsed: self.budget.elapsed(),
        }
    }
}

/// Puts a proved win first. One that is only believed may be false, however short it is.
fn add_proof(lines: &mut Vec<Line>, proof: &Line) {
    let count = lines.len();
    lines.retain(|line| line.moves[0] != proof.moves[0]);
    lines.insert(0, proof.clone());
    lines.truncate(count);
}

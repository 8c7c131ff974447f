//! Iterative deepening on one thread, with the solver's turns in between, and the decision to stop.

use super::{
    Line, Query, Report, Worker,
    clock::{self, Steadiness},
    most_nodes,
    root::RootMove,
    win_in,
};
use crate::{
    board::PointSet,
    score::{DECISIVE, Score},
    solver::{Kind, Prover},
};

const MAX_ITERATION: u32 = 100;
/// Iterations spent looking for a shorter win, a longer defence or a proof.
const ITERATIONS_AFTER_DECISION: u32 = 3;
/// The solver's least turn once the search believes in a win.
const NODES_TO_CONFIRM: u64 = 2000;
const MAX_VCF_NODES: u64 = 1_000_000;

impl Worker<'_> {
    /// Searches `choices` ever deeper, and calls `progress` after each finished iteration.
    pub(super) fn deepen(
        &mut self,
        choices: PointSet,
        query: &Query,
        mut prover: Option<&mut Prover>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut moves = self.root_moves(choices);
        let (mut average_score, mut decided_for, mut proof) = (moves[0].score, 0, None);
        for iteration in 1..=query.depth.unwrap_or(u32::MAX).clamp(1, MAX_ITERATION) {
            let nodes_before = self.budget.nodes();
            self.iteration = iteration as usize;
            self.iterate(&mut moves, query);
            if self.budget.is_exhausted() {
                self.iteration -= 1;
                break;
            }
            if let Some(solver) = &mut prover {
                let nodes = self.budget.nodes() - nodes_before;
                proof = self.solvers_turn(solver, query, moves[0].score, nodes);
                prover.take_if(|_| proof.is_some());
                proof.take_if(|proof| !choices.contains(proof.moves[0]));
            }
            let report = self.report(&moves, proof.as_ref(), query);
            progress(&report);

            let is_decided = report.lines.iter().all(|line| line.score.0.abs() >= DECISIVE);
            decided_for = if is_decided { decided_for + 1 } else { 0 };
            let sees_the_end = self.iteration > 2 * self.finish.plies_left(&self.board);
            let steadiness = Steadiness {
                best_move_share: moves[0].nodes as f64 / self.budget.nodes().max(1) as f64,
                score_drop: average_score - moves[0].score,
            };
            average_score = (average_score + moves[0].score) / 2;
            if decided_for > ITERATIONS_AFTER_DECISION
                || sees_the_end
                || (!query.analysis && self.has_thought_enough(&moves, query, steadiness))
            {
                break;
            }
        }
        self.report(&moves, proof.as_ref(), query)
    }

    /// Gives the solver its share of the `nodes` that an iteration took.
    fn solvers_turn(
        &mut self,
        prover: &mut Prover,
        query: &Query,
        score: i32,
        nodes: u64,
    ) -> Option<Line> {
        // A VCF is nearly always ruled out in a few nodes, so a rare long one can have many.
        let for_fours =
            if self.iteration == 1 { (most_nodes(query) / 4).min(MAX_VCF_NODES) } else { 0 };
        let for_threats = match score {
            DECISIVE.. => (2 * nodes).max(NODES_TO_CONFIRM),
            _ => nodes * self.tunables.solver_percent as u64 / 100,
        };
        let turns = [(Kind::Vcf, for_fours), (Kind::Vct, for_threats)];
        let win = turns.into_iter().filter(|&(_, share)| share > 0).find_map(|(kind, share)| {
            self.budget.lend(share, |budget| {
                prover.prove(kind, &mut self.board, &mut self.evaluator, budget)
            })
        })?;
        let line = Line { score: Score(win_in(win.plies as usize)), moves: win.line, proved: true };
        self.finish.allows(&self.board, win.plies as i32).then_some(line)
    }

    fn has_thought_enough(
        &self,
        moves: &[RootMove],
        query: &Query,
        steadiness: Steadiness,
    ) -> bool {
        let is_only_hope =
            !moves[0].is_lost && moves[1..].iter().all(|root_move| root_move.is_lost);
        let is_forced = moves.len() == 1 || (is_only_hope && query.lines <= 1);
        let soft_limit =
            clock::soft_limit(self.budget.clock(), steadiness, self.board.rule(), &self.tunables);
        is_forced || soft_limit.is_some_and(|limit| self.budget.elapsed() >= limit)
    }

    fn report(&self, moves: &[RootMove], proof: Option<&Line>, query: &Query) -> Report {
        let mut lines: Vec<_> =
            moves.iter().take(query.lines.max(1)).map(RootMove::to_line).collect();
        if let Some(proof) = proof {
            add_proof(&mut lines, proof, query.analysis);
        }
        Report {
            rivals: moves.iter().skip(lines.len()).filter_map(RootMove::to_rival).collect(),
            lines,
            depth: self.iteration as u32,
            selective_depth: self.selective_depth.max(self.iteration) as u32,
            nodes: self.budget.nodes(),
            elapsed: self.budget.elapsed(),
        }
    }
}

/// Gives a proved win its place among `lines`. A player wants the shortest win, an analyst a sure one.
fn add_proof(lines: &mut Vec<Line>, proof: &Line, prefers_certainty: bool) {
    let count = lines.len();
    if let Some(index) = lines.iter().position(|line| line.moves[0] == proof.moves[0]) {
        if !prefers_certainty && lines[index].score > proof.score {
            return;
        }
        lines.remove(index);
    }
    let place =
        if prefers_certainty { 0 } else { lines.partition_point(|line| line.score > proof.score) };
    lines.insert(place, proof.clone());
    lines.truncate(count);
}

//! The solver's part in a search: proving a win, and then making it shorter.

use super::{Line, Query, Worker, most_nodes, root::RootMove, win_in};
use crate::{
    board::{Board, PointSet},
    game::Symmetry,
    score::{DECISIVE, Score},
    solver::{Kind, ProvedWin, Prover, Shortening},
};

/// The solver's least turn once the search believes in a win.
const NODES_TO_CONFIRM: u64 = 2000;
const MAX_VCF_NODES: u64 = 1_000_000;
/// A proof is kept from move to move, so a won game needs no more than this share of its clock.
const SHARE_OF_LEFT: u32 = 200;

pub(super) struct Wins<'a> {
    prover: &'a mut Prover,
    choices: PointSet,
    /// The maps under which a move that is no choice may stand for one.
    symmetries: Vec<Symmetry>,
    /// A longer win would come after the game is drawn.
    plies_left: usize,
    /// Begins with the first proof, even if that starts with a move that is no choice.
    shortening: Option<Shortening>,
    /// The nodes of the last turn at shortening.
    turn: u64,
    /// The shortest proved win among the choices.
    pub proof: Option<Line>,
}

impl<'a> Wins<'a> {
    pub fn new(
        prover: &'a mut Prover,
        choices: PointSet,
        symmetries: Vec<Symmetry>,
        plies_left: usize,
    ) -> Self {
        Self { prover, choices, symmetries, plies_left, shortening: None, turn: 0, proof: None }
    }

    /// Whether a win, or an image of it, starts with one of the choices. If it also comes in time,
    /// it is kept.
    fn keep(&mut self, win: ProvedWin) -> bool {
        let is_chosen = |map: &&Symmetry| self.choices.contains(map.apply(win.line[0]));
        let Some(map) = self.symmetries.iter().find(is_chosen) else { return false };
        let moves = win.line.iter().map(|&point| map.apply(point)).collect();
        let plies = win.plies as usize;
        let line = Line { score: Score(win_in(plies)), moves, proved: true };
        self.proof = (plies <= self.plies_left).then_some(line);
        true
    }

    fn begin_shortening(&mut self, board: &Board, win: Option<ProvedWin>) {
        let Some(win) = win else { return };
        let mut shortening = Shortening::new(self.choices);
        if self.keep(win) {
            self.prover.offer_win(board, &mut shortening);
        }
        self.shortening = Some(shortening);
    }
}

impl Worker<'_> {
    /// Takes up the win that an earlier search proved, so that no lack of time can lose it.
    pub(super) fn recall(&mut self, wins: &mut Wins) {
        let win = self
            .budget
            .lend(NODES_TO_CONFIRM, |budget| wins.prover.recall(&mut self.board, budget));
        wins.begin_shortening(&self.board, win);
    }

    /// Gives the solver its share of the `nodes` that an iteration took to find `best`.
    pub(super) fn solvers_turn(
        &mut self,
        wins: &mut Wins,
        query: &Query,
        best: &RootMove,
        nodes: u64,
    ) {
        if wins.shortening.is_none() {
            let win = self.prove(wins.prover, query, best.score, nodes);
            wins.begin_shortening(&self.board, win);
        }
        self.shorten(wins, query, &best.to_line(), nodes);
    }

    /// Whether a win is proved, and there is still hope and time for a shorter one.
    pub(super) fn is_shortening(&self, wins: &Wins, query: &Query) -> bool {
        let clock = self.budget.clock();
        let has_time = match clock.left {
            Some(left) => self.budget.elapsed() < left / SHARE_OF_LEFT,
            None => clock.turn.is_some(),
        };
        (query.shortest || has_time) && wins.shortening.as_ref().is_some_and(Shortening::has_hope)
    }

    fn prove(
        &mut self,
        prover: &mut Prover,
        query: &Query,
        score: i32,
        nodes: u64,
    ) -> Option<ProvedWin> {
        // A VCF is nearly always ruled out in a few nodes, so a rare long one can have many.
        let for_fours =
            if self.iteration == 1 { (most_nodes(query) / 4).min(MAX_VCF_NODES) } else { 0 };
        let for_threats = match score {
            DECISIVE.. => (2 * nodes).max(NODES_TO_CONFIRM),
            _ => nodes * self.tunables.solver_percent as u64 / 100,
        };
        let turns = [(Kind::Vcf, for_fours), (Kind::Vct, for_threats)];
        turns.into_iter().filter(|&(_, share)| share > 0).find_map(|(kind, share)| {
            self.budget.lend(share, |budget| {
                prover.prove(kind, &mut self.board, &mut self.evaluator, budget)
            })
        })
    }

    fn shorten(&mut self, wins: &mut Wins, query: &Query, best: &Line, nodes: u64) {
        let is_better = wins.proof.as_ref().is_none_or(|proof| best.score > proof.score);
        let believed = best.score.win_in().filter(|_| is_better);
        let is_patient = self.is_shortening(wins, query);
        let Some(shortening) =
            wins.shortening.as_mut().filter(|_| is_patient || believed.is_some())
        else {
            return;
        };
        // Iterations can be very short in a won position, and there are only so many.
        let grown =
            if is_patient && query.depth.is_none() { wins.turn.saturating_mul(2) } else { 0 };
        wins.turn = (nodes / 2).max(grown).max(NODES_TO_CONFIRM / 2);
        let (root, table) = (self.board.hash(), self.table);
        let guide = |hash| match hash == root {
            true => believed.map(|_| best.moves[0]),
            false => table.get(hash).filter(|entry| entry.is_decided())?.best,
        };
        let tools = (&mut self.board, &mut self.evaluator, &mut self.budget);
        let believed = believed.map(|plies| plies as u16);
        if let Some(win) = wins.prover.shorten(shortening, tools, believed, &guide, wins.turn) {
            wins.keep(win);
        }
    }
}

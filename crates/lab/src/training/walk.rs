//! The moves of a self-play game, and the detours from it.
//!
//! A game holds only good moves, but most positions that a search evaluates come after worse ones.
//! Detours show the network such positions too.

use std::{cmp::Reverse, iter::zip, ops::RangeInclusive};

use pentad_core::{
    board::{Board, Threat},
    engine::{Engine, Query, Report},
    eval::{Evaluator, PRIOR_SCALE},
    game::{Outcome, Point, Position},
    search,
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::samples::{Move, Rival};

/// A detour starts with this many moves that are drawn by their priors, and goes on with searched
/// ones, which are learnt from.
const DRAWN_MOVES: RangeInclusive<usize> = 1..=8;
const SEARCHED_MOVES: usize = 2;
/// No more moves are drawn past this value, since a search would prune there.
const LOPSIDED: i32 = 400;
/// Above 1, since a search also tries the moves that the priors think little of.
const TEMPERATURE: f64 = 1.25;

const MAX_RIVALS: usize = 4;

/// A position that an engine plays on from.
pub struct Walk {
    engine: Engine,
    nodes: u64,
    position: Position,
    board: Board,
    evaluator: Evaluator,
}

impl Walk {
    pub fn new(engine: Engine, position: Position, nodes: u64) -> Self {
        let board = Board::from(&position);
        let evaluator = Evaluator::new(&engine.settings().network, &board);
        Self { engine, nodes, position, board, evaluator }
    }

    pub fn play(&mut self, point: Point) {
        self.position.play(point).expect("only free points are picked");
        self.board.play(point);
    }

    /// How the game ends once [`search`](Self::search) has no move, or is not asked again.
    pub fn outcome(&self) -> Outcome {
        if self.is_over() { Outcome::Win(self.board.to_move()) } else { Outcome::Draw }
    }

    /// The engine's move, unless the game is over.
    pub fn search(&mut self) -> Option<Move> {
        if self.is_over() {
            return None;
        }
        let is_block = self.must_block();
        let mut query = Query::nodes(self.nodes);
        query.analysis = !is_block;
        let report = self.engine.search(&self.position, &query).ok()?;
        let (point, score) = (report.best_move(), Some(report.score().value() as i16));
        Some(if is_block {
            Move::unscored(point)
        } else {
            Move { point, score, rivals: rivals_in(&report) }
        })
    }

    /// A short line that does not start with `best`, if it reaches anything to learn from. The
    /// position stays as it is.
    pub fn detour(&mut self, best: Point, rng: &mut impl Rng) -> Option<Vec<Move>> {
        let mut line = Vec::new();
        for _ in 0..rng.random_range(DRAWN_MOVES) {
            let Some(step) = self.draw(line.is_empty().then_some(best), rng) else { break };
            self.play(step.point);
            line.push(step);
            if !self.must_block() && self.evaluator.value(&self.board).abs() > LOPSIDED {
                break;
            }
        }
        for _ in 0..if line.is_empty() { 0 } else { SEARCHED_MOVES } {
            let Some(step) = self.search() else { break };
            self.play(step.point);
            line.push(step);
        }
        for _ in &line {
            self.position.undo();
            self.board.undo();
        }
        line.iter().any(|step| step.score.is_some()).then_some(line)
    }

    /// One of the moves that the search would choose from, likelier the higher its prior.
    fn draw(&mut self, excluded: Option<Point>, rng: &mut impl Rng) -> Option<Move> {
        if self.is_over() {
            return None;
        }
        let board = &self.board;
        let choice = if self.must_block() {
            board.blocks().into_iter().collect()
        } else {
            board.defences().map_or_else(|| board.candidates(), |defences| defences.points)
        };
        let is_allowed = |&point: &Point| Some(point) != excluded && board.is_legal(point);
        let points: Vec<_> = choice.iter().filter(is_allowed).collect();
        let mut logits = vec![0; points.len()];
        self.evaluator.priors(board, &points, &mut logits);
        let top = logits.iter().copied().max()?;
        let weight = |logit| (f64::from(logit - top) / f64::from(PRIOR_SCALE) / TEMPERATURE).exp();
        let weighted: Vec<_> = zip(points, logits.into_iter().map(weight)).collect();
        let &(point, _) = weighted.choose_weighted(rng, |&(_, weight)| weight).ok()?;
        Some(Move::unscored(point))
    }

    /// The search never evaluates a position with a plain win, so a line can end there.
    fn is_over(&self) -> bool {
        self.board.quick_win().is_some()
    }

    fn must_block(&self) -> bool {
        self.board.has(!self.board.to_move(), Threat::Five)
    }
}

/// The moves that took the most work to turn down.
fn rivals_in(report: &Report) -> Vec<Rival> {
    let mut rivals = search::rivals(report).to_vec();
    rivals.sort_by_key(|rival| Reverse(rival.nodes));
    let pack = |rival: &search::Rival| Rival {
        point: rival.point,
        lag: ((report.score().value() - rival.bound) / Rival::LAG_STEP).clamp(0, 255) as u8,
        effort: (256 * rival.nodes / report.nodes.max(1)).min(255) as u8,
    };
    rivals.iter().take(MAX_RIVALS).map(pack).collect()
}

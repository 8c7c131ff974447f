//! The network's outputs, for the positions and moves that it is taught.

use std::iter::zip;

use pentad_core::{
    board::{Board, Threat},
    eval::{Evaluator, Network, PRIOR_SCALE},
    game::{Point, Position},
    score::{Score, of_value},
    search::has_win_by_fours,
};

/// What the network makes of a position without a search.
pub struct Prediction {
    pub score: Score,
    /// The moves that a search would choose from. Their chances sum to one.
    pub policy: Vec<(Point, f32)>,
}

impl Prediction {
    /// `None` where the network has learnt nothing, since a search never asks it: on an empty board,
    /// with a four to block or a win by fours to play, and with no defence left.
    pub fn of(position: &Position, network: &Network) -> Option<Self> {
        let mut board = Board::from(position);
        let is_forced = must_block(&board) || board.quick_win().is_some();
        if position.moves().is_empty() || is_forced || has_win_by_fours(&mut board) {
            return None;
        }
        let mut evaluator = Evaluator::new(network, &board);
        let (points, logits) = priors(&board, &mut evaluator, None);
        let top = logits.iter().copied().max()?;
        let weights = logits.iter().map(|logit| ((logit - top) as f32 / PRIOR_SCALE as f32).exp());
        let mut policy: Vec<_> = zip(points, weights).collect();
        let total: f32 = policy.iter().map(|(_, weight)| weight).sum();
        policy.iter_mut().for_each(|(_, weight)| *weight /= total);
        Some(Self { score: of_value(evaluator.value(&board)), policy })
    }
}

/// The moves that the search would choose from, and their logits.
pub(super) fn priors(
    board: &Board,
    evaluator: &mut Evaluator,
    excluded: Option<Point>,
) -> (Vec<Point>, Vec<i32>) {
    let choice = if must_block(board) {
        board.blocks().into_iter().collect()
    } else {
        board.defences().map_or_else(|| board.candidates(), |defences| defences.points)
    };
    let is_allowed = |&point: &Point| Some(point) != excluded && board.is_legal(point);
    let points: Vec<_> = choice.iter().filter(is_allowed).collect();
    let mut logits = vec![0; points.len()];
    evaluator.priors(board, &points, &mut logits);
    (points, logits)
}

pub(super) fn must_block(board: &Board) -> bool {
    board.has(!board.to_move(), Threat::Five)
}

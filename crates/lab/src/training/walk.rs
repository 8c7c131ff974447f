//! The moves of a self-play game, and the detours from it.
//!
//! A game holds only good moves, but most positions that a search evaluates come after worse ones.
//! Detours show the network such positions too.

use std::{iter::zip, ops::RangeInclusive};

use pentad_core::{
    board::Board, eval::PRIOR_SCALE, game::Point, score::DECISIVE, search::appraise::Appraiser,
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    chances,
    policy::{must_block, priors},
    samples::SampleMove,
};

/// A detour starts with this many moves that are sampled from the policy, and goes on with searched
/// ones, which are learnt from.
const DRAWN_MOVES: RangeInclusive<usize> = 1..=8;
const SEARCHED_MOVES: usize = 3;
/// No more moves are drawn past this value, since a search would prune there.
const LOPSIDED: i32 = 400;
/// Above 1, since a search also tries moves with a low policy.
const TEMPERATURE: f32 = 1.25;

/// A board that self-play moves on.
pub struct Walk<'a>(pub Appraiser<'a>);

impl Walk<'_> {
    pub fn play(&mut self, point: Point) {
        self.0.tools().0.play(point);
    }

    /// The search's move, unless the game is over.
    pub fn search(&mut self) -> Option<SampleMove> {
        let board = self.0.board();
        if is_won(board) || board.free_count() == 0 {
            return None;
        }
        if must_block(board) {
            return Some(SampleMove::unscored(match board.blocks()[..] {
                [block] => block,
                _ => self.0.appraise().first()?.point,
            }));
        }
        let (points, priors) = self.priors(None);
        let weighed = self.0.appraise();
        let (best, choices) = (weighed.first()?, chances::likeliest(&points, &priors, &weighed));
        Some(SampleMove { point: best.point, score: Some(best.bound as i16), choices })
    }

    /// A short line that does not start with `best`, if it reaches anything to learn from. The
    /// position stays as it is.
    pub fn detour(&mut self, best: Point, rng: &mut impl Rng) -> Option<Vec<SampleMove>> {
        let mut line = Vec::new();
        for _ in 0..rng.random_range(DRAWN_MOVES) {
            let Some(step) = self.draw(line.is_empty().then_some(best), rng) else { break };
            self.play(step.point);
            line.push(step);
            let (board, evaluator) = self.0.tools();
            if !must_block(board) && evaluator.value(board).abs() > LOPSIDED {
                break;
            }
        }
        for _ in 0..if line.is_empty() { 0 } else { SEARCHED_MOVES } {
            let Some(step) = self.search() else { break };
            let is_decided = step.score.is_some_and(|score| i32::from(score).abs() >= DECISIVE);
            self.play(step.point);
            line.push(step);
            if is_decided {
                break;
            }
        }
        line.iter().for_each(|_| self.0.tools().0.undo());
        line.iter().any(|step| step.score.is_some()).then_some(line)
    }

    /// One of the moves that the search would choose from, sampled from the policy.
    fn draw(&mut self, excluded: Option<Point>, rng: &mut impl Rng) -> Option<SampleMove> {
        if is_won(self.0.board()) {
            return None;
        }
        let (points, logits) = self.priors(excluded);
        let top = logits.iter().copied().max()?;
        let weight = |logit| ((logit - top) as f32 / PRIOR_SCALE as f32 / TEMPERATURE).exp();
        let weighted: Vec<_> = zip(points, logits.into_iter().map(weight)).collect();
        let &(point, _) = weighted.choose_weighted(rng, |&(_, weight)| weight).ok()?;
        Some(SampleMove::unscored(point))
    }

    fn priors(&mut self, excluded: Option<Point>) -> (Vec<Point>, Vec<i32>) {
        let (board, evaluator) = self.0.tools();
        priors(board, evaluator, excluded)
    }
}

/// The search never evaluates a position with a plain win, so a line can end there.
pub fn is_won(board: &Board) -> bool {
    board.quick_win().is_some()
}

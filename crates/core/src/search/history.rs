//! The history heuristic, continuation history and countermoves: which moves have caused cutoffs
//! lately, anywhere and after each of the last two moves.

use std::iter::zip;

use super::{PLY, Tunables, amendments::Amendments, corrections::Corrections};
use crate::{
    board::{Board, Threat},
    game::Point,
};

/// The recent moves that a merit or a correction depends on.
pub(super) const LOOK_BACK: usize = 2;
/// Each recent move has a row of merits. Rows overlap so as to fit the cache, and seldom clash
/// since a search uses few points of each.
const ROW_STARTS: usize = 1 << 15;
const MAX_MERIT: i32 = 1 << 13;

/// A merit grows when its move is a node's best, and shrinks when it is tried beside one that is.
pub struct History {
    /// By colour, by whether the move attacks, and by point.
    anywhere: [[[i16; Point::COUNT]; 2]; 2],
    /// By how long ago the recent move was.
    after: [[i16; ROW_STARTS + Point::COUNT]; LOOK_BACK],
    /// The last refutation, by colour and by the opponent's move.
    replies: [[Option<Point>; Point::COUNT]; 2],
    pub(super) corrections: Corrections,
    pub(super) amendments: Amendments,
}

impl History {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            anywhere: [[[0; _]; 2]; 2],
            after: [[0; _]; _],
            replies: [[None; _]; 2],
            corrections: Corrections::NONE,
            amendments: Amendments::none(),
        })
    }

    /// Lets what earlier searches have learnt count for less.
    pub fn fade(&mut self, percent_kept: i32) {
        let kept = percent_kept * 256 / 100;
        let anywhere = self.anywhere.as_flattened_mut().as_flattened_mut();
        let (corrections, amendments) =
            (self.corrections.as_mut_slice(), self.amendments.as_mut_slice());
        for merits in [anywhere, self.after.as_flattened_mut(), corrections, amendments] {
            merits.iter_mut().for_each(|merit| *merit = (i32::from(*merit) * kept / 256) as i16);
        }
        self.replies = [[None; _]; 2];
    }

    /// For each of the board's moves, how much of its surprise its record takes away.
    #[inline]
    pub fn credit(&self, board: &Board, tunables: &Tunables) -> impl Fn(Point) -> i32 {
        let (us, starts) = (board.to_move() as usize, row_starts(board));
        let reply = board.recent_move(0).and_then(|last| self.replies[us][last.index()]);
        let weights = [tunables.history_reply, tunables.history_sequel];
        move |point| {
            let anywhere = self.anywhere[us][usize::from(attacks(board, point))][point.index()];
            let mut merit = i32::from(anywhere) * tunables.history_weight;
            for ((merits, start), weight) in zip(zip(&self.after, starts), weights) {
                merit += i32::from(merits[start + point.index()]) * weight;
            }
            merit / MAX_MERIT + i32::from(reply == Some(point)) * tunables.reply_weight
        }
    }

    pub fn record_best(&mut self, board: &Board, best: Point, failures: &[Point], depth: i32) {
        let (us, starts) = (board.to_move() as usize, row_starts(board));
        let size = (120 * depth.max(0) / PLY + 40).min(1500);
        for (point, bonus) in failures.iter().map(|&point| (point, -size)).chain([(best, size)]) {
            let anywhere = &mut self.anywhere[us][usize::from(attacks(board, point))];
            nudge(&mut anywhere[point.index()], bonus, MAX_MERIT);
            for (merits, start) in zip(&mut self.after, starts) {
                // Each pair of moves is met less often, so each meeting counts for more.
                nudge(&mut merits[start + point.index()], 3 * bonus, MAX_MERIT);
            }
        }
        if let Some(last) = board.recent_move(0) {
            self.replies[us][last.index()] = Some(best);
        }
    }
}

/// The indices of their points, the latest first. A pass has the one after the last point's.
#[inline]
pub(super) fn recent_moves(board: &Board) -> [usize; LOOK_BACK] {
    std::array::from_fn(|ago| board.recent_move(ago).map_or(Point::COUNT, Point::index))
}

#[inline]
fn row_starts(board: &Board) -> [usize; LOOK_BACK] {
    const SPREAD: usize = 1237;
    recent_moves(board).map(|recent| (2 * recent + board.to_move() as usize) * SPREAD % ROW_STARTS)
}

#[inline]
fn attacks(board: &Board, point: Point) -> bool {
    board.threat(point, board.to_move()) >= Threat::OpenThree
}

/// Adds less of `step` the nearer the record is to `limit`, and so never passes that.
#[inline]
pub(super) fn nudge(record: &mut i16, step: i32, limit: i32) {
    *record += (step - i32::from(*record) * step.abs() / limit) as i16;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rule, Size, parse_moves};

    fn board(moves: &str) -> Board {
        let moves = parse_moves(moves).unwrap();
        Board::from(&Position::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap())
    }

    #[test]
    fn a_cutoff_counts_most_after_the_same_moves_and_fades() {
        let (mut history, tunables) = (History::new(), Tunables::default());
        let [best, failure] = ["a1", "a2"].map(|point| point.parse().unwrap());
        let (same, other) = (board("h8h9"), board("j10k11"));
        (0..1000).for_each(|_| history.record_best(&same, best, &[failure], 100 * PLY));
        let credit = |history: &History, board, point| history.credit(board, &tunables)(point);
        let Tunables { history_weight, history_reply, history_sequel, reply_weight, .. } = tunables;
        let most = history_weight + history_reply + history_sequel;
        assert!((most - 2..=most).contains(&(credit(&history, &same, best) - reply_weight)));
        assert!((-most..=2 - most).contains(&credit(&history, &same, failure)));
        assert!((history_weight - 2..=history_weight).contains(&credit(&history, &other, best)));
        history.fade(50);
        assert!((most / 2 - 2..=most / 2).contains(&credit(&history, &same, best)));
    }
}

//! The quiescence search: a quick look for a victory by continuous fours (VCF).

use super::{MAX_PLY, Worker, win_in};
use crate::{
    board::{Board, VcfLimits},
    game::Point,
};

/// A look that takes longer than this nearly always fails.
const MAX_NODES: u64 = 2000;

impl Worker<'_> {
    /// The first four and the score of a win by fours. The opponent must have no five to make.
    #[inline]
    pub(super) fn win_by_fours(&mut self) -> Option<(Point, i32)> {
        let plies = self.finish.plies_left(&self.board).min(MAX_PLY) as i32;
        let limits = VcfLimits { nodes: self.budget.nodes_left().min(MAX_NODES), plies };
        let (vcf, nodes) = self.board.vcf(limits);
        self.budget.spend_many(nodes);
        vcf.map(|vcf| (vcf.first, win_in(self.board.ply() + vcf.plies as usize)))
    }
}

/// Whether a search finds a win for the side to move without asking the network. The opponent must
/// have no five to make.
pub fn has_win_by_fours(board: &mut Board) -> bool {
    let limits = VcfLimits { nodes: MAX_NODES, plies: board.free_count() as i32 };
    board.vcf(limits).0.is_some()
}

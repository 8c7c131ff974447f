//! Many short searches on one board, for self-play. An engine takes longer to set a search up than
//! one of these takes to run.

use super::{
    Finish, History, Query, Search, Table, Tunables, Worker,
    node::lengthened,
    root::{self, RootMove},
};
use crate::{
    board::Board,
    eval::{Evaluator, Kernel, Network},
    game::{Point, Position},
    limits::{Budget, Control},
    score::DECISIVE,
};

/// A move that a search weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weighed {
    pub point: Point,
    /// The most that it was last found to score.
    pub bound: i32,
    pub nodes: u64,
}

/// What the searches of one game share.
pub struct Notes {
    network: Network,
    table: Table,
    history: Box<History>,
    nodes: u64,
}

impl Notes {
    /// For searches that begin no iteration past `nodes`.
    pub fn new(network: &Network, nodes: u64) -> Self {
        let table = Table::new(nodes.clamp(128, 1 << 16) as usize * 1024);
        Self { network: network.clone(), table, history: History::new(), nodes }
    }

    /// Moves on an appraiser's board count towards the search's limit of plies, so a game needs a
    /// new appraiser now and then.
    pub fn appraiser(&mut self, position: &Position) -> Appraiser<'_> {
        self.table.begin_search();
        let search = Search {
            table: &self.table,
            network: &self.network,
            kernel: Kernel::fastest(),
            tunables: Tunables::default(),
            finish: Finish::default(),
        };
        let budget = Budget::new(None, None, &Control::new());
        let worker = search.worker(Board::from(position), budget, &mut self.history, None);
        Appraiser { worker, nodes: self.nodes }
    }
}

pub struct Appraiser<'a> {
    worker: Worker<'a>,
    nodes: u64,
}

impl Appraiser<'_> {
    pub fn board(&self) -> &Board {
        &self.worker.board
    }

    pub fn tools(&mut self) -> (&mut Board, &mut Evaluator) {
        (&mut self.worker.board, &mut self.worker.evaluator)
    }

    /// The moves that were searched. The first is the best, and its bound is the position's score.
    /// The board must have a free point, and no five for the side to move.
    pub fn appraise(&mut self) -> Vec<Weighed> {
        let (worker, query) = (&mut self.worker, Query::default());
        let enough = worker.budget.nodes().saturating_add(self.nodes);
        let mut moves = worker.root_moves(root::choices(&worker.board, &query, worker.finish));
        for iteration in 1..=worker.board.free_count().min(super::MAX_ITERATION as usize) {
            worker.iteration = iteration;
            worker.iterate(&mut moves, &query);
            if worker.budget.nodes() >= enough || moves[0].score.abs() >= DECISIVE {
                break;
            }
        }
        let ply = worker.board.ply() as i32;
        let from_here =
            |weighed: Weighed| Weighed { bound: lengthened(weighed.bound, -ply), ..weighed };
        moves.iter().filter_map(RootMove::weighed).map(from_here).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Rule, Size, parse_moves},
        search::{loss_in, win_in},
    };

    #[test]
    fn a_win_or_loss_counts_its_plies_from_the_position_appraised() {
        let empty = Position::from_moves(Rule::Freestyle, Size::default(), &[]).unwrap();
        for (moves, score) in [("h8a1i8a15j8o1", win_in(3)), ("h8a1i8a15j8o1k8", loss_in(2))] {
            let mut notes = Notes::new(&Network::default(), 100);
            let mut appraiser = notes.appraiser(&empty);
            parse_moves(moves).unwrap().iter().for_each(|&point| appraiser.tools().0.play(point));
            assert_eq!(appraiser.appraise()[0].bound, score, "{moves}");
        }
    }
}

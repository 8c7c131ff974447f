//! The solver for a caller that has a checker of its own, and asks about many positions of one tree.

use std::time::Duration;

use super::{Kind, Prover, fours::CountedFours, hunt::Hunt, node::ProofStatus, plan::PlanId};
use crate::{
    board::Board,
    eval::{Evaluator, Network},
    game::{Move, Point, Position},
    limits::{Budget, Control},
};

/// A win that has not been replayed. It is valid until [`WinFinder::forget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FoundWin(PlanId);

impl FoundWin {
    /// The first move.
    pub fn attack(self) -> Point {
        self.0.attack
    }
}

/// Finds wins for the side to move, and remembers its work from one position to the next.
pub struct WinFinder {
    prover: Prover,
    board: Board,
    evaluator: Option<Evaluator>,
    budget: Budget,
    line: Vec<Move>,
}

impl WinFinder {
    /// Without a network, moves are tried in the order of the shapes that they make.
    pub fn new(root: &Position, network: Option<&Network>, bytes: usize) -> Self {
        let board = Board::from(root);
        let evaluator = network.map(|network| Evaluator::new(network, &board));
        let budget = Budget::new(None, None, &Control::new());
        Self { prover: Prover::new(bytes), board, evaluator, budget, line: Vec::new() }
    }

    /// Makes every search fail once `time` has passed or `control` is stopped.
    pub fn limit(&mut self, time: Option<Duration>, control: &Control) {
        self.budget = Budget::new(time, None, control);
    }

    /// Goes to the position after these moves from the root, which must be on free points.
    pub fn go_to(&mut self, line: &[Move]) {
        let shared = self.line.iter().zip(line).take_while(|(old, new)| old == new).count();
        self.line.drain(shared..).for_each(|_| self.board.undo());
        for &turn in &line[shared..] {
            match turn {
                Move::Play(point) => self.board.play(point),
                Move::Pass => self.board.pass(),
            }
            self.line.push(turn);
        }
    }

    /// Whether it must [`forget`](Self::forget) before it can find more.
    pub fn is_full(&self) -> bool {
        self.prover.memory.plans.is_full()
    }

    /// Starts afresh.
    pub fn forget(&mut self) {
        self.prover.clear();
    }

    /// A win by fours. With enough `nodes` it misses none.
    pub fn fours(&mut self, nodes: u64) -> Option<FoundWin> {
        self.hunt(nodes, |hunt| hunt.find_fours(CountedFours::Aimless).ok()).map(FoundWin)
    }

    /// The win with the fewest fours.
    pub fn fewest_fours(&mut self, nodes: u64) -> Option<FoundWin> {
        self.hunt(nodes, |hunt| hunt.find_fours(CountedFours::Every).ok()).map(FoundWin)
    }

    /// A win by fours and threats. What won after `twin`, another move in place of the last, is
    /// tried first.
    pub fn threats(&mut self, nodes: u64, twin: Option<Move>) -> Option<FoundWin> {
        self.search(0, nodes, twin)
    }

    /// A *sketch*: an unproved win that answers only the likeliest `replies` to each quiet move.
    /// After this call, any win that is found may be a sketch.
    pub fn sketch(&mut self, nodes: u64, replies: usize) -> Option<FoundWin> {
        self.prover.memory.quiet_replies = Some(replies);
        self.search(1, nodes, None)
    }

    fn search(&mut self, order: u16, nodes: u64, twin: Option<Move>) -> Option<FoundWin> {
        let detour = twin.and_then(|twin| self.difference_to(twin));
        let status = self.hunt(nodes, |hunt| {
            hunt.order = order;
            hunt.detours.extend(detour);
            hunt.search()
        });
        if let ProofStatus::Won(plan) = status { Some(FoundWin(plan)) } else { None }
    }

    fn difference_to(&mut self, twin: Move) -> Option<u64> {
        let (here, mut line) = (self.board.hash(), self.line.clone());
        let last = std::mem::replace(line.last_mut()?, twin);
        self.go_to(&line);
        let there = self.board.hash();
        *line.last_mut()? = last;
        self.go_to(&line);
        Some(here ^ there)
    }

    /// The legal moves, likeliest first, each with its doubt: -8 × log2 of its policy.
    pub fn likeliest(&mut self) -> Vec<(u8, Point)> {
        let mut moves = self.hunt(0, |hunt| hunt.rank(hunt.board.free_points())).to_vec();
        moves.sort_unstable();
        moves
    }

    /// The replies that have an answer of their own.
    pub fn replies(&self, found: FoundWin) -> impl Iterator<Item = (Point, FoundWin)> {
        self.prover
            .memory
            .plans
            .replies(found.0)
            .iter()
            .map(|&(reply, plan)| (reply, FoundWin(plan)))
    }

    /// The answer to all other replies.
    pub fn otherwise(&self, found: FoundWin) -> Option<FoundWin> {
        self.prover.memory.plans.otherwise(found.0).map(FoundWin)
    }

    /// Whether every attack is a four.
    pub fn is_fours(&self, found: FoundWin) -> bool {
        self.prover.memory.plans.is_fours(found.0)
    }

    fn hunt<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Hunt) -> T) -> T {
        let Self { prover, board, evaluator, budget, .. } = self;
        budget.lend(nodes, |budget| {
            work(&mut prover.hunt(Kind::Vct, board, evaluator.as_mut(), budget))
        })
    }
}

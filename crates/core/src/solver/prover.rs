//! The solver as the engine uses it: on a board, within a budget, and resumable.

use smallvec::SmallVec;

use super::{
    Kind,
    fours::{CountedFours, Miss},
    hunt::{Hunt, Memory},
    node::ProofStatus,
    plan::PlanId,
    shorten::Shortening,
    within::Guide,
};
use crate::{
    board::{Board, Threat},
    eval::Evaluator,
    game::Point,
    limits::Budget,
};

/// A win that has been replayed against every reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvedWin {
    /// The attack against the longest defence, from the first move to the five.
    pub line: Vec<Point>,
    /// No defence lasts longer. It counts the five, and never exceeds the free points.
    pub plies: u32,
}

/// Proves wins for the side to move, and remembers its work.
pub struct Prover {
    pub(super) memory: Memory,
    /// The hash after each reply to the last win's first move, and the plan from there.
    sequels: Vec<(u64, PlanId)>,
    /// The last position found to have no VCT.
    disproved: Option<u64>,
}

impl Prover {
    /// A prover that takes memory as it needs it, up to `table_bytes`.
    pub fn new(table_bytes: usize) -> Self {
        Self { memory: Memory::new(table_bytes), sequels: Vec::new(), disproved: None }
    }

    pub fn clear(&mut self) {
        self.memory.clear();
        self.sequels.clear();
        self.disproved = None;
    }

    /// Looks for a win of this kind, going on from where the last call stopped.
    pub fn prove(
        &mut self,
        kind: Kind,
        board: &mut Board,
        evaluator: &mut Evaluator,
        budget: &mut Budget,
    ) -> Option<ProvedWin> {
        let hash = board.hash();
        if self.disproved == Some(hash) {
            return None;
        }
        match self.hunt(kind, board, Some(evaluator), budget).solve(kind) {
            Ok(plan) => return Some(self.settle_on(plan, board, budget)),
            Err(Miss::Impossible) => self.disproved = (kind == Kind::Vct).then_some(hash),
            Err(Miss::CutShort) => self.make_room(),
        }
        None
    }

    /// The rest of the last win, if the game has followed it. This needs no budget.
    pub fn recall(&mut self, board: &mut Board, budget: &mut Budget) -> Option<ProvedWin> {
        let sequel = self.sequel(board)?;
        let plan = self.hunt(Kind::Vcf, board, None, budget).go_on_with(sequel);
        Some(self.settle_on(plan, board, budget))
    }

    /// Whether the last win goes on from here.
    pub fn knows_a_win(&self, board: &Board) -> bool {
        self.sequel(board).is_some()
    }

    /// Makes the win that was last found here the one to beat.
    pub fn offer_win(&self, board: &Board, shortening: &mut Shortening) {
        if let Some(plan) = self.sequel(board) {
            shortening.adopt(plan, self.memory.plans.plies(plan));
        }
    }

    /// Takes a turn at [shortening](Hunt::shorten), and returns the shorter win if it finds one.
    pub fn shorten(
        &mut self,
        state: &mut Shortening,
        (board, evaluator, budget): (&mut Board, &mut Evaluator, &mut Budget),
        believed: Option<u16>,
        guide: Guide,
        nodes: u64,
    ) -> Option<ProvedWin> {
        if board.has(board.to_move(), Threat::Five) {
            return None;
        }
        let before = state.best;
        self.hunt(Kind::Vct, board, Some(evaluator), budget).shorten(state, believed, guide, nodes);
        let plan = state.best.filter(|&plan| Some(plan) != before)?;
        Some(self.settle_on(plan, board, budget))
    }

    fn sequel(&self, board: &Board) -> Option<PlanId> {
        self.sequels.iter().find(|&&(key, _)| key == board.hash()).map(|&(_, plan)| plan)
    }

    /// Describes a plan that has been replayed, and keeps it for the next move.
    fn settle_on(&mut self, plan: PlanId, board: &mut Board, budget: &mut Budget) -> ProvedWin {
        let mut hunt = self.hunt(Kind::Vcf, board, None, budget);
        let (win, sequels) = (hunt.describe(plan), hunt.sequels(plan));
        self.sequels = sequels;
        self.sequels.push((board.hash(), plan));
        win
    }

    /// Starts afresh if the plans have filled their share of the memory.
    pub(super) fn make_room(&mut self) {
        if self.memory.plans.is_full() {
            self.clear();
        }
    }

    pub(super) fn hunt<'a>(
        &'a mut self,
        kind: Kind,
        board: &'a mut Board,
        evaluator: Option<&'a mut Evaluator>,
        budget: &'a mut Budget,
    ) -> Hunt<'a> {
        let (memory, order) = (&mut self.memory, u16::from(kind == Kind::Deep));
        Hunt { board, evaluator, budget, memory, order, detours: SmallVec::new() }
    }
}

impl Hunt<'_> {
    /// Finds a plan of this kind, and replays it.
    pub fn solve(&mut self, kind: Kind) -> Result<PlanId, Miss> {
        let plan = match kind {
            Kind::Vcf => self.find_fours(CountedFours::Aimless),
            Kind::ShortestVcf => self.find_fours(CountedFours::Every),
            Kind::Vct => self.find_threats(),
            Kind::Deep => self.find_deep(),
        }?;
        self.confirm(plan)
    }

    /// Allows ever quieter moves, until the board has no room for a win of a higher order.
    fn find_deep(&mut self) -> Result<PlanId, Miss> {
        loop {
            match self.find_threats() {
                Err(Miss::Impossible) if usize::from(self.order) < self.board.free_count() => {
                    self.order += 1;
                }
                result => return result,
            }
        }
    }

    /// A VCF is the plainer win, so it gets a head start.
    fn find_threats(&mut self) -> Result<PlanId, Miss> {
        const HEAD_START: u64 = 5_000;
        if !self.has_searched() {
            let fours = self.lend(HEAD_START, |hunt| hunt.find_fours(CountedFours::Aimless));
            if fours.is_ok() {
                return fours;
            }
        }
        match self.search() {
            ProofStatus::Won(plan) => Ok(plan),
            ProofStatus::Failed => Err(Miss::Impossible),
            ProofStatus::Open(_) => Err(Miss::CutShort),
        }
    }

    /// Keeps to the rest of an earlier win, which was replayed with it, unless the defender has
    /// allowed a quicker one.
    fn go_on_with(&mut self, sequel: PlanId) -> PlanId {
        let fours = self.try_fours(0).ok();
        let plies = |plan| self.memory.plans.plies(plan);
        let quicker = fours.filter(|&plan| plies(plan) <= plies(sequel));
        quicker.filter(|&plan| self.holds(plan)).unwrap_or(sequel)
    }

    fn confirm(&mut self, plan: PlanId) -> Result<PlanId, Miss> {
        if self.holds(plan) {
            return Ok(plan);
        }
        // Only a clash of hashes can make a finished search wrong.
        debug_assert!(self.budget.is_exhausted(), "a plan failed its replay");
        Err(Miss::CutShort)
    }

    pub fn describe(&mut self, plan: PlanId) -> ProvedWin {
        let mut line = Vec::new();
        self.add_main_line(plan, &mut line);
        ProvedWin { plies: self.plies_of(plan, &line), line }
    }

    pub fn plies_of(&self, plan: PlanId, main_line: &[Point]) -> u32 {
        let room = (self.board.free_count() as u32).saturating_sub(1) | 1;
        room.min(if main_line.len() == 1 { 1 } else { self.memory.plans.plies(plan).into() })
    }

    fn sequels(&mut self, plan: PlanId) -> Vec<(u64, PlanId)> {
        self.after(plan.attack, |Hunt { board, memory, .. }| {
            let is_four = board.has(!board.to_move(), Threat::Five);
            let legal = board.free_points().iter().filter(|&reply| board.is_legal(reply));
            let replies: Vec<_> = if is_four { board.blocks().to_vec() } else { legal.collect() };
            let sequel = |reply| Some((board.hash_after(reply), memory.plans.answer(plan, reply)?));
            replies.into_iter().filter_map(sequel).collect()
        })
    }
}

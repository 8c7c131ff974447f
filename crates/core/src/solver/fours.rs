//! Wins by fours alone (VCF), and the replies that could disturb one.

use smallvec::SmallVec;

use super::{hunt::Hunt, plan::PlanId};
use crate::{
    board::{Board, PointList, PointSet, Shape, Threat, bearing, scramble},
    game::Point,
};

/// Why no VCF was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// There is none.
    Impossible,
    /// The allowance or the budget ran out.
    CutShort,
}

/// Which fours count against the allowance, which is the depth limit of a VCF search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CountedFours {
    /// Those that neither build on the last one nor prepare another. Few wins need many of them,
    /// and their orders are what makes a full search slow.
    Aimless,
    /// All of them, which bounds the length of the win.
    Every,
}

/// An allowance that never runs out.
pub const UNLIMITED: u8 = u8::MAX;

impl Hunt<'_> {
    /// Looks for a VCF by iterative deepening of the allowance.
    pub fn find_fours(&mut self, counted: CountedFours) -> Result<PlanId, Miss> {
        self.deepen_fours(counted, |hunt, allowance| hunt.fours(counted, allowance, None))
    }

    pub fn deepen_fours(
        &mut self,
        counted: CountedFours,
        look: impl Fn(&mut Self, u8) -> Result<PlanId, Miss>,
    ) -> Result<PlanId, Miss> {
        let mut effort = 0;
        loop {
            let allowance = if counted == CountedFours::Every { effort } else { allowance(effort) };
            match look(self, allowance) {
                Err(Miss::CutShort) if !self.must_stop() => effort = effort.saturating_add(1),
                result => return result,
            }
        }
    }

    /// Looks for a VCF. At `effort` 0 it tries only a few moves. With enough, it misses none.
    pub fn try_fours(&mut self, effort: u8) -> Result<PlanId, Miss> {
        self.fours(CountedFours::Aimless, allowance(effort), None)
    }

    /// Looks for a VCF of at most `count` fours, at least one, that starts with one of `firsts`.
    pub fn fours_among(&mut self, firsts: PointSet, count: u8) -> Result<PlanId, Miss> {
        let is_forced = self.board.has(!self.board.to_move(), Threat::Five);
        let mut miss = Miss::Impossible;
        for four in legal_fours(self.board, is_forced).into_iter().filter(|&at| firsts.contains(at))
        {
            match self.after(four, |hunt| hunt.meet_blocks(four, CountedFours::Every, count - 1)) {
                Ok(plan) => return Ok(plan),
                Err(_) if self.must_stop() => return Err(Miss::CutShort),
                Err(reason) => miss = miss.max(reason),
            }
        }
        Err(miss)
    }

    pub fn fours(
        &mut self,
        counted: CountedFours,
        allowance: u8,
        last: Option<Point>,
    ) -> Result<PlanId, Miss> {
        let attacker = self.board.to_move();
        if !self.board.has(attacker, Threat::Four) {
            return Err(Miss::Impossible);
        }
        if let Some(five) = self.board.five_point(attacker) {
            return Ok(PlanId::five(five));
        }
        let is_forced = self.board.has(!attacker, Threat::Five);
        let mut fours = legal_fours(self.board, is_forced);
        let is_open = |&&four: &&Point| self.board.threat(four, attacker) == Threat::OpenFour;
        if let Some(&four) = fours.iter().find(is_open) {
            // It would not be the shortest win if a search without allowance could return it.
            let is_paid = counted == CountedFours::Aimless || allowance > 0;
            return if is_paid { Ok(PlanId::unstoppable(four)) } else { Err(Miss::CutShort) };
        }
        let board = &*self.board;
        let is_free =
            |four| counted == CountedFours::Aimless && (is_forced || has_aim(board, four, last));
        let count = fours.len();
        if allowance == 0 {
            fours.retain(|&mut four| is_free(four));
        }
        let miss = if fours.len() < count { Miss::CutShort } else { Miss::Impossible };
        if fours.is_empty() {
            return Err(miss);
        }
        let mut fours: SmallVec<[_; 16]> =
            fours.iter().map(|&four| (four, is_free(four))).collect();
        fours.sort_by_key(|&(four, is_free)| {
            std::cmp::Reverse((is_free, board.threat(four, attacker)))
        });
        self.first_that_wins(&fours, counted, allowance, miss)
    }

    fn first_that_wins(
        &mut self,
        fours: &[(Point, bool)],
        counted: CountedFours,
        allowance: u8,
        mut miss: Miss,
    ) -> Result<PlanId, Miss> {
        let key = self.board.hash() ^ scramble(counted as u64);
        match self.memory.failures.get(key) {
            Some(UNLIMITED) => return Err(Miss::Impossible),
            Some(failed) if failed >= allowance => return Err(Miss::CutShort),
            _ => {}
        }
        for &(four, is_free) in fours {
            let left = allowance - u8::from(!is_free && allowance != UNLIMITED);
            match self.after(four, |hunt| hunt.meet_blocks(four, counted, left)) {
                Ok(plan) => return Ok(plan),
                Err(_) if self.must_stop() => return Err(Miss::CutShort),
                Err(reason) => miss = miss.max(reason),
            }
        }
        self.memory.failures.put(key, if miss == Miss::Impossible { UNLIMITED } else { allowance });
        Err(miss)
    }

    pub fn meet_blocks(
        &mut self,
        four: Point,
        counted: CountedFours,
        allowance: u8,
    ) -> Result<PlanId, Miss> {
        if !self.has_room() {
            return Err(Miss::Impossible);
        }
        let mut replies = SmallVec::<[_; 2]>::new();
        for block in self.board.blocks() {
            replies.push((
                block,
                self.after(block, |hunt| hunt.fours(counted, allowance, Some(four)))?,
            ));
        }
        Ok(self.memory.plans.join(four, &mut replies, None))
    }

    /// Adds the relevance zone of `vcf`: the points where one more defending stone could spoil it.
    pub fn add_zone(&mut self, vcf: PlanId, zone: &mut PointSet) {
        let attacker = self.board.to_move();
        if self.board.free_count() < 4 {
            *zone = *zone | self.board.free_points();
        }
        // A stone that makes a four, at once or with the blocks to come, takes the initiative.
        zone.extend(self.board.points_with(!attacker, Threat::Foul));
        self.board.add_four_disturbers(vcf.attack, zone);
        if self.board.threat(vcf.attack, attacker) >= Threat::OpenFour {
            return;
        }
        self.after(vcf.attack, |hunt| {
            let blocks = hunt.board.blocks();
            if let (true, Some(five)) = (blocks.is_empty(), hunt.board.five_point(attacker)) {
                hunt.board.add_foul_disturbers(five, !attacker, zone);
            }
            for block in blocks {
                zone.insert(block);
                if let Some(sequel) = hunt.memory.plans.answer(vcf, block) {
                    hunt.after(block, |hunt| hunt.add_zone(sequel, zone));
                }
            }
        });
    }
}

fn allowance(effort: u8) -> u8 {
    [0, 1, 2, 4, 8].get(usize::from(effort)).copied().unwrap_or(UNLIMITED)
}

fn legal_fours(board: &Board, is_forced: bool) -> PointList {
    let attacker = board.to_move();
    if is_forced {
        let is_four = |&block: &Point| board.threat(block, attacker) >= Threat::Four;
        return board.blocks().into_iter().filter(is_four).collect();
    }
    let mut fours = board.points_with(attacker, Threat::Four);
    if board.restricts(attacker) {
        fours.retain(|&mut four| !board.is_forbidden(four, attacker));
    }
    fours
}

/// Whether a four may win, or builds on the `last` one and prepares another.
fn has_aim(board: &Board, four: Point, last: Option<Point>) -> bool {
    let attacker = board.to_move();
    let builds_on = |last| {
        bearing(four, last).is_some_and(|(direction, steps)| {
            steps.abs() <= 4 && board.shapes(four, attacker)[direction] >= Shape::OpenTwo
        })
    };
    let may_trap = || {
        let is_suspect = |block| board.threat(block, !attacker) >= Threat::DoubleThree;
        board.restricts(!attacker)
            && board.has(!attacker, Threat::DoubleThree)
            && board.blocks_of_four(four, attacker).any(is_suspect)
    };
    match board.threat(four, attacker) {
        Threat::FourThree => true,
        Threat::FourPlus if last.is_none_or(builds_on) => true,
        _ => may_trap(),
    }
}

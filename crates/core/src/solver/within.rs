//! Wins within a number of plies, depth first.
//!
//! This is limited discrepancy search. An allowance says how far the attacker may stray from the
//! likeliest moves, so that a long win can be looked for before every short one is ruled out.

use smallvec::SmallVec;

use super::{
    expand::Ranked,
    fours::{CountedFours, Miss, UNLIMITED},
    hunt::Hunt,
    node::{DfpnNode, ProofStatus},
    plan::PlanId,
};
use crate::{
    board::{PointSet, scramble},
    game::Point,
};

/// For a position's hash, the move that a search found best there, if it found the game decided.
pub type Guide<'a> = &'a dyn Fn(u64) -> Option<Point>;

/// A four that cannot be blocked, a reply, and the five.
const PLIES_OF_A_FOUR: u16 = 3;
/// The fours that are tried at every node, however small the allowance.
const PLAIN_FOURS: u8 = 2;
/// Sets this search's entries apart from the others' in the tables that they share.
const SALT: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub struct LengthGoal<'a> {
    /// The most plies from the attacker's next move to the five.
    pub plies: u16,
    /// How many halvings of policy, relative to the likeliest attacks, the line may still spend.
    pub allowance: u8,
    pub guide: Guide<'a>,
}

impl Hunt<'_> {
    /// Looks for a win that starts with one of `firsts`. The attacker has no five to make.
    ///
    /// `known` is a win from here that may be too long. Those of its lines that are not are kept.
    pub fn win_within(
        &mut self,
        goal: LengthGoal,
        known: Option<PlanId>,
        firsts: Option<PointSet>,
    ) -> Result<PlanId, Miss> {
        let hint = (goal.guide)(self.board.hash());
        let mut miss = Miss::Impossible;
        for (cost, attack) in self.costed_attacks([hint, known.map(|plan| plan.attack)], firsts) {
            if cost > goal.allowance {
                return Err(Miss::CutShort);
            }
            let allowance = goal.allowance - if goal.allowance == UNLIMITED { 0 } else { cost };
            let rest = LengthGoal { plies: goal.plies - 2, allowance, ..goal };
            let known = known.filter(|plan| plan.attack == attack);
            let may_be_quiet = hint == Some(attack);
            match self.after(attack, |hunt| hunt.meet_within(attack, rest, known, may_be_quiet)) {
                Ok(plan) => return Ok(plan),
                Err(_) if self.must_stop() => return Err(Miss::CutShort),
                Err(reason) => miss = miss.max(reason),
            }
        }
        Err(miss)
    }

    /// The attacks with their costs, cheapest first. The `favourites` are free.
    fn costed_attacks(&mut self, favourites: [Option<Point>; 2], only: Option<PointSet>) -> Ranked {
        let is_forced = self.board.five_point(!self.board.to_move()).is_some();
        let mut attacks = Ranked::new();
        if is_forced {
            attacks.extend(self.board.blocks().into_iter().map(|block| (0, block)));
        } else {
            let mut others = self.attacks();
            others.sort_unstable();
            let least = others.first().map_or(0, |&(doubt, _)| doubt);
            let favourites = favourites.into_iter().flatten().filter(|&at| self.board.is_legal(at));
            let others = others.iter().map(|&(doubt, point)| ((doubt - least).div_ceil(8), point));
            attacks.extend(favourites.map(|point| (0, point)).chain(others));
        }
        let mut left = only.unwrap_or(self.board.free_points());
        attacks.retain(|&mut (_, point)| {
            let is_wanted = left.contains(point);
            left.remove(point);
            is_wanted
        });
        attacks
    }

    /// Like `win_within` below the root, where the tables can answer.
    fn go_on_within(&mut self, goal: LengthGoal, known: Option<PlanId>) -> Result<PlanId, Miss> {
        if let Some(five) = self.board.five_point(self.board.to_move()) {
            return Ok(PlanId::five(five));
        }
        let [win_key, failure_key] =
            [0, goal.plies].map(|plies| self.board.hash() ^ scramble(SALT + u64::from(plies)));
        let remembered = self.memory.nodes.get(win_key).and_then(|(node, _)| match node.status {
            ProofStatus::Won(plan) => Some(plan),
            _ => None,
        });
        let known =
            known.into_iter().chain(remembered).min_by_key(|&it| self.memory.plans.plies(it));
        if let Some(plan) = known.filter(|&plan| self.memory.plans.plies(plan) <= goal.plies) {
            return Ok(plan);
        }
        match self.memory.failures.get(failure_key) {
            Some(UNLIMITED) => return Err(Miss::Impossible),
            Some(failed) if failed >= goal.allowance => return Err(Miss::CutShort),
            _ => {}
        }
        let found = match self.fours_within(goal.plies, PLAIN_FOURS) {
            Err(_) if goal.plies > PLIES_OF_A_FOUR && !self.must_stop() => {
                self.win_within(goal, known, None)
            }
            found => found,
        };
        match found {
            Ok(plan) => self.memory.nodes.put(win_key, &DfpnNode::bare(ProofStatus::Won(plan))),
            Err(_) if self.must_stop() => return Err(Miss::CutShort),
            Err(Miss::Impossible) => self.memory.failures.put(failure_key, UNLIMITED),
            Err(Miss::CutShort) => self.memory.failures.put(failure_key, goal.allowance),
        }
        found
    }

    /// Meets every reply to `attack`, which has been played.
    fn meet_within(
        &mut self,
        attack: Point,
        goal: LengthGoal,
        known: Option<PlanId>,
        may_be_quiet: bool,
    ) -> Result<PlanId, Miss> {
        let defender = self.board.to_move();
        if !self.has_room() || self.board.five_point(defender).is_some() {
            return Err(Miss::Impossible);
        }
        let (otherwise, mut replies) = if self.board.five_point(!defender).is_some() {
            (None, self.board.blocks().into_iter().map(|block| (0, block)).collect())
        } else {
            let known = known.and_then(|plan| self.memory.plans.otherwise(plan));
            let (threat, zone) = self.threat_within(goal, known, may_be_quiet)?;
            (Some(threat), self.rank(zone))
        };
        // The reply that is likeliest to hold out comes first.
        let hint = (goal.guide)(self.board.hash());
        replies.sort_unstable_by_key(|&(doubt, reply)| (Some(reply) != hint, doubt, reply));
        let mut answers = SmallVec::<[_; 24]>::new();
        for (_, reply) in replies {
            let known = known.and_then(|plan| self.memory.plans.answer(plan, reply));
            answers.push((reply, self.after(reply, |hunt| hunt.go_on_within(goal, known))?));
        }
        Ok(self.memory.plans.join(attack, &mut answers, otherwise))
    }

    /// The win that would follow a pass, and the replies that could disturb it.
    fn threat_within(
        &mut self,
        goal: LengthGoal,
        known: Option<PlanId>,
        may_be_quiet: bool,
    ) -> Result<(PlanId, PointSet), Miss> {
        if self.board.quick_win().is_some() {
            return Err(Miss::Impossible);
        }
        let mut zone = PointSet::default();
        let by_fours = self.after_pass(|hunt| {
            let vcf = hunt.fours_within(goal.plies, PLAIN_FOURS.saturating_add(goal.allowance));
            let vcf = vcf.or_else(|miss| hunt.likely_fours(goal.plies, known).ok_or(miss))?;
            hunt.add_zone(vcf, &mut zone);
            Ok(vcf)
        });
        let threat = match by_fours {
            Err(_) if may_be_quiet => self.after_pass(|hunt| hunt.go_on_within(goal, known))?,
            _ => return Ok((by_fours?, zone)),
        };
        // A quiet move has no zone, so each reply is put to the test.
        let free = self.board.free_points();
        Ok((threat, free.iter().filter(|&reply| !self.meets(reply, Some(threat))).collect()))
    }

    /// A VCF that is long but easy to find, or is `known` already.
    fn likely_fours(&mut self, plies: u16, known: Option<PlanId>) -> Option<PlanId> {
        let candidates = known.into_iter().chain(self.try_fours(0).ok());
        let plans = &self.memory.plans;
        let shortest =
            candidates.filter(|&it| plans.is_fours(it)).min_by_key(|&it| plans.plies(it));
        shortest.filter(|&plan| plans.plies(plan) <= plies).filter(|&plan| self.holds(plan))
    }

    /// A VCF of at most `most` fours. It is `Impossible` if none fits in the plies.
    fn fours_within(&mut self, plies: u16, most: u8) -> Result<PlanId, Miss> {
        let fitting = u8::try_from(plies / 2).unwrap_or(UNLIMITED).min(UNLIMITED - 1);
        match self.fours(CountedFours::Every, fitting.min(most), None) {
            Err(_) if fitting <= most && !self.must_stop() => Err(Miss::Impossible),
            found => found,
        }
    }
}

//! Making a proved win shorter, in slices of time that the main search gives it.

use std::collections::BTreeMap;

use super::{
    fours::{Miss, UNLIMITED},
    hunt::Hunt,
    plan::PlanId,
    within::{Guide, LengthGoal},
};
use crate::board::PointSet;

/// A win by threats takes a three, an open four and a five.
const LEAST_PLIES_BY_THREATS: u16 = 5;
/// A VCF search gets this many times the nodes, since its nodes are cheap and it is finite.
const FOURS_FACTOR: u64 = 4;

/// The state of the search for a shorter win. All lengths are in plies, and odd.
pub struct Shortening {
    /// The moves that a win may start with.
    firsts: PointSet,
    /// The shortest win so far. It has been replayed.
    pub(super) best: Option<PlanId>,
    /// No win by fours is shorter than this.
    least_by_fours: u16,
    /// No win by threats is shorter than this.
    least_by_threats: u16,
    /// For each length, the allowance to try next.
    allowances: BTreeMap<u16, u8>,
    /// The length of `best`.
    plies: Option<u16>,
}

/// A way to choose the length to try for. None is enough alone: the shortest are the cheapest to
/// rule out, but a long win is improved soonest from above.
#[derive(Clone, Copy)]
enum Aim {
    FewestFours,
    FewerFours,
    Believed,
    Shortest,
    Shorter,
}

impl Shortening {
    /// For a position in which the side to move has no five to make.
    pub fn new(firsts: PointSet) -> Self {
        Self {
            firsts,
            best: None,
            least_by_fours: 3,
            least_by_threats: LEAST_PLIES_BY_THREATS,
            allowances: BTreeMap::new(),
            plies: None,
        }
    }

    /// Whether a shorter win than the best may still be found.
    pub fn has_hope(&self) -> bool {
        self.plies.is_some_and(|plies| plies > self.least_by_fours.min(self.least_by_threats))
    }

    pub(super) fn adopt(&mut self, plan: PlanId, plies: u16) {
        self.firsts.insert(plan.attack);
        (self.best, self.plies) = (Some(plan), Some(plies));
    }

    /// The length that an aim asks for now, unless that is settled.
    fn length(&self, aim: Aim, believed: Option<u16>) -> Option<u16> {
        let shorter = self.plies.map(|plies| plies.saturating_sub(2));
        let (length, least) = match aim {
            Aim::FewestFours => (self.least_by_fours, self.least_by_fours),
            Aim::FewerFours => (shorter?, self.least_by_fours),
            Aim::Believed => (believed?, LEAST_PLIES_BY_THREATS),
            Aim::Shortest => (self.least_by_threats, self.least_by_threats),
            Aim::Shorter => (shorter?, self.least_by_threats),
        };
        (least..=shorter.or(believed)?).contains(&length).then_some(length)
    }
}

impl Hunt<'_> {
    /// Gives each aim `nodes`, and those for a VCF more. `believed` is the length of the
    /// win that `guide` leads to.
    pub fn shorten(
        &mut self,
        state: &mut Shortening,
        believed: Option<u16>,
        guide: Guide,
        nodes: u64,
    ) {
        for aim in [Aim::FewestFours, Aim::FewerFours, Aim::Believed, Aim::Shortest, Aim::Shorter] {
            let by_fours = matches!(aim, Aim::FewestFours | Aim::FewerFours);
            self.lend(if by_fours { nodes.saturating_mul(FOURS_FACTOR) } else { nodes }, |hunt| {
                while let Some(plies) = state.length(aim, believed).filter(|_| !hunt.must_stop()) {
                    let found = match by_fours {
                        true => hunt.try_fewer_fours(state, plies),
                        false => hunt.try_threats(state, plies, guide),
                    };
                    match found {
                        Ok(plan) if hunt.holds(plan) => {
                            state.adopt(plan, hunt.memory.plans.plies(plan));
                        }
                        Err(Miss::CutShort) => {}
                        Err(Miss::Impossible) if !matches!(aim, Aim::Believed) => {}
                        _ => break,
                    }
                }
            });
        }
        if self.memory.plans.is_full() {
            (state.least_by_fours, state.least_by_threats) = (u16::MAX, u16::MAX);
        }
    }

    fn try_fewer_fours(&mut self, state: &mut Shortening, plies: u16) -> Result<PlanId, Miss> {
        let fours = u8::try_from(plies / 2).unwrap_or(UNLIMITED);
        let found = self.fours_among(state.firsts, fours);
        match found {
            Err(Miss::Impossible) => state.least_by_fours = u16::MAX,
            Err(Miss::CutShort) if !self.must_stop() => state.least_by_fours = plies + 2,
            _ => {}
        }
        found
    }

    fn try_threats(
        &mut self,
        state: &mut Shortening,
        plies: u16,
        guide: Guide,
    ) -> Result<PlanId, Miss> {
        let allowance = state.allowances.entry(plies).or_default();
        let goal = LengthGoal { plies, allowance: *allowance, guide };
        let found = self.win_within(goal, state.best, Some(state.firsts));
        match found {
            Err(_) if self.must_stop() => return Err(Miss::CutShort),
            Err(Miss::CutShort) if *allowance < UNLIMITED => {
                *allowance = allowance.saturating_add(1 + *allowance / 4);
            }
            Err(_) => {
                state.least_by_threats = state.least_by_threats.max(plies + 2);
                return Err(Miss::Impossible);
            }
            Ok(_) => {}
        }
        found
    }
}

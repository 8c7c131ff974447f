//! A node of df-pn, and the arithmetic of its proof and disproof numbers.

use smallvec::SmallVec;

use super::{plan::PlanId, seeds};
use crate::game::Point;

/// Who is to move: the attacker at an OR node, the defender at an AND node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    /// What one unit of doubt adds to the float bits of an edge's two weights. Adding to the bits
    /// multiplies the float, as in [`power_of_two`].
    fn steps(self) -> [i32; 2] {
        let slopes =
            if self == Self::Attacker { seeds::ATTACK_SLOPES } else { seeds::REPLY_SLOPES };
        slopes.map(|slope| (slope * (1 << 20) as f32) as i32)
    }
}

/// Estimates of the work that it takes to prove the attacker's win, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

impl ProofNumbers {
    pub const INFINITE: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    pub fn reach(self, limits: Self) -> bool {
        self.proof >= limits.proof || self.disproof >= limits.disproof
    }

    /// The number that `side` wants to bring to zero, then the other.
    fn seen_by(self, side: Side) -> [f32; 2] {
        match side {
            Side::Attacker => [self.proof, self.disproof],
            Side::Defender => [self.disproof, self.proof],
        }
    }

    fn of(side: Side, [own, other]: [f32; 2]) -> Self {
        match side {
            Side::Attacker => Self { proof: own, disproof: other },
            Side::Defender => Self { proof: other, disproof: own },
        }
    }
}

/// What is known of a position, for the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProofStatus {
    Won(PlanId),
    Failed,
    Open(ProofNumbers),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Play(Point),
    /// The defender does nothing, which shows what a quiet move threatens.
    Pass,
    /// Stands for the moves that have no edge yet (progressive widening).
    Widen,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub action: EdgeKind,
    /// The negative log policy: -8 × log2 of the chance that the move is the best.
    pub doubt: u8,
    /// How often the edge has been followed.
    pub visits: u8,
    /// As last seen through this edge.
    pub status: ProofStatus,
}

impl Edge {
    pub fn new(action: EdgeKind, doubt: u8, numbers: ProofNumbers) -> Self {
        Self { action, doubt, visits: 0, status: ProofStatus::Open(numbers) }
    }

    /// Factors on its numbers: a move with a low policy counts as harder to succeed with, and as
    /// easier to refute.
    fn weights(&self, steps: [i32; 2]) -> [f32; 2] {
        steps.map(|step| f32::from_bits(((127 << 23) + i32::from(self.doubt) * step) as u32))
    }
}

/// Linear between whole exponents: exact enough, and the same on every machine.
pub fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-40.0, 40.0) + 127.0) * (1 << 23) as f32) as u32)
}

/// A node without its edges.
#[derive(Clone, Copy, Debug)]
pub struct NodeSummary {
    pub status: ProofStatus,
    /// With the defender to move, the VCF that meets every reply without an edge.
    pub threat: Option<PlanId>,
}

pub struct DfpnNode {
    pub summary: NodeSummary,
    pub edges: SmallVec<[Edge; 24]>,
}

/// The most-proving edge, and what its thresholds are worked out from.
pub struct Selection {
    pub index: usize,
    pub numbers: ProofNumbers,
    runner_up: f32,
    /// The share of the other edges in the sum.
    others: f32,
    /// The factor on the sum.
    scale: f32,
}

impl DfpnNode {
    /// A node without edges.
    pub fn bare(status: ProofStatus) -> Self {
        Self { summary: NodeSummary { status, threat: None }, edges: SmallVec::new() }
    }

    pub fn open() -> Self {
        Self::bare(ProofStatus::Open(ProofNumbers::INFINITE))
    }

    /// The most promising open edge, if one is left.
    pub fn choose(&self, side: Side) -> Option<Selection> {
        let (mut best, mut least, mut runner_up) = (None, f32::INFINITY, f32::INFINITY);
        let (mut sum, mut share, mut scale) = (0.0, 0.0, 1.0);
        let steps = side.steps();
        for (index, edge) in self.edges.iter().enumerate() {
            let ProofStatus::Open(numbers) = edge.status else { continue };
            let ([own, other], weights) = (numbers.seen_by(side), edge.weights(steps));
            let (own, other) = (own * weights[0], other * weights[1]);
            sum += other;
            if own < least {
                (best, runner_up, least, share) = (Some(index), least, own, other);
            } else {
                runner_up = runner_up.min(own);
            }
            if side == Side::Defender && edge.action == EdgeKind::Widen {
                scale = seeds::QUIET_FACTOR;
            }
        }
        let numbers = ProofNumbers::of(side, [least, sum * scale].map(|n| n.clamp(1e-12, 1e12)));
        Some(Selection { index: best?, numbers, runner_up, others: sum - share, scale })
    }

    /// The df-pn thresholds of the chosen child, given this node's own `limits`.
    pub fn limits_for(&self, choice: &Selection, side: Side, limits: ProofNumbers) -> ProofNumbers {
        let ([own, other], weights) =
            (limits.seen_by(side), self.edges[choice.index].weights(side.steps()));
        let own = own.min(choice.runner_up * seeds::PERSISTENCE) / weights[0];
        ProofNumbers::of(side, [own, (other / choice.scale - choice.others) / weights[1]])
    }
}

//! Expanding a df-pn node: its moves, and their initial proof and disproof numbers (df-pn+).

use smallvec::SmallVec;

use super::{
    fours::Miss,
    hunt::Hunt,
    node::{DfpnNode, Edge, EdgeKind, ProofNumbers, ProofStatus, Side, power_of_two},
    plan::PlanId,
    seeds,
};
use crate::{
    board::{PointSet, Shape, Threat},
    eval::{PRIOR_SCALE, to_surprises},
    game::Point,
    score::PER_LOGIT,
};

/// Moves, each with its [doubt](Edge::doubt).
pub type Ranked = SmallVec<[(u8, Point); 256]>;

const EVEN: ProofNumbers = ProofNumbers { proof: 1.0, disproof: 1.0 };

impl Hunt<'_> {
    /// A node without edges is settled, or asks for another visit with more `effort`.
    pub fn expand(&mut self, side: Side, effort: u8) -> DfpnNode {
        match side {
            Side::Attacker => self.expand_attacker(),
            Side::Defender => self.expand_defender(effort),
        }
    }

    fn expand_attacker(&mut self) -> DfpnNode {
        if let Ok(plan) = self.try_fours(0) {
            return DfpnNode::bare(ProofStatus::Won(plan));
        }
        if self.board.has(!self.board.to_move(), Threat::Five) {
            return self.forced_blocks(ProofStatus::Failed);
        }
        let mut node = DfpnNode::open();
        for twin in self.twins(Side::Attacker) {
            let ProofStatus::Won(plan) = twin.status else { continue };
            if self.memory.plans.is_fours(plan) && self.holds(plan) {
                return DfpnNode::bare(ProofStatus::Won(plan));
            }
            if self.board.is_legal(plan.attack) {
                node.edges.push(Edge::new(EdgeKind::Play(plan.attack), 0, EVEN));
                node.edges.push(Edge::new(EdgeKind::Widen, seeds::TWIN_DOUBT, EVEN));
                return node;
            }
        }
        self.widen(Side::Attacker, &mut node);
        if node.edges.is_empty() { DfpnNode::bare(ProofStatus::Failed) } else { node }
    }

    fn expand_defender(&mut self, effort: u8) -> DfpnNode {
        if !self.has_room() || self.board.quick_win().is_some() {
            return DfpnNode::bare(ProofStatus::Failed);
        }
        if self.board.has(!self.board.to_move(), Threat::Five) {
            return self.forced_blocks(ProofStatus::Won(PlanId::unstoppable(Point::ORIGIN)));
        }
        let threat = self.find_threat(effort);
        let is_quiet = self.order > 0 && effort > 0 && !self.must_stop();
        if (threat.is_ok() || is_quiet) && self.try_fours(0).is_ok() {
            return DfpnNode::bare(ProofStatus::Failed); // The defender is quicker.
        }
        match threat {
            Ok(threat) => self.defences(threat),
            Err(_) if is_quiet => self.replies_to_quiet_move(),
            Err(_) if self.order > 0 => {
                let [proof, disproof] = seeds::FRESH_QUIET;
                let proof = proof * self.numbers_by_value(Side::Defender).proof;
                DfpnNode::bare(ProofStatus::Open(ProofNumbers { proof, disproof }))
            }
            Err(Miss::Impossible) => DfpnNode::bare(ProofStatus::Failed),
            Err(Miss::CutShort) => {
                let proof = seeds::HIDDEN_THREAT * power_of_two(3.0 * f32::from(effort.min(8)));
                DfpnNode::bare(ProofStatus::Open(ProofNumbers {
                    proof,
                    disproof: 1.0 / seeds::HIDDEN_THREAT,
                }))
            }
        }
    }

    fn replies_to_quiet_move(&mut self) -> DfpnNode {
        let ([proof, disproof], mut node) = (seeds::FRESH_PASS, DfpnNode::open());
        node.edges.push(Edge::new(EdgeKind::Pass, 0, ProofNumbers { proof, disproof }));
        self.widen(Side::Defender, &mut node);
        node
    }

    fn forced_blocks(&self, if_none: ProofStatus) -> DfpnNode {
        let blocks = self.board.blocks();
        let mut node = if blocks.is_empty() { DfpnNode::bare(if_none) } else { DfpnNode::open() };
        node.edges
            .extend(blocks.into_iter().map(|block| Edge::new(EdgeKind::Play(block), 0, EVEN)));
        node
    }

    /// The VCF that the attacker would have if the defender passed.
    fn find_threat(&mut self, effort: u8) -> Result<PlanId, Miss> {
        let found = self.after_pass(|hunt| hunt.try_fours(effort));
        if found != Err(Miss::CutShort) {
            return found;
        }
        let mut known = self.twins(Side::Defender).into_iter().filter_map(|twin| twin.threat);
        self.after_pass(|hunt| known.find(|&threat| hunt.holds(threat))).ok_or(Miss::CutShort)
    }

    /// The node whose edges are the replies that could disturb `threat`.
    fn defences(&mut self, threat: PlanId) -> DfpnNode {
        let mut zone = PointSet::default();
        self.after_pass(|hunt| hunt.add_zone(threat, &mut zone));
        let replies = self.rank(zone);
        let mut node = DfpnNode::open();
        node.summary.threat = Some(threat);
        if replies.is_empty() {
            let plan = self.memory.plans.join(Point::ORIGIN, &mut [], Some(threat));
            node.summary.status = ProofStatus::Won(plan);
        }
        let numbers = self.numbers_by_value(Side::Defender);
        node.edges.extend(replies.iter().map(|&(doubt, reply)| reply_edge(reply, doubt, numbers)));
        node
    }

    /// Gives edges to the likeliest moves that have none, and one to the rest together.
    pub fn widen(&mut self, side: Side, node: &mut DfpnNode) {
        let mut moves = match side {
            Side::Attacker => self.attacks(),
            Side::Defender => self.rank(self.board.free_points()),
        };
        moves
            .retain(|&mut (_, point)| node.edges.iter().all(|e| e.action != EdgeKind::Play(point)));
        let count = match side {
            Side::Defender if node.edges.len() > 1 => moves.len(),
            Side::Defender => {
                self.memory.quiet_replies.unwrap_or(seeds::FIRST_EDGES).min(moves.len())
            }
            Side::Attacker => seeds::FIRST_EDGES.max(2 * node.edges.len()).min(moves.len()),
        };
        let next = (count < moves.len()).then(|| moves.select_nth_unstable(count).1.0);
        moves[..count].sort_unstable();
        let numbers = self.numbers_by_value(side);
        let attack = ProofNumbers { proof: numbers.proof * seeds::FRESH_ATTACK, ..numbers };
        node.edges.extend(moves[..count].iter().map(|&(doubt, point)| match side {
            Side::Attacker => Edge::new(EdgeKind::Play(point), doubt, attack),
            Side::Defender => reply_edge(point, doubt, numbers),
        }));
        node.edges.extend(next.map(|doubt| match side {
            Side::Attacker => Edge::new(EdgeKind::Widen, doubt, attack),
            // The unlikely replies wait until the likely ones are beaten.
            Side::Defender => {
                Edge::new(EdgeKind::Widen, 0, ProofNumbers { proof: 1e-3, disproof: 1e12 })
            }
        }));
    }

    /// Every move that could be a threat, or in a deep search every move, that does not lose soon.
    pub fn attacks(&mut self) -> Ranked {
        let defences = self.board.defences();
        let mut attacks = self.rank(defences.map_or(self.board.free_points(), |only| only.points));
        let (board, attacker) = (&*self.board, self.board.to_move());
        // A threat needs a four to follow.
        if self.order == 0 && !board.has(attacker, Threat::Foul) {
            let makes_three =
                |point| board.shapes(point, attacker).iter().any(|&s| s >= Shape::Three);
            attacks.retain(|&mut (_, point)| {
                board.threat(point, attacker) >= Threat::Three && makes_three(point)
            });
        }
        for (doubt, point) in &mut attacks {
            *doubt += match board.threat(*point, attacker) {
                Threat::Quiet => seeds::FAINT_DOUBT,
                Threat::OpenTwo | Threat::DoubleTwo | Threat::Four => seeds::MILD_DOUBT,
                _ => seeds::SHARP_DOUBT,
            };
        }
        attacks
    }

    /// The legal moves among free `points`, each with its doubt: the negative log policy.
    pub fn rank(&mut self, points: PointSet) -> Ranked {
        const PER_DOUBT: i32 = PRIOR_SCALE * 693 / 1000 / 8;
        let mut moves = SmallVec::<[Point; 256]>::new();
        points.iter().for_each(|point| moves.push(point));
        if self.board.restricts(self.board.to_move()) {
            moves.retain(|&mut point| self.board.is_legal(point));
        }
        let mut surprises = SmallVec::<[i32; 256]>::from_elem(0, moves.len());
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.priors(self.board, &moves, &mut surprises);
        }
        to_surprises(&mut surprises);
        let doubts = surprises.iter().map(|surprise| (surprise / PER_DOUBT).clamp(0, 200) as u8);
        doubts.zip(moves.iter().copied()).collect()
    }

    fn numbers_by_value(&mut self, side: Side) -> ProofNumbers {
        let value = self.evaluator.as_mut().map_or(0, |evaluator| evaluator.value(self.board));
        let logit = value as f32 / PER_LOGIT as f32;
        let lead = if side == Side::Attacker { logit } else { -logit };
        let ease = power_of_two(lead.clamp(-seeds::MAX_LEAD, seeds::MAX_LEAD));
        ProofNumbers { proof: 1.0 / ease, disproof: ease }
    }
}

fn reply_edge(reply: Point, doubt: u8, numbers: ProofNumbers) -> Edge {
    let share = seeds::REPLY_FLOOR + power_of_two(-f32::from(doubt) / 16.0);
    Edge::new(
        EdgeKind::Play(reply),
        doubt,
        ProofNumbers { proof: numbers.proof * share, ..numbers },
    )
}

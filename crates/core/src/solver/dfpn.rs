//! Depth-first proof-number search (df-pn) over threats and their defences.

use smallvec::SmallVec;

use super::{
    hunt::Hunt,
    node::{DfpnNode, Edge, EdgeKind, NodeSummary, ProofNumbers, ProofStatus, Side},
};
use crate::{
    board::{Threat, scramble},
    game::Point,
};

impl Hunt<'_> {
    /// Searches the attacker's position until it is settled or the budget runs out.
    pub fn search(&mut self) -> ProofStatus {
        let root = Edge::new(EdgeKind::Pass, 0, ProofNumbers::INFINITE);
        self.visit(Side::Attacker, &root, ProofNumbers::INFINITE)
    }

    /// Like [`search`](Self::search), with the defender to move.
    pub fn search_defences(&mut self) -> ProofStatus {
        let mut root = Edge::new(EdgeKind::Pass, 0, ProofNumbers::INFINITE);
        loop {
            match self.visit(Side::Defender, &root, ProofNumbers::INFINITE) {
                ProofStatus::Open(_) if !self.must_stop() => {
                    root.visits = root.visits.saturating_add(1)
                }
                status => return status,
            }
        }
    }

    pub fn has_searched(&self) -> bool {
        self.memory.nodes.get(self.key(Side::Attacker, self.order)).is_some()
    }

    /// Works on the position that `edge` has led to, until its numbers reach `limits`.
    fn visit(&mut self, side: Side, edge: &Edge, limits: ProofNumbers) -> ProofStatus {
        let mut node = match self.memory.nodes.get(self.key(side, self.order)) {
            Some((summary, edges)) => DfpnNode { summary, edges: SmallVec::from_slice(edges) },
            None => self.shallow_win(side).unwrap_or_else(|| self.expand(side, edge.visits)),
        };
        if node.edges.is_empty() {
            // It was settled, or is quick to work out again.
            return node.summary.status;
        }
        // Return only with changed numbers, or rounding could make the parent choose this node for ever.
        let mut has_news = node.summary.status != edge.status;
        node.summary.status = loop {
            let Some(choice) = node.choose(side) else { break self.exhausted(side, &node) };
            // The numbers of a quiet move mean nothing while its last replies lack edges.
            has_news &=
                side == Side::Attacker || node.edges[choice.index].action != EdgeKind::Widen;
            if (has_news && choice.numbers.reach(limits)) || self.must_stop() {
                break ProofStatus::Open(choice.numbers);
            }
            has_news = true;
            let limits = node.limits_for(&choice, side, limits);
            if let Some(settled) = self.follow(side, &mut node, choice.index, limits) {
                break settled;
            }
        };
        self.remember(side, &mut node);
        node.summary.status
    }

    fn remember(&mut self, side: Side, node: &mut DfpnNode) {
        if !matches!(node.summary.status, ProofStatus::Open(_)) {
            node.edges.clear();
        }
        self.memory.nodes.put(self.key(side, self.order), node);
        if self.order > 0 && matches!(node.summary.status, ProofStatus::Won(_)) {
            // A win holds at every order, so it is also stored under order 0.
            self.memory.nodes.put(self.key(side, 0), node);
        }
    }

    /// In a deep search, the win that was found here at another order.
    fn shallow_win(&self, side: Side) -> Option<DfpnNode> {
        let (summary, _) = (self.order > 0).then(|| self.memory.nodes.get(self.key(side, 0)))??;
        matches!(summary.status, ProofStatus::Won(_)).then(|| DfpnNode::bare(summary.status))
    }

    /// Works on one edge, and returns the node's status if that settles it.
    fn follow(
        &mut self,
        side: Side,
        node: &mut DfpnNode,
        index: usize,
        limits: ProofNumbers,
    ) -> Option<ProofStatus> {
        let edge = node.edges[index];
        let status = match (edge.action, side) {
            (EdgeKind::Widen, _) => {
                node.edges.remove(index);
                if side == Side::Attacker || self.memory.quiet_replies.is_none() {
                    self.widen(side, node);
                }
                return None;
            }
            (EdgeKind::Pass, _) => self.pass(&edge, limits),
            (EdgeKind::Play(attack), Side::Attacker) => self.attack(attack, &edge, limits),
            (EdgeKind::Play(reply), Side::Defender) => self.reply(reply, node, &edge, limits),
        };
        node.edges[index] = Edge { status, visits: edge.visits.saturating_add(1), ..edge };
        matches!(
            (side, status),
            (Side::Attacker, ProofStatus::Won(_)) | (Side::Defender, ProofStatus::Failed)
        )
        .then_some(status)
    }

    fn attack(&mut self, attack: Point, edge: &Edge, limits: ProofNumbers) -> ProofStatus {
        // A counter-four and its block most often leave things as they were.
        let is_block = self.board.has(!self.board.to_move(), Threat::Five);
        let before = self.board.ply().checked_sub(1).and_then(|ply| self.board.hash_at(ply));
        let detour = before.filter(|_| is_block).map(|hash| hash ^ self.board.hash_after(attack));
        match self.descend(attack, detour, Side::Defender, edge, limits) {
            ProofStatus::Won(plan) => ProofStatus::Won(plan.opened_by(attack)),
            status => status,
        }
    }

    /// A quiet move must threaten a simpler win, and most are quickly seen not to.
    fn pass(&mut self, edge: &Edge, limits: ProofNumbers) -> ProofStatus {
        self.order -= 1;
        let status = self.after_pass(|hunt| hunt.visit(Side::Attacker, edge, limits));
        self.order += 1;
        status
    }

    /// Many replies lose just as an earlier one did, or as a pass does.
    fn reply(
        &mut self,
        reply: Point,
        node: &DfpnNode,
        edge: &Edge,
        limits: ProofNumbers,
    ) -> ProofStatus {
        let is_quiet = node.edges[0].action == EdgeKind::Pass;
        let after_pass = is_quiet.then(|| self.after_pass(|hunt| hunt.board.hash()));
        let after_sibling = self.beaten_sibling(node).map(|sibling| self.board.hash_after(sibling));
        let here = self.board.hash_after(reply);
        let detours = after_sibling.into_iter().chain(after_pass).map(|twin| twin ^ here);
        self.descend(reply, detours, Side::Attacker, edge, limits)
    }

    /// The first reply that made no four and took more than fours to beat.
    fn beaten_sibling(&self, node: &DfpnNode) -> Option<Point> {
        node.edges.iter().find_map(|edge| {
            let (EdgeKind::Play(reply), ProofStatus::Won(plan)) = (edge.action, edge.status) else {
                return None;
            };
            let is_four = self.board.threat(reply, self.board.to_move()) >= Threat::Four;
            (!is_four && !self.memory.plans.is_fours(plan)).then_some(reply)
        })
    }

    fn descend(
        &mut self,
        point: Point,
        detours: impl IntoIterator<Item = u64>,
        next: Side,
        edge: &Edge,
        limits: ProofNumbers,
    ) -> ProofStatus {
        let earlier = self.detours.len();
        self.detours.extend(detours);
        let status = self.after(point, |hunt| hunt.visit(next, edge, limits));
        self.detours.truncate(earlier);
        status
    }

    /// The status of a node whose side has tried every move in vain.
    fn exhausted(&mut self, side: Side, node: &DfpnNode) -> ProofStatus {
        if side == Side::Attacker {
            return ProofStatus::Failed;
        }
        let (mut replies, mut otherwise) = (SmallVec::<[_; 24]>::new(), node.summary.threat);
        for edge in &node.edges {
            match (edge.action, edge.status) {
                (EdgeKind::Play(reply), ProofStatus::Won(plan)) => replies.push((reply, plan)),
                (EdgeKind::Pass, ProofStatus::Won(plan)) => otherwise = Some(plan),
                _ => unreachable!("an edge that is not won is open, or has settled the node"),
            }
        }
        // Each parent fills in the attack by which it gets here.
        ProofStatus::Won(self.memory.plans.join(Point::ORIGIN, &mut replies, otherwise))
    }

    fn key(&self, side: Side, order: u16) -> u64 {
        self.board.hash() ^ scramble(u64::MAX - 1 - side as u64 - 2 * u64::from(order))
    }

    /// What is known of the twins: this position without one of the latest `detours`.
    pub fn twins(&self, side: Side) -> SmallVec<[NodeSummary; 3]> {
        let key = self.key(side, 0);
        let twins = self.detours.iter().rev().take(3).map(|detour| key ^ detour);
        twins.filter_map(|key| Some(self.memory.nodes.get(key)?.0)).collect()
    }
}

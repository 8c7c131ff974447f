//! The moves that stop the opponent's forced win.

use std::sync::Arc;

use super::{Defence, Kind, Miss, PlanId, Proof, Refutation, Work, hunt::Hunt};
use crate::{board::Threat, game::Point};

impl Work<'_> {
    pub(super) fn defend(&mut self, kind: Kind, wants_refutations: bool) -> Defence {
        self.board.pass();
        let found = self.find(kind).map(|plan| (plan, self.hunt(kind).describe(plan).line));
        let after_pass = self.board.hash();
        self.board.undo();
        let (plan, threat) = match found {
            Ok(found) => found,
            Err(Miss::Impossible) => return Defence::NotNeeded,
            Err(Miss::CutShort) => return Defence::Unknown,
        };
        let (board, defender) = (&*self.board, self.board.to_move());
        let legal = board.free_points().iter().filter(|&point| board.is_legal(point));
        let (mut stops, others): (Vec<_>, Vec<_>) =
            legal.partition(|&point| board.threat(point, defender) == Threat::Five);
        // Most moves lose to the very same plan.
        let (idle, mut unknown): (Vec<_>, Vec<_>) = others
            .iter()
            .partition(|&&point| self.hunt(kind).after(point, |hunt| hunt.holds(plan)));
        let mut refutations = Vec::new();
        if wants_refutations {
            let proof = Arc::new(self.prover.memory.plans.to_proof(plan));
            refutations.extend(idle.iter().map(|&at| self.refutation(at, plan, Some(&proof))));
        }
        let mut delays = Vec::new();
        self.take_turns(&mut unknown, |work, point, nodes| {
            if !stops.contains(&point) {
                let found = work.refute(point, kind, after_pass, nodes);
                if found != Err(Miss::Impossible) {
                    let plan = found?;
                    let refutation = || work.refutation(point, plan, None);
                    refutations.extend(wants_refutations.then(refutation));
                    return Ok(());
                }
                stops.push(point);
            }
            // Asked in turn, since a move that is never settled leaves no budget for later.
            work.only_delays(point, kind, nodes).map(|()| delays.push(point))
        });
        unknown.retain(|point| !stops.contains(point));
        stops.sort_unstable();
        delays.sort_unstable();
        refutations.sort_by_key(|refutation| refutation.mistake);
        Defence::Needed { threat, stops, delays, unknown, refutations }
    }

    /// `plan` holds after `mistake`, and `proof` is its proof if that has been made already.
    fn refutation(
        &mut self,
        mistake: Point,
        plan: PlanId,
        proof: Option<&Arc<Proof>>,
    ) -> Refutation {
        let line = self.hunt(Kind::Vcf).after(mistake, |hunt| hunt.describe(plan).line);
        let plans = &self.prover.memory.plans;
        let proof = match (&line[..], proof) {
            // Any plan holds where a five can be made.
            (&[five], _) => Arc::new(plans.to_proof(PlanId::five(five))),
            (_, Some(proof)) => Arc::clone(proof),
            (_, None) => Arc::new(plans.to_proof(plan)),
        };
        Refutation { mistake, line, proof }
    }

    /// Succeeds if a move is a four after whose block the opponent threatens to win again.
    fn only_delays(&mut self, point: Point, kind: Kind, nodes: u64) -> Result<(), Miss> {
        let threat = self.board.threat(point, self.board.to_move());
        if !(Threat::Four..Threat::FourThree).contains(&threat) {
            return Err(Miss::Impossible);
        }
        let threatens = |hunt: &mut Hunt| hunt.after_pass(|hunt| hunt.solve(kind));
        self.hunt(kind).after(point, |hunt| {
            let mut miss = Miss::Impossible;
            for block in hunt.board.blocks() {
                match hunt.lend(nodes, |hunt| hunt.after(block, threatens)) {
                    Ok(_) => return Ok(()),
                    Err(reason) => miss = miss.max(reason),
                }
            }
            Err(miss)
        })
    }

    fn refute(
        &mut self,
        point: Point,
        kind: Kind,
        after_pass: u64,
        nodes: u64,
    ) -> Result<PlanId, Miss> {
        let detour = after_pass ^ self.board.hash_after(point);
        let mut hunt = self.hunt(kind);
        hunt.detours.push(detour);
        hunt.lend(nodes, |hunt| hunt.after(point, |hunt| hunt.solve(kind)))
    }
}

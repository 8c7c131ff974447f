//! The moves that stop the opponent's forced win.

use std::sync::Arc;

use super::{Defence, Kind, Miss, Plan, Proof, Refutation, Work};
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
        self.take_turns(&mut unknown, |work, point, nodes| {
            let found = work.refute(point, kind, after_pass, nodes);
            stops.extend((found == Err(Miss::Impossible)).then_some(point));
            let plan = found?;
            refutations.extend(wants_refutations.then(|| work.refutation(point, plan, None)));
            Ok(())
        });
        stops.sort_unstable();
        refutations.sort_by_key(|refutation| refutation.mistake);
        let delays = stops.iter().copied().filter(|&point| self.only_delays(point, kind)).collect();
        Defence::Needed { threat, stops, delays, unknown, refutations }
    }

    /// `plan` holds after `mistake`, and `proof` is its proof if that has been made already.
    fn refutation(&mut self, mistake: Point, plan: Plan, proof: Option<&Arc<Proof>>) -> Refutation {
        let line = self.hunt(Kind::Vcf).after(mistake, |hunt| hunt.describe(plan).line);
        let plans = &self.prover.memory.plans;
        let proof = match (&line[..], proof) {
            // Any plan holds where a five can be made.
            (&[five], _) => Arc::new(plans.to_proof(Plan::five(five))),
            (_, Some(proof)) => Arc::clone(proof),
            (_, None) => Arc::new(plans.to_proof(plan)),
        };
        Refutation { mistake, line, proof }
    }

    /// Whether a move is a four after whose block the opponent threatens to win again.
    fn only_delays(&mut self, point: Point, kind: Kind) -> bool {
        let threat = self.board.threat(point, self.board.to_move());
        if !(Threat::Four..Threat::FourThree).contains(&threat) {
            return false;
        }
        self.board.play(point);
        let delays = self.board.blocks().into_iter().any(|block| {
            self.board.play(block);
            self.board.pass();
            let is_threatened = self.find(kind).is_ok();
            self.board.undo();
            self.board.undo();
            is_threatened
        });
        self.board.undo();
        delays
    }

    fn refute(
        &mut self,
        point: Point,
        kind: Kind,
        after_pass: u64,
        nodes: u64,
    ) -> Result<Plan, Miss> {
        let detour = after_pass ^ self.board.hash_after(point);
        let mut hunt = self.hunt(kind);
        hunt.detours.push(detour);
        hunt.lend(nodes, |hunt| hunt.after(point, |hunt| hunt.solve(kind)))
    }
}

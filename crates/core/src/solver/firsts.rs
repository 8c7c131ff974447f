//! Every first move that wins.

use super::{
    Kind, Miss, Win, Wins, Work, fours::CountedFours, hunt::Hunt, node::ProofStatus, plan::PlanId,
};
use crate::{board::Threat, game::Point};

impl Work<'_> {
    pub(super) fn all_wins(&mut self, kind: Kind) -> Wins {
        let board = &*self.board;
        let mut unknown: Vec<_> =
            board.free_points().iter().filter(|&p| board.is_legal(p)).collect();
        let mut wins = Vec::new();
        self.take_turns(&mut unknown, |work, first, nodes| {
            let plan = work.hunt(kind).lend(nodes, |hunt| hunt.solve_from(first, kind))?;
            wins.push(work.win_from(plan, kind));
            Ok(())
        });
        wins.sort_by_key(|win| (win.plies, win.line[0]));
        Wins { wins, unknown }
    }

    /// Keeps to the plan's first move even where a five could be made.
    fn win_from(&mut self, plan: PlanId, kind: Kind) -> Win {
        let mut line = Vec::new();
        let is_five = self.board.threat(plan.attack, self.board.to_move()) == Threat::Five;
        match is_five {
            true => line.push(plan.attack),
            false => self.hunt(kind).add_attack(plan, &mut line),
        }
        let plies = self.hunt(kind).plies_of(plan, &line);
        Win { line, plies, proof: self.prover.memory.plans.to_proof(plan) }
    }
}

impl Hunt<'_> {
    /// Finds a plan of this kind that starts with a legal move, and replays it.
    fn solve_from(&mut self, first: Point, kind: Kind) -> Result<PlanId, Miss> {
        if self.board.threat(first, self.board.to_move()) == Threat::Five {
            return Ok(PlanId::five(first));
        }
        self.after(first, |hunt| {
            let plan = hunt.follow_up(first, kind)?;
            if hunt.meets_every_reply(plan) { Ok(plan) } else { Err(Miss::CutShort) }
        })
    }

    /// The answers to every reply to `first`, which has been played.
    fn follow_up(&mut self, first: Point, kind: Kind) -> Result<PlanId, Miss> {
        let defender = self.board.to_move();
        if self.board.has(defender, Threat::Five) {
            return Err(Miss::Impossible);
        }
        let counted =
            if kind == Kind::ShortestVcf { CountedFours::Every } else { CountedFours::Aimless };
        match kind {
            Kind::Vcf | Kind::ShortestVcf if self.board.has(!defender, Threat::Five) => self
                .deepen_fours(counted, |hunt, allowance| {
                    hunt.meet_blocks(first, counted, allowance)
                }),
            Kind::Vcf | Kind::ShortestVcf => Err(Miss::Impossible),
            Kind::Vct | Kind::Deep => loop {
                let is_deepest =
                    kind == Kind::Vct || usize::from(self.order) >= self.board.free_count();
                match self.search_defences() {
                    ProofStatus::Won(plan) => break Ok(plan.opened_by(first)),
                    ProofStatus::Failed if is_deepest => break Err(Miss::Impossible),
                    ProofStatus::Failed if !self.must_stop() => self.order += 1,
                    _ => break Err(Miss::CutShort),
                }
            },
        }
    }
}

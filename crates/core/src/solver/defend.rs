//! The moves that stop the opponent's forced win.

use super::{Defence, Kind, Miss, Work};
use crate::{board::Threat, game::Point};

impl Work<'_> {
    pub(super) fn defend(&mut self, kind: Kind) -> Defence {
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
        let (mut stops, mut unknown): (Vec<_>, Vec<_>) =
            legal.partition(|&point| board.threat(point, defender) == Threat::Five);
        // Most moves lose to the very same plan.
        unknown.retain(|&point| !self.hunt(kind).after(point, |hunt| hunt.holds(plan)));
        // The others take turns, so that a hard one cannot starve the rest.
        let mut turn = 10_000u64;
        while !unknown.is_empty() && !self.budget.is_exhausted() {
            unknown.retain(|&point| {
                let result = self.refute(point, kind, after_pass, turn);
                stops.extend((result == Err(Miss::Impossible)).then_some(point));
                result == Err(Miss::CutShort)
            });
            turn = turn.saturating_mul(2);
        }
        stops.sort_unstable();
        let delays = stops.iter().copied().filter(|&point| self.only_delays(point, kind)).collect();
        Defence::Needed { threat, stops, delays, unknown }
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
    ) -> Result<(), Miss> {
        self.prover.make_room();
        let detour = after_pass ^ self.board.hash_after(point);
        let mut hunt = self.hunt(kind);
        hunt.detours.push(detour);
        hunt.lend(nodes, |hunt| hunt.after(point, |hunt| hunt.solve(kind))).map(drop)
    }
}

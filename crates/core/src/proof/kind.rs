//! Whether a move that makes no four is a threat: one that a win by fours would follow after a pass.

use std::collections::HashSet;

use super::Kind;
use super::check::{CheckError, Checker, Fives, Stones};

impl Checker<'_> {
    /// For the attack of node `index`, which has been played. Neither side has a five to make.
    pub(super) fn is_threat(&mut self, index: usize) -> Result<bool, CheckError> {
        self.position.pass();
        let kind = std::mem::replace(&mut self.kind, Kind::Vcf);
        let none = &Fives::new();
        // The answer to all other replies is nearly always that win, but a proof need not hold it.
        let found = match self.nodes[index].otherwise.map(|node| self.attack(node, none, none)) {
            Some(Ok(())) => Ok(true),
            _ => self.wins_by_fours(none, &mut HashSet::new()),
        };
        self.kind = kind;
        self.position.take_back();
        found
    }

    /// Tries every four.
    fn wins_by_fours(
        &mut self,
        theirs: &Fives,
        failed: &mut HashSet<Stones>,
    ) -> Result<bool, CheckError> {
        if failed.contains(&self.new_stones()) {
            return Ok(false);
        }
        for attack in self.position.free_points().collect::<Vec<_>>() {
            self.watch_clock()?;
            let ours = self.after(attack, |checker| checker.fives_after(attack, &Fives::new()));
            if !ours.is_empty()
                && self.position.is_legal(attack)
                && self.after(attack, |checker| checker.blocks_fail(&ours, theirs, failed))?
            {
                return Ok(true);
            }
        }
        if failed.len() < Self::MAX_CHECKED {
            failed.insert(self.new_stones());
        }
        Ok(false)
    }

    fn blocks_fail(
        &mut self,
        ours: &Fives,
        theirs: &Fives,
        failed: &mut HashSet<Stones>,
    ) -> Result<bool, CheckError> {
        let defender = self.position.to_move();
        if theirs.iter().any(|&point| self.is_five(point, defender)) || !self.has_room() {
            return Ok(false);
        }
        for block in self.stoppers(ours[0]) {
            let fails = !self.position.is_legal(block)
                || self.after(block, |checker| {
                    if ours.iter().any(|&point| checker.is_five(point, !defender)) {
                        return Ok(true);
                    }
                    checker.wins_by_fours(&checker.fives_after(block, &Fives::new()), failed)
                })?;
            if !fails {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

//! What a training run learns from, and which rules it leaves alone.

use std::fmt;

use pentad_core::game::Rule;

use crate::training::samples::Listing;

/// The other rules' games drag a rule's weights along through the parts that they share, and it
/// takes this percentage of the positions to hold them in place.
const LEAST_PERCENT: u64 = 3;

#[derive(Clone, Debug)]
pub struct Dataset {
    games: usize,
    held_out: usize,
    positions_by_rule: [u64; Rule::ALL.len()],
    /// Whether training goes on from a network, and so has weights to keep.
    inherits: bool,
    /// The epochs that a checkpoint already holds.
    pub(super) epochs_done: u32,
}

impl Dataset {
    pub(super) fn new(games: &[&Listing], held_out: usize, inherits: bool) -> Self {
        let mut positions_by_rule = [0; _];
        for game in games {
            positions_by_rule[game.rule as usize] += u64::from(game.positions);
        }
        let games = games.len();
        Self { games, held_out, positions_by_rule, inherits, epochs_done: 0 }
    }

    pub(super) fn positions(&self) -> u64 {
        self.positions_by_rule.iter().sum()
    }

    /// Whether the rule's weights stay as they were.
    pub(super) fn keeps(&self, rule: Rule) -> bool {
        let share = 100 * self.positions_by_rule[rule as usize];
        self.inherits && share < LEAST_PERCENT * self.positions()
    }
}

impl fmt::Display for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "training on {} games, with {} more held out", self.games, self.held_out)?;
        for &rule in Rule::ALL {
            let note = if self.keeps(rule) { ": too few, so it stays as it is" } else { "" };
            let positions = self.positions_by_rule[rule as usize];
            write!(f, "\n  {:10} {positions:9} positions{note}", rule.name())?;
        }
        match self.epochs_done {
            0 => Ok(()),
            done => write!(f, "\nthe checkpoint has {done} of the epochs already"),
        }
    }
}

//! Finding the wins by fours that a strategy leaves to the solver.

use std::{collections::HashMap, sync::Arc};

use pentad_core::{
    engine::Network,
    game::{Move, Position},
    puzzle::{Lead, Scout},
};

use crate::{
    check::Finder,
    plan::{Plan, Step},
};

/// Two hundred times the most that a leaf may take in proving, so that a later solver finds it again in any order.
pub const AMPLE_NODES: u64 = 20_000_000;

pub struct Leaves {
    pub scout: Scout,
    /// The most nodes for one leaf.
    pub nodes: u64,
    /// Each lead as a step, whose sequels by fours are spelt out only if it is all fours itself.
    steps: HashMap<Lead, Arc<Step>>,
}

impl Leaves {
    pub fn new(root: &Position, network: Option<&Network>, bytes: usize) -> Self {
        Self { scout: Scout::new(root, network, bytes), nodes: AMPLE_NODES, steps: HashMap::new() }
    }

    /// The scout, in the position after these moves from the root.
    pub fn scout_at(&mut self, line: &[Move]) -> &mut Scout {
        if self.scout.is_full() {
            self.forget();
        }
        self.scout.go_to(line);
        &mut self.scout
    }

    pub fn forget(&mut self) {
        self.scout.forget();
        self.steps.clear();
    }

    pub fn step_of(&mut self, lead: Lead) -> Arc<Step> {
        if let Some(step) = self.steps.get(&lead) {
            return step.clone();
        }
        let is_fours = self.scout.is_fours(lead);
        let plan_of = |leaves: &mut Self, sequel| match !is_fours && leaves.scout.is_fours(sequel) {
            true => Plan::Fours,
            false => Plan::Step(leaves.step_of(sequel)),
        };
        let otherwise = self.scout.otherwise(lead).map_or(Plan::Fours, |it| plan_of(self, it));
        let replies: Vec<_> = self.scout.replies(lead).collect();
        let replies = replies.into_iter().map(|(reply, sequel)| (reply, plan_of(self, sequel)));
        let replies = replies.filter(|(_, plan)| *plan != otherwise).collect();
        let step = Step::new(lead.attack(), replies, otherwise, false);
        self.steps.insert(lead, step.clone());
        step
    }
}

impl Finder for Leaves {
    fn find(&mut self, line: &[Move]) -> Option<Arc<Step>> {
        let nodes = self.nodes;
        self.scout_at(line).fours(nodes).map(|lead| self.step_of(lead))
    }
}

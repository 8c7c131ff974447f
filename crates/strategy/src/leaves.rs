//! Finding the wins by fours that a strategy leaves to the solver.

use std::{collections::HashMap, sync::Arc};

use pentad_core::{
    engine::Network,
    finder::{FoundWin, WinFinder},
    game::{Move, Position},
};

use crate::{
    check::Finder,
    plan::{Plan, PlanStep},
};

/// Two hundred times the most that a leaf may take in proving, so that a later solver finds it again in any order.
pub const AMPLE_NODES: u64 = 20_000_000;

pub struct Leaves {
    pub solver: WinFinder,
    /// The most nodes for one leaf.
    pub nodes: u64,
    /// Each found win as a step. Only a pure VCF lists its moves; others end in [`Plan::Fours`].
    steps: HashMap<FoundWin, Arc<PlanStep>>,
}

impl Leaves {
    pub fn new(root: &Position, network: Option<&Network>, bytes: usize) -> Self {
        Self {
            solver: WinFinder::new(root, network, bytes),
            nodes: AMPLE_NODES,
            steps: HashMap::new(),
        }
    }

    /// The solver, in the position after these moves from the root.
    pub fn solver_at(&mut self, line: &[Move]) -> &mut WinFinder {
        if self.solver.is_full() {
            self.forget();
        }
        self.solver.go_to(line);
        &mut self.solver
    }

    pub fn forget(&mut self) {
        self.solver.forget();
        self.steps.clear();
    }

    pub fn step_of(&mut self, found: FoundWin) -> Arc<PlanStep> {
        if let Some(step) = self.steps.get(&found) {
            return step.clone();
        }
        let is_fours = self.solver.is_fours(found);
        let plan_of = |leaves: &mut Self, sequel| match !is_fours && leaves.solver.is_fours(sequel)
        {
            true => Plan::Fours,
            false => Plan::Step(leaves.step_of(sequel)),
        };
        let otherwise = self.solver.otherwise(found).map_or(Plan::Fours, |it| plan_of(self, it));
        let replies: Vec<_> = self.solver.replies(found).collect();
        let replies = replies.into_iter().map(|(reply, sequel)| (reply, plan_of(self, sequel)));
        let replies = replies.filter(|(_, plan)| *plan != otherwise).collect();
        let step = PlanStep::new(found.attack(), replies, otherwise, false);
        self.steps.insert(found, step.clone());
        step
    }
}

impl Finder for Leaves {
    fn find(&mut self, line: &[Move]) -> Option<Arc<PlanStep>> {
        let nodes = self.nodes;
        self.solver_at(line).fours(nodes).map(|found| self.step_of(found))
    }
}

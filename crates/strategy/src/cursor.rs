//! Walking through a strategy in a real game, just as the checker reads it.

use std::sync::Arc;

use pentad_core::game::{Move, Point, Position, Symmetry};

use crate::{
    check::{Checker, Memo, mirror},
    leaves::Leaves,
    plan::{Plan, PlanStep},
};

pub struct Cursor {
    /// Holds the board in the orientation of the plans.
    pub checker: Checker<Leaves>,
    /// From the game's points to the plans'.
    pub view: Symmetry,
}

impl Cursor {
    pub fn new(root: &Position) -> Self {
        const BYTES: usize = 1 << 20;
        let (leaves, memo) = (Leaves::new(root, None, BYTES), Arc::new(Memo::new(BYTES)));
        Self { checker: Checker::new(root, leaves, memo), view: Symmetry::identity(root.size()) }
    }

    /// A plan's point in the game.
    pub fn in_game(&self, point: Point) -> Point {
        self.view.inverse().apply(point)
    }

    /// Plays one of the game's replies to `step`. Returns the view before it, and the plan after it.
    pub fn reply(&mut self, step: &Arc<PlanStep>, reply: Move) -> (Symmetry, Plan) {
        let view = self.view;
        if let Some(point) = reply.point()
            && let Some(map) = mirror(self.checker.position(), step, view.apply(point))
        {
            self.view = view.then(map);
        }
        let reply = self.view.apply_to_move(reply);
        self.checker.make(reply);
        (view, reply.point().map_or(step.otherwise.clone(), |at| self.answer(step, at)))
    }

    pub fn take_back(&mut self, view: Symmetry) {
        self.checker.take_back();
        self.view = view;
    }

    fn answer(&mut self, step: &Arc<PlanStep>, reply: Point) -> Plan {
        let grid = self.checker.grid();
        if grid.five(grid.position().to_move()).is_some() {
            return Plan::Fours;
        }
        let gap = grid.gap_left_by(reply).filter(|&gap| step.otherwise.attack() != Some(gap));
        match (step.listed(reply), gap) {
            (Some(plan), _) => plan.clone(),
            (None, Some(gap)) if step.is_quiet() || self.checker.attack(&Plan::Fours).is_err() => {
                Plan::Step(step.opened_by(gap))
            }
            _ => step.otherwise.clone(),
        }
    }
}

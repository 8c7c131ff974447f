//! Writing down the moves that a check plays, as a *script*: a step that leaves nothing to the
//! solver, to symmetry or to the rule for fours. In it, [`Plan::Fours`] is a five at once.

use std::{collections::HashSet, sync::Arc};

use pentad_core::game::{Point, Position};

use super::mirror;
use crate::plan::{Plan, PlanStep};

pub struct Scribe {
    steps: HashSet<Arc<PlanStep>>,
    bytes_left: usize,
}

impl Scribe {
    pub fn new(bytes: usize) -> Self {
        Self { steps: HashSet::new(), bytes_left: bytes }
    }

    /// Whether its scripts have gaps, for lack of memory.
    pub fn is_full(&self) -> bool {
        self.bytes_left == 0
    }

    /// The answers of `rest`, after `attack`.
    pub fn open(&mut self, attack: Point, rest: Arc<PlanStep>) -> Option<Arc<PlanStep>> {
        if rest.attack == attack { Some(rest) } else { self.keep(rest.opened_by(attack)) }
    }

    /// The script of `step` in `position`, from those of the replies that were checked.
    pub fn join(
        &mut self,
        position: &Position,
        step: &PlanStep,
        scripts: &[(Point, Arc<PlanStep>)],
        otherwise: Option<Arc<PlanStep>>,
    ) -> Option<Arc<PlanStep>> {
        let otherwise = otherwise.map_or(Plan::Fours, Plan::Step);
        let mut replies: Vec<_> =
            scripts.iter().map(|(reply, script)| (*reply, Plan::Step(script.clone()))).collect();
        if step.is_mirrored {
            let image = |reply: Point| {
                let map = mirror(position, step, reply)?;
                let (_, script) = scripts.iter().find(|(listed, _)| *listed == map.apply(reply))?;
                let turned = Plan::Step(script.clone()).turned(map.inverse());
                turned.steps().into_iter().try_for_each(|step| self.keep(step).map(drop))?;
                Some((reply, turned))
            };
            replies.extend(position.free_points().filter_map(image));
        }
        replies.retain(|(_, script)| *script != otherwise);
        self.keep(PlanStep::new(step.attack, replies, otherwise, false))
    }

    fn keep(&mut self, step: Arc<PlanStep>) -> Option<Arc<PlanStep>> {
        if let Some(known) = self.steps.get(&step) {
            return Some(known.clone());
        }
        // Twice, for the proof that is made of it.
        let bytes = 2 * (2 * size_of::<PlanStep>() + size_of_val(&*step.replies));
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        (!self.is_full()).then(|| self.steps.insert(step.clone())).map(|_| step)
    }
}

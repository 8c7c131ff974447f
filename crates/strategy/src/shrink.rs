//! Making a strategy smaller and its wins shorter, by answering more replies with the same plans.

use std::{collections::HashMap, sync::Arc};

use crate::{
    Checking, Strategy,
    check::{Checker, Memo},
    leaves::Leaves,
    plan::{Plan, PlanStep},
};

/// The most plans of other replies that are tried for one.
const TRIES: usize = 4;

impl Strategy {
    /// A strategy for the same position that is no longer, and seldom as large. It takes one thread,
    /// and changes nothing if a limit ends it.
    pub fn shrunk(&self, limits: &Checking) -> Self {
        let mut leaves = Leaves::new(&self.root, None, (limits.memory / 4).min(32 << 20));
        leaves.solver.limit(limits.time, &limits.control);
        let checker = Checker::new(&self.root, leaves, Arc::new(Memo::new(limits.memory / 2)));
        let mut shrinker = Shrinker { checker, done: HashMap::new() };
        let smaller =
            shrinker.shrink(&self.plan).map(|(plan, plies)| Self { plan, plies, ..self.clone() });
        smaller
            .filter(|it| it.stored_moves() <= self.stored_moves())
            .unwrap_or_else(|| self.clone())
    }
}

struct Shrinker {
    checker: Checker<Leaves>,
    /// What each step was first replaced by. Replacing it in a second way would store it twice.
    done: HashMap<Arc<PlanStep>, Plan>,
}

impl Shrinker {
    /// A plan in place of `plan`, and its length. None if `plan` does not hold.
    fn shrink(&mut self, plan: &Plan) -> Option<(Plan, u16)> {
        let plies = self.checker.attack(plan).ok()?.plies;
        let Some(step) = plan.step() else { return Some((plan.clone(), plies)) };
        let better = self.done.get(step).cloned().unwrap_or_else(|| self.remake(step));
        let found = self.within(&better, plies).unwrap_or((plan.clone(), plies));
        self.done.entry(step.clone()).or_insert_with(|| found.0.clone());
        Some(found)
    }

    fn within(&mut self, plan: &Plan, most: u16) -> Option<(Plan, u16)> {
        let plies = self.checker.attack(plan).ok()?.plies;
        (plies <= most).then(|| (plan.clone(), plies))
    }

    fn remake(&mut self, step: &Arc<PlanStep>) -> Plan {
        let attacker = self.checker.position().to_move();
        if self.checker.grid().five(attacker).is_some() {
            return Plan::Fours;
        }
        self.checker.make(step.attack.into());
        self.checker.expect(&step.otherwise);
        // The answer to a pass stays as it is, since its zone decides which replies are listed.
        let (mut kept, mut replies) = (vec![step.otherwise.clone()], Vec::new());
        let mut lightest_first = step.replies.to_vec();
        lightest_first.sort_by_key(|(_, plan)| plan.weight());
        for (reply, mut answer) in lightest_first {
            if self.checker.position().is_legal(reply) {
                self.checker.make(reply.into());
                answer = self.replace(&answer, &kept).unwrap_or(answer);
                self.checker.take_back();
            }
            if !kept.contains(&answer) {
                kept.push(answer.clone());
            }
            replies.push((reply, answer));
        }
        self.checker.take_back();
        Plan::Step(PlanStep::new(step.attack, replies, step.otherwise.clone(), step.is_mirrored))
    }

    /// One of the plans that are `kept` anyway, if it wins as soon, or else `answer` shrunk.
    fn replace(&mut self, answer: &Plan, kept: &[Plan]) -> Option<Plan> {
        if answer.step().is_none_or(|step| self.done.contains_key(step)) || kept.contains(answer) {
            return Some(self.shrink(answer)?.0);
        }
        let plies = self.checker.attack(answer).ok()?.plies;
        let mut others: Vec<_> = kept.iter().filter(|it| it.weight() <= answer.weight()).collect();
        others.sort_by_key(|other| other.attack() != answer.attack());
        let mut tries = [&Plan::Fours].into_iter().chain(others.into_iter().take(TRIES));
        Some(tries.find_map(|other| self.within(other, plies)).or_else(|| self.shrink(answer))?.0)
    }
}

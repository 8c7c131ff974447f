//! Winning a position with the attacker to move, by the cheapest method that works.

use std::{sync::Arc, time::Duration};

use pentad_core::game::{Move, Point};

use super::{
    choose::Demand,
    defend::{Precedent, SHARED_OUT_AT},
    efforts::{LIGHT, SIBLINGS, THREATS},
    worker::{Failure, Won, Worker},
};
use crate::plan::{Plan, PlanStep};

/// Work that took this long goes into the archive.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

impl Worker<'_> {
    /// `guides` have won this position with a stone or two fewer, and `siblings` after other replies.
    pub fn win(
        &mut self,
        guides: &[Plan],
        siblings: &[Won],
        demand: Demand,
    ) -> Result<Won, Failure> {
        if self.team.must_stop() {
            return Err(Failure::Stopped);
        }
        self.team.report(|| self.hardest_line());
        let known = self.team.notes().won.get(&self.checker.hash()).cloned();
        let known = known.and_then(|plan| self.in_earnest(|worker| worker.check(&plan)));
        if let Some(won) = known.or_else(|| self.win_cheaply(guides, siblings, demand)) {
            self.team.notes().progress.leaves += 1;
            return Ok(won);
        }
        let key = (self.checker.hash(), self.round);
        if let Some(line) = self.team.notes().failed.get(&key) {
            return Err(Failure::Unbeaten(line.clone()));
        }
        let began = self.team.elapsed();
        let result = match self.win_from_the_archive()? {
            Some(won) => Ok(won),
            None => {
                self.searches.push((self.checker.line().len(), began));
                let result = self.win_by_search(guides, siblings, demand);
                self.searches.pop();
                result.and_then(|won| self.keep(won, began))
            }
        };
        let notes = &mut *self.team.notes();
        match &result {
            Ok(won) => {
                let is_new = notes.won.insert(key.0, won.plan.clone()).is_none();
                notes.progress.closed += u64::from(is_new);
            }
            Err(Failure::Unbeaten(line)) => drop(notes.failed.insert(key, line.clone())),
            Err(_) => {}
        }
        result
    }

    fn win_cheaply(&mut self, guides: &[Plan], siblings: &[Won], demand: Demand) -> Option<Won> {
        let mut known =
            [&Plan::Fours].into_iter().chain(guides.iter().filter(|it| it.step().is_some()));
        if let Some(won) = known.find_map(|plan| self.check(plan)) {
            return Some(won);
        }
        // Threats did not win even against one stone fewer, so do not try them.
        if !guides.is_empty() && !guides.iter().any(Plan::is_forcing) {
            return None;
        }
        let reply = self.checker.line().last().and_then(|turn| turn.point());
        let fits = |won: &&Won| {
            won.plan.is_forcing()
                && !guides.contains(&won.plan)
                && reply.is_none_or(|reply| !won.lemma.zone.needs(reply))
        };
        let mut tries: Vec<_> = siblings.iter().filter(fits).map(|won| &won.plan).collect();
        tries.sort_by_key(|plan| plan.weight());
        tries.truncate(SIBLINGS);
        let (light, heavy) = tries.split_at(tries.partition_point(|plan| plan.weight() <= LIGHT));
        [light, heavy].into_iter().zip(THREATS).find_map(|(plans, nodes)| {
            let reused = plans.iter().find_map(|plan| self.check(plan));
            reused.or_else(|| self.win_by_threats(nodes << self.round, demand))
        })
    }

    fn win_by_threats(&mut self, nodes: u64, demand: Demand) -> Option<Won> {
        let found = self.solver().threats(nodes, Some(Move::Pass))?;
        let step = self.checker.finder.step_of(found);
        let won = self.complete(&Plan::Step(step), demand).ok()?;
        if self.team.proving.threads > 1 && won.plan.weight() > LIGHT {
            self.team.notes().won.insert(self.checker.hash(), won.plan.clone());
        }
        Some(won)
    }

    /// Turns what the solver has found for this very position into a plan that is checked.
    pub fn complete(&mut self, sketch: &Plan, demand: Demand) -> Result<Won, Failure> {
        let won = match sketch {
            Plan::Step(step) if sketch.is_forcing() => self.adopt(step),
            Plan::Step(step) if self.checker.position().is_legal(step.attack) => {
                return self.prove_move(
                    step.attack,
                    Some(Precedent { step, is_sketch: true }),
                    demand,
                );
            }
            _ => self.in_earnest(|worker| worker.check(&Plan::Fours)),
        };
        won.ok_or_else(|| self.unbeaten())
    }

    /// Checks a win by threats, and keeps only the replies that need an answer of their own.
    fn adopt(&mut self, full: &Arc<PlanStep>) -> Option<Won> {
        if let Some(won) = self.check(&Plan::Fours) {
            return Some(won);
        }
        if !self.checker.position().is_legal(full.attack) {
            return None;
        }
        let step = self.after(full.attack.into(), |worker| {
            let adopt = |worker: &mut Self, reply: Point| {
                let answer = full.listed(reply)?.step()?;
                Some(worker.after(reply.into(), |worker| worker.adopt(answer))?.plan)
            };
            let mut replies = Vec::new();
            for &(reply, _) in &full.replies {
                if worker.checker.position().is_free(reply) && !worker.makes_a_four(reply) {
                    replies.push((reply, adopt(worker, reply)?));
                }
            }
            replies.retain(|(_, plan)| *plan != Plan::Fours);
            let step = PlanStep::new(full.attack, replies, Plan::Fours, false);
            worker.mend(step, |worker, _, reply| adopt(worker, reply).ok_or(Failure::Stopped)).ok()
        })?;
        self.in_earnest(|worker| worker.check(&Plan::Step(step)))
    }

    fn win_from_the_archive(&mut self) -> Result<Option<Won>, Failure> {
        let Some(archive) = self.team.proving.archive else { return Ok(None) };
        let position = self.checker.position();
        let stored = archive.load(position).map_err(Failure::Archive)?;
        let plan = stored.and_then(|strategy| strategy.plan_for(position));
        Ok(plan.and_then(|plan| self.in_earnest(|worker| worker.check(&plan))))
    }

    fn keep(&self, won: Won, began: Duration) -> Result<Won, Failure> {
        // A shard's lines are all kept, since the run that joins them must not prove them again.
        let is_a_share =
            self.team.proving.shard.count() > 1 && self.checker.line().len() <= SHARED_OUT_AT + 1;
        let took_long = self.team.elapsed() >= began + WORTH_KEEPING;
        if let Some(archive) = self.team.proving.archive
            && (is_a_share || took_long || self.checker.line().is_empty())
        {
            archive.save(&self.strategy_of(&won)).map_err(Failure::Archive)?;
        }
        Ok(won)
    }

    /// Tries the moves that the engine likes, until one is proved or none is good enough.
    fn win_by_search(
        &mut self,
        guides: &[Plan],
        siblings: &[Won],
        demand: Demand,
    ) -> Result<Won, Failure> {
        let (mut tried, mut first_failure) = (Vec::new(), None);
        while let Some(choice) = self.next_choice(guides, &tried, demand) {
            let plans = guides.iter().chain(siblings.iter().map(|won| &won.plan));
            let guide = plans.filter_map(Plan::step).find(|step| step.attack == choice.attack);
            let (guide, demand) =
                (guide.map(|step| Precedent { step, is_sketch: false }), demand.after(&choice));
            let result = match &choice.sketch {
                Some(sketch) => self.complete(sketch, demand),
                None => self.prove_move(choice.attack, guide, demand),
            };
            match result {
                Err(Failure::Unbeaten(line)) => first_failure.get_or_insert(line),
                result => return result,
            };
            self.team.notes().progress.retreats += 1;
            tried.push(choice.attack);
        }
        Err(match (self.unbeaten(), first_failure) {
            (Failure::Unbeaten(_), Some(line)) => Failure::Unbeaten(line),
            (failure, _) => failure,
        })
    }
}

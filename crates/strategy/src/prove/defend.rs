//! Proving a move: an answer to a pass, and one to every reply in that answer's zone.

use std::{collections::VecDeque, sync::Arc};

use pentad_core::{
    board::scramble,
    game::{Move, Point, Symmetry},
};

use super::{
    choose::Demand,
    worker::{Failure, Won, Worker},
};
use crate::plan::{Plan, PlanStep};

/// Lines are divided among the shards at this move: the defender's second.
pub const SHARED_OUT_AT: usize = 3;

/// An earlier win by the move that is being proved.
#[derive(Clone, Copy)]
pub struct Precedent<'a> {
    pub step: &'a Arc<PlanStep>,
    /// Whether the solver made it for this very position, or else it was proved in another.
    pub is_sketch: bool,
}

/// The answers to one move so far.
struct Answers<'a> {
    guide: Option<Precedent<'a>>,
    demand: Demand,
    otherwise: Plan,
    listed: Vec<(Point, Plan)>,
    /// Each distinct plan, with what it showed when it was new.
    plans: Vec<Won>,
}

impl Worker<'_> {
    pub fn prove_move(
        &mut self,
        attack: Point,
        guide: Option<Precedent>,
        demand: Demand,
    ) -> Result<Won, Failure> {
        let step = self.after(attack.into(), |worker| worker.answer_all(attack, guide, demand))?;
        self.in_earnest(|worker| worker.check(&Plan::Step(step))).ok_or_else(|| self.unbeaten())
    }

    fn answer_all(
        &mut self,
        attack: Point,
        guide: Option<Precedent>,
        demand: Demand,
    ) -> Result<Arc<PlanStep>, Failure> {
        if self.checker.grid().five(self.checker.position().to_move()).is_some() {
            return Err(self.unbeaten());
        }
        let idle = self
            .after(Move::Pass, |worker| worker.win_after(Move::Pass, guide, None, &[], demand))?;
        self.checker.expect(&idle.plan);
        let zone = idle.lemma.zone.points(self.checker.grid());
        let mut replies: Vec<_> = self.solver().likeliest().into_iter().map(|it| it.1).collect();
        replies.retain(|&reply| zone.contains(reply));
        let is_mirrored = self.drop_mirror_images(&mut replies, &idle.plan);
        // The answers to the other replies most often serve again once a four has been blocked.
        replies.retain(|&reply| is_mirrored || !self.makes_a_four(reply));

        let otherwise = idle.plan.clone();
        let answers =
            &mut Answers { guide, demand, otherwise, listed: Vec::new(), plans: vec![idle] };
        self.answer_each(replies, answers)?;
        let (mut listed, otherwise) =
            (std::mem::take(&mut answers.listed), answers.otherwise.clone());
        listed.retain(|(_, plan)| is_mirrored || *plan != otherwise);
        self.mend(PlanStep::new(attack, listed, otherwise, is_mirrored), |worker, step, reply| {
            worker.after(reply.into(), |worker| {
                let gap = worker.checker.grid().gap_left_by(reply);
                let block = gap.map(|gap| Plan::Step(step.opened_by(gap)));
                Ok(worker.win_after(reply.into(), guide, block.as_ref(), &[], demand)?.plan)
            })
        })
    }

    /// Keeps, of each set of mirror images, the one furthest from the answer to a pass.
    fn drop_mirror_images(&self, replies: &mut Vec<Point>, otherwise: &Plan) -> bool {
        let maps: Vec<_> = Symmetry::keeping(self.checker.position()).collect();
        // What follows a pass is meant to serve with any stone added.
        let is_real = !self.checker.line().contains(&Move::Pass);
        let Some(attack) = otherwise.attack().filter(|_| is_real && maps.len() > 1) else {
            return false;
        };
        let offset = |at: Point| [at.x().abs_diff(attack.x()), at.y().abs_diff(attack.y())];
        let rank = |at: &Point| (offset(*at).map(|n| u32::from(n).pow(2)).iter().sum::<u32>(), *at);
        let mut kept = Vec::new();
        for &reply in replies.iter() {
            let furthest = maps.iter().map(|map| map.apply(reply)).max_by_key(rank);
            kept.extend(furthest.filter(|image| !kept.contains(image)));
        }
        *replies = kept;
        true
    }

    /// Defers the replies that other threads are working on, and helps with them at the end.
    fn answer_each(&mut self, replies: Vec<Point>, answers: &mut Answers) -> Result<(), Failure> {
        let (team, hash, count) = (self.team, self.checker.hash(), replies.len());
        let line = self.checker.line();
        let is_shared_out = line.len() == SHARED_OUT_AT && !line.contains(&Move::Pass);
        let is_ours = |reply: &Point| {
            let place = u64::from(reply.x()) << 8 | u64::from(reply.y());
            !is_shared_out || team.proving.shard.owns(scramble(hash ^ place))
        };
        let mut open: VecDeque<_> =
            replies.into_iter().filter(is_ours).map(|it| (it, false)).collect();
        let mut result = if open.len() < count { Err(Failure::Elsewhere) } else { Ok(()) };
        team.notes().progress.open += open.len() as u64;
        while let Some((reply, was_put_off)) = open.pop_front() {
            if !team.notes().taken.insert((hash, reply)) && !was_put_off {
                open.push_back((reply, true));
                continue;
            }
            let outcome = self.after(reply.into(), |worker| worker.answer(reply, answers));
            let notes = &mut *team.notes();
            notes.taken.remove(&(hash, reply));
            notes.progress.open -= 1;
            match outcome {
                Ok(()) => {}
                Err(Failure::Elsewhere) => result = outcome,
                Err(_) => {
                    notes.progress.open -= open.len() as u64;
                    return outcome;
                }
            }
        }
        result
    }

    fn answer(&mut self, reply: Point, answers: &mut Answers) -> Result<(), Failure> {
        let Answers { guide, demand, otherwise, plans, .. } = &*answers;
        let won = self.win_after(reply.into(), *guide, Some(otherwise), plans, *demand)?;
        answers.listed.push((reply, won.plan.clone()));
        if answers.plans.iter().all(|known| known.plan != won.plan) {
            answers.plans.push(won);
        }
        Ok(())
    }

    /// Wins after a reply, for which the `guide` may have an answer, or else the `usual` one may do.
    fn win_after(
        &mut self,
        reply: Move,
        guide: Option<Precedent>,
        usual: Option<&Plan>,
        siblings: &[Won],
        demand: Demand,
    ) -> Result<Won, Failure> {
        let own = guide.and_then(|Precedent { step, .. }| match reply {
            Move::Play(point) => step.listed(point),
            Move::Pass => Some(&step.otherwise),
        });
        let sketch = own.filter(|_| guide.is_some_and(|guide| guide.is_sketch));
        if let Some(sketch) = sketch {
            let usual = usual.filter(|it| it.weight() <= sketch.weight());
            match usual
                .and_then(|plan| self.check(plan))
                .map_or_else(|| self.complete(sketch, demand), Ok)
            {
                Err(Failure::Unbeaten(_)) => {}
                result => return result,
            }
        }
        let mut guides: Vec<_> =
            own.filter(|_| sketch.is_none()).into_iter().chain(usual).cloned().collect();
        guides.dedup();
        self.win(&guides, siblings, demand)
    }

    /// Lists each reply that refutes `step` with a new `answer`, until the checker accepts it.
    pub fn mend(
        &mut self,
        mut step: Arc<PlanStep>,
        mut answer: impl FnMut(&mut Self, &Arc<PlanStep>, Point) -> Result<Plan, Failure>,
    ) -> Result<Arc<PlanStep>, Failure> {
        let (ply, mut mended) = (self.checker.line().len(), Vec::new());
        loop {
            let Err(refutation) = self.in_earnest(|worker| worker.checker.defend(&step)) else {
                return Ok(step);
            };
            let reply = refutation.line.get(ply).and_then(|turn| turn.point());
            let reply = reply.filter(|reply| !mended.contains(reply));
            let reply = reply.ok_or_else(|| self.unbeaten())?;
            step = step.with(reply, answer(self, &step, reply)?);
            mended.push(reply);
        }
    }

    /// Whether the attacker's move in this position is one that all shards have to agree on.
    pub fn is_above_the_shards(&self) -> bool {
        self.checker.line().len() < SHARED_OUT_AT
    }

    pub fn makes_a_four(&mut self, reply: Point) -> bool {
        self.checker.after(reply.into(), |checker| checker.grid().gap_left_by(reply).is_some())
    }
}

//! Plans: the proof trees of a strategy. A plan stores moves and no position, so one plan serves
//! every position in which its moves win.

use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use pentad_core::{
    board::scramble,
    game::{Point, Symmetry},
};

/// How the side to move wins. In any plan, a five is made as soon as there is one to make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Plan {
    /// By fours alone, which are left to the solver.
    Fours,
    /// By a stored move.
    Step(Arc<PlanStep>),
}

/// A stored move, and the answer to every reply.
///
/// A reply that is not listed is answered like a pass. But if it puts four stones in a window of
/// five, and that answer does not start on the fifth point, the attacker plays there, and the step
/// answers the next reply too.
#[derive(Debug, PartialEq, Eq)]
pub struct PlanStep {
    digest: u64,
    pub attack: Point,
    /// In the order of their points.
    pub replies: Box<[(Point, Plan)]>,
    /// The answer to a pass.
    pub otherwise: Plan,
    /// Whether a reply stands for its mirror images, where the position has any.
    pub is_mirrored: bool,
    is_forcing: bool,
    weight: u32,
    height: u16,
}

impl Hash for PlanStep {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

impl PlanStep {
    pub fn new(
        attack: Point,
        mut replies: Vec<(Point, Plan)>,
        otherwise: Plan,
        is_mirrored: bool,
    ) -> Arc<Self> {
        replies.sort_by_key(|&(reply, _)| reply);
        let mix = |digest: u64, point: Point, plan: &Plan| {
            let point = u64::from(point.x()) << 8 | u64::from(point.y());
            scramble(digest.rotate_left(17) ^ point ^ plan.digest())
        };
        let start = mix(is_mirrored.into(), attack, &otherwise);
        let digest = replies.iter().fold(start, |digest, (reply, plan)| mix(digest, *reply, plan));
        let sequels = || replies.iter().map(|(_, plan)| plan).chain([&otherwise]);
        Arc::new(Self {
            digest,
            attack,
            is_mirrored,
            is_forcing: otherwise == Plan::Fours && sequels().all(Plan::is_forcing),
            weight: sequels().map(Plan::weight).fold(1, u32::saturating_add),
            height: sequels().map(Plan::height).max().unwrap_or(0).saturating_add(1),
            replies: replies.into(),
            otherwise,
        })
    }

    pub fn listed(&self, reply: Point) -> Option<&Plan> {
        let index = self.replies.binary_search_by_key(&reply, |&(reply, _)| reply).ok()?;
        Some(&self.replies[index].1)
    }

    /// The same answers after another move.
    pub fn opened_by(&self, attack: Point) -> Arc<Self> {
        Self::new(attack, self.replies.to_vec(), self.otherwise.clone(), self.is_mirrored)
    }

    /// The same step with one more listed reply, or another answer to a listed one.
    pub fn with(&self, reply: Point, answer: Plan) -> Arc<Self> {
        let others = self.replies.iter().filter(|&&(listed, _)| listed != reply).cloned();
        let replies = others.chain([(reply, answer)]).collect();
        Self::new(self.attack, replies, self.otherwise.clone(), self.is_mirrored)
    }

    /// Whether the move threatens no win by fours.
    pub fn is_quiet(&self) -> bool {
        self.otherwise != Plan::Fours
    }
}

impl Plan {
    pub fn step(&self) -> Option<&Arc<PlanStep>> {
        match self {
            Self::Step(step) => Some(step),
            Self::Fours => None,
        }
    }

    pub fn attack(&self) -> Option<Point> {
        self.step().map(|step| step.attack)
    }

    /// Whether it has only fours and threats.
    pub fn is_forcing(&self) -> bool {
        self.step().is_none_or(|step| step.is_forcing)
    }

    /// Its steps, each counted as often as it is reached.
    pub fn weight(&self) -> u32 {
        self.step().map_or(0, |step| step.weight)
    }

    /// The most steps in a line.
    pub fn height(&self) -> u16 {
        self.step().map_or(0, |step| step.height)
    }

    pub fn digest(&self) -> u64 {
        match self {
            Self::Fours => scramble(1),
            Self::Step(step) => step.digest,
        }
    }

    /// Its distinct steps, each after all those that it leads to.
    pub fn steps(&self) -> Vec<Arc<PlanStep>> {
        let mut steps = Vec::new();
        self.rebuilt(&mut HashMap::new(), &mut |step, _| {
            steps.push(step.clone());
            Self::Fours
        });
        steps
    }

    /// The plan for a position's image.
    pub fn turned(&self, map: Symmetry) -> Self {
        self.rebuilt(&mut HashMap::new(), &mut |step, new| {
            let replies = step.replies.iter().map(|(at, plan)| (map.apply(*at), new(plan)));
            let (attack, otherwise) = (map.apply(step.attack), new(&step.otherwise));
            Self::Step(PlanStep::new(attack, replies.collect(), otherwise, step.is_mirrored))
        })
    }

    /// Replaces each distinct step, from the last moves up. `replace` can look up what has become
    /// of the step's answers.
    fn rebuilt(
        &self,
        done: &mut HashMap<Arc<PlanStep>, Self>,
        replace: &mut impl FnMut(&Arc<PlanStep>, &dyn Fn(&Self) -> Self) -> Self,
    ) -> Self {
        let Some(step) = self.step() else { return self.clone() };
        if let Some(plan) = done.get(step) {
            return plan.clone();
        }
        for answer in [&step.otherwise].into_iter().chain(step.replies.iter().map(|(_, it)| it)) {
            answer.rebuilt(done, replace);
        }
        let plan = replace(step, &|old| old.step().map_or(old, |step| &done[step]).clone());
        done.insert(step.clone(), plan.clone());
        plan
    }
}

//! The store of proof trees, called plans. Equal subtrees are stored once, so they form a DAG.

use std::collections::HashMap;

use super::table::KeyMap;
use crate::{
    board::scramble,
    game::Point,
    proof::{Proof, ProofNode},
};

/// A plan in [`Plans`]: an attacking move, and the index of the answers to its replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlanId {
    pub attack: Point,
    /// An index into [`Plans::answers`].
    answers: u32,
}

impl PlanId {
    /// A move that wins on the spot.
    pub fn five(attack: Point) -> Self {
        Self { attack, answers: 0 }
    }

    /// A four that no legal reply stops.
    pub fn unstoppable(attack: Point) -> Self {
        Self { attack, answers: 1 }
    }

    /// The same answers, for another move that reaches the same position.
    pub fn opened_by(self, attack: Point) -> Self {
        Self { attack, ..self }
    }

    pub fn key(self) -> u64 {
        scramble(u64::from(self.answers) << 16 | self.attack.index() as u64)
    }
}

#[derive(Clone, Copy)]
struct Answers {
    /// Where the listed replies lie in [`Plans::replies`].
    first: u32,
    count: u16,
    otherwise: Option<PlanId>,
    /// The longest defence, from the attack to the five.
    plies: u16,
    only_fours: bool,
}

pub struct Plans {
    answers: Vec<Answers>,
    replies: Vec<(Point, PlanId)>,
    by_content: KeyMap<u32>,
    max_bytes: usize,
}

impl Plans {
    pub fn new(max_bytes: usize) -> Self {
        let leaf = |plies| Answers { first: 0, count: 0, otherwise: None, plies, only_fours: true };
        let answers = vec![leaf(1), leaf(3)];
        Self { answers, replies: Vec::new(), by_content: KeyMap::default(), max_bytes }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_bytes);
    }

    /// Counts the room that the vectors and the map need while they double.
    pub fn is_full(&self) -> bool {
        let each = 2 * size_of::<Answers>() + KeyMap::<u32>::PEAK_BYTES_PER_ENTRY;
        self.answers.len() * each + 2 * size_of_val(&self.replies[..]) >= self.max_bytes
    }

    /// The plan that meets each of `replies` with its own plan, and any other with `otherwise`.
    pub fn join(
        &mut self,
        attack: Point,
        replies: &mut [(Point, PlanId)],
        otherwise: Option<PlanId>,
    ) -> PlanId {
        if replies.is_empty() && otherwise.is_none() {
            return PlanId::unstoppable(attack);
        }
        replies.sort_unstable_by_key(|&(reply, _)| reply);
        let listed = replies.iter().copied().filter(|&(_, plan)| Some(plan) != otherwise);
        let content =
            listed.clone().fold(otherwise.map_or(0, PlanId::key), |key, (reply, plan)| {
                scramble(key ^ plan.key().rotate_left(1) ^ reply.index() as u64)
            });
        if let Some(&answers) = self.by_content.get(&content) {
            return PlanId { attack, answers };
        }
        let sequels = listed.clone().map(|(_, plan)| plan).chain(otherwise);
        let plies = 2 + sequels.clone().map(|plan| self.plies(plan)).max().unwrap_or(1);
        let only_fours = otherwise.is_none() && sequels.clone().all(|plan| self.is_fours(plan));
        let (answers, first) = (self.answers.len() as u32, self.replies.len());
        self.replies.extend(listed);
        let (first, count) = (first as u32, (self.replies.len() - first) as u16);
        self.answers.push(Answers { first, count, otherwise, plies, only_fours });
        self.by_content.insert(content, answers);
        PlanId { attack, answers }
    }

    /// The replies that have a plan of their own, in order of their points.
    pub fn replies(&self, plan: PlanId) -> &[(Point, PlanId)] {
        let answers = self.answers[plan.answers as usize];
        &self.replies[answers.first as usize..][..answers.count.into()]
    }

    pub fn otherwise(&self, plan: PlanId) -> Option<PlanId> {
        self.answers[plan.answers as usize].otherwise
    }

    pub fn answer(&self, plan: PlanId, reply: Point) -> Option<PlanId> {
        let replies = self.replies(plan);
        let listed = replies.binary_search_by_key(&reply, |&(reply, _)| reply);
        listed.ok().map(|index| replies[index].1).or(self.otherwise(plan))
    }

    /// The length of the win against the longest defence, the five included.
    pub fn plies(&self, plan: PlanId) -> u16 {
        self.answers[plan.answers as usize].plies
    }

    /// Numbers the plans that `root` leads to, nearest first.
    pub fn to_proof(&self, root: PlanId) -> Proof {
        let (mut order, mut numbers) = (vec![root], HashMap::from([(root, 0)]));
        let mut nodes = Vec::new();
        while let Some(&plan) = order.get(nodes.len()) {
            let mut number = |plan| {
                *numbers.entry(plan).or_insert_with(|| {
                    order.push(plan);
                    order.len() - 1
                })
            };
            let replies = self.replies(plan).iter().map(|&(to, plan)| (to, number(plan))).collect();
            let otherwise = self.otherwise(plan).map(number);
            nodes.push(ProofNode { attack: plan.attack, replies, otherwise });
        }
        Proof { nodes }
    }

    /// Whether every attack of the plan is a four.
    pub fn is_fours(&self, plan: PlanId) -> bool {
        self.answers[plan.answers as usize].only_fours
    }
}

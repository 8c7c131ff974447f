//! The teacher's Monte Carlo tree search (PUCT), whose leaves are evaluated in batches.

use std::iter::zip;

use bytemuck::{Pod, Zeroable};
use pentad_core::{board::Board, game::Point};
use pentad_lab::training::samples::PolicyTarget;
use rand::{Rng, RngExt};

use crate::{
    record::{Record, Value},
    situation::Situation,
};

const MOVES: usize = 16;
const EXPLORATION: f32 = 0.7;
/// First play urgency: how much worse than its parent an untried move counts.
const URGENCY: f32 = 0.1;
/// A move that lags this far behind the most visited one counts e times less in its parent's value.
const LAG_SCALE: f32 = 0.1;
/// The share of the engine's choices in the root's priors, and in what it explores.
const HINT_IN_PRIORS: f32 = 0.15;
const HINT_IN_EXPLORATION: f32 = 0.3;
/// What the engine's choices add up to. The rest keeps all other moves from being forgotten.
const HINTED: f32 = 0.97;
// What the logit of a visited move's target is made of.
const PER_PRIOR: f32 = 0.6;
const PER_VALUE: f32 = 2.5;
const IF_BEST: f32 = 0.5;

/// What the teacher makes of a [`Record`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Answer {
    pub value: Value,
    /// The likeliest moves.
    pub chances: [f32; MOVES],
    pub cells: [f32; MOVES],
}

#[derive(Default)]
pub struct Node {
    pub value: Value,
    /// The teacher's own value, if it was asked.
    estimate: Option<Value>,
    visits: u32,
    pub is_proven: bool,
    /// The place of its question in the batch, until that is answered.
    question: Option<usize>,
    edges: Vec<Edge>,
}

struct Edge {
    point: Point,
    prior: f32,
    /// The prior by which it is explored.
    appeal: f32,
    /// Descents since the last answers.
    in_flight: u32,
    child: Option<Box<Node>>,
}

impl Edge {
    fn new(point: Point, prior: f32) -> Self {
        Self { point, prior, appeal: prior, in_flight: 0, child: None }
    }

    fn visits(&self) -> f32 {
        self.child.as_ref().map_or(0.0, |child| child.visits as f32)
    }

    /// For the side that plays it.
    fn value(&self) -> Option<Value> {
        self.child.as_ref().filter(|child| child.visits > 0).map(|child| child.value.flipped())
    }

    fn proven(&self) -> Option<Value> {
        self.child.as_ref().filter(|child| child.is_proven).and(self.value())
    }

    /// Higher for a better move to play.
    fn merit(&self) -> f32 {
        let certainty = self.proven().map_or(0.0, |value| 100.0 * (value.win - 0.5));
        self.value().map_or(-50.0, |value| self.visits().ln() + 4.0 * value.logit() + certainty)
    }
}

impl Node {
    pub fn is_evaluated(&self) -> bool {
        self.estimate.is_some()
    }

    /// Goes down to a new leaf, and adds a question about it if it needs one.
    pub fn descend(&mut self, board: &mut Board, questions: &mut Vec<Record>) {
        if self.visits == 0 && self.edges.is_empty() && self.question.is_none() {
            self.discover(board, questions);
        }
        if self.is_proven {
            self.visits += 1;
        } else if let Some(edge) = self.select() {
            edge.in_flight += 1;
            board.play(edge.point);
            edge.child.get_or_insert_default().descend(board, questions);
            board.undo();
            self.back_up();
        }
    }

    fn discover(&mut self, board: &mut Board, questions: &mut Vec<Record>) {
        match Situation::of(board) {
            Situation::Settled(value) => (self.value, self.is_proven) = (value, true),
            Situation::WinByFours(_) => (self.value, self.is_proven) = (Value::WON, true),
            Situation::Forced(blocks) => {
                let prior = 1.0 / blocks.len() as f32;
                self.edges = blocks.iter().map(|&block| Edge::new(block, prior)).collect();
            }
            Situation::Open(moves) => {
                self.question = Some(questions.len());
                questions.push(Record::of(board, &moves));
            }
        }
    }

    fn select(&mut self) -> Option<&mut Edge> {
        let tried: f32 = self.edges.iter().filter(|e| e.child.is_some()).map(|e| e.appeal).sum();
        let untried = self.value.win - URGENCY * tried.sqrt();
        let in_flight: u32 = self.edges.iter().map(|edge| edge.in_flight).sum();
        let reach = EXPLORATION * ((self.visits + in_flight).max(1) as f32).sqrt();
        let bound = |edge: &Edge| {
            let visits = 1.0 + edge.visits() + edge.in_flight as f32;
            edge.value().map_or(untried, |value| value.win) + reach * edge.appeal / visits
        };
        let open = self.edges.iter_mut().filter(|edge| edge.proven() != Some(Value::LOST));
        open.map(|edge| (bound(edge), edge)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// Takes in the answers to the questions of the last descents.
    pub fn receive(&mut self, answers: &[Answer], side: u8) {
        if let Some(answer) = self.question.take().map(|place| &answers[place]) {
            let edge = |(&chance, &cell): (&f32, &f32)| {
                let [x, y] = [cell as usize % side as usize, cell as usize / side as usize];
                Some(Edge::new(Point::new(x as u8, y as u8).filter(|_| chance > 0.0)?, chance))
            };
            self.edges = zip(&answer.chances, &answer.cells).filter_map(edge).collect();
            self.estimate = Some(answer.value);
        }
        for edge in &mut self.edges {
            if let (1.., Some(child)) = (std::mem::take(&mut edge.in_flight), &mut edge.child) {
                child.receive(answers, side);
            }
        }
        self.back_up();
    }

    fn back_up(&mut self) {
        if self.edges.is_empty() {
            return;
        }
        let visits: f32 = self.edges.iter().map(Edge::visits).sum();
        self.visits = u32::from(self.estimate.is_some()) + visits as u32;
        let proven = self.edges.iter().filter_map(Edge::proven);
        let best = proven.clone().max_by(|a, b| a.win.total_cmp(&b.win));
        self.is_proven = best == Some(Value::WON) || proven.count() == self.edges.len();
        self.value = best.filter(|_| self.is_proven).unwrap_or_else(|| self.mean());
    }

    /// Of the estimate and the moves, in which those that were only tried count little.
    fn mean(&self) -> Value {
        let open = self.edges.iter().filter(|edge| edge.proven() != Some(Value::LOST));
        let moves = open.filter_map(|edge| Some((edge.visits(), edge.value()?)));
        let leader = moves.clone().max_by(|a, b| (a.0 + a.1.win).total_cmp(&(b.0 + b.1.win)));
        let mut mean = self.estimate.unwrap_or(Value::DRAWN);
        let mut total = f32::from(self.estimate.is_some());
        let Some((_, leader)) = leader else {
            // Each move that was tried has lost, which bodes ill for the others.
            let lost = self.edges.iter().filter(|edge| edge.proven().is_some());
            return mean.towards(Value::LOST, 0.5 * lost.map(|edge| edge.prior).sum::<f32>());
        };
        for (visits, value) in moves {
            let weight = visits * ((value.win - leader.win) / LAG_SCALE).min(0.0).exp();
            total += weight;
            mean = mean.towards(value, weight / total);
        }
        mean
    }

    /// Makes an evaluated node the root: it heeds the engine's choices, and explores at random.
    pub fn become_root(&mut self, hints: &[PolicyTarget], rng: &mut impl Rng) {
        for edge in &mut self.edges {
            let gumbel = -(-rng.random_range(1e-6..1.0f32).ln()).ln();
            edge.appeal = edge.prior.powf(0.8) * (0.5 * gumbel).exp();
        }
        let total: f32 = self.edges.iter().map(|edge| edge.appeal).sum();
        for edge in &mut self.edges {
            edge.appeal *= (1.0 - HINT_IN_EXPLORATION) / total;
            edge.prior *= 1.0 - HINT_IN_PRIORS;
        }
        let hinted = hints.iter().map(PolicyTarget::chance).sum::<f32>() / HINTED;
        for hint in hints {
            let known = self.edges.iter().position(|edge| edge.point == hint.point);
            let index = known.unwrap_or_else(|| {
                self.edges.push(Edge::new(hint.point, 0.0));
                self.edges.len() - 1
            });
            self.edges[index].appeal += HINT_IN_EXPLORATION * hint.chance();
            self.edges[index].prior += HINT_IN_PRIORS * hint.chance() / hinted;
        }
        self.back_up();
    }

    pub fn best(&self) -> Option<Point> {
        let merit = |edge: &Edge| edge.merit() + 1e-3 * edge.prior;
        self.edges.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|edge| edge.point)
    }

    /// The improved policy. The visited moves share their priors anew, and the others keep theirs.
    pub fn improved_policy(&self) -> impl Iterator<Item = (Point, f32)> {
        // Where most games are drawn, small differences in the value mean more.
        let (per_value, best) = (PER_VALUE / (1.0 - 0.8 * self.value.draw), self.best());
        let odds = move |edge: &Edge| {
            let lead = (per_value * (edge.value()?.logit() - self.value.logit())).clamp(-12.0, 12.0);
            let bonus = if Some(edge.point) == best { IF_BEST } else { 0.0 };
            Some(edge.prior.powf(PER_PRIOR) * (lead + bonus).exp())
        };
        let visited = self.edges.iter().filter(|edge| edge.value().is_some());
        let scale = visited.map(|edge| edge.prior).sum::<f32>()
            / self.edges.iter().filter_map(odds).sum::<f32>();
        self.edges.iter().map(move |e| (e.point, odds(e).map_or(e.prior, |odds| odds * scale)))
    }

    /// What is known of the position after a move.
    pub fn after(self, point: Point) -> Self {
        let edge = self.edges.into_iter().find(|edge| edge.point == point);
        edge.and_then(|edge| edge.child).map_or_else(Self::default, |child| *child)
    }
}

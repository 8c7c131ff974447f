//! Which searches come next, by drop-out expansion: a line costs more with each move, and with all
//! the score that its moves give away. The cheapest line that leaves the book is searched first.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use anyhow::Result;
use pentad_core::{
    engine::Query,
    game::{Colour, Point, Position},
    shard::Shard,
};

use crate::{
    Book, Evaluation,
    evaluation::is_decisive,
    key::{Key, Place, Spot, digest},
    learn::{Lesson, Need, is_skipped},
    node::Node,
};

/// The moves that one search scores.
const LINES: usize = 3;
/// The cost of any move, even a forced one.
const PLY_COST: f64 = 0.1;
/// The score given away that makes a move e times less likely, for the book's own side.
const OWN_SLACK: f64 = 20.0;
/// The same for its opponent, who must be met wherever it strays.
const OPPONENT_SLACK: f64 = 35.0;
/// How far the best move without a score usually falls below its bound.
const REST_DISCOUNT: f64 = 15.0;
/// Past this score a game is as good as decided, and more study gains little.
const LOPSIDED: f64 = 400.0;

/// The cost of a move that gives this much score away: minus the logarithm of its chance.
pub fn cost_of(given_away: i32) -> f64 {
    PLY_COST + f64::from(given_away.max(0)) / OPPONENT_SLACK
}

/// A place where a book is to grow. The cheapest is served first.
#[derive(Clone, Debug)]
pub struct Goal {
    position: Position,
    cost: f64,
    /// How many moves need a score, and among which. `None` asks for growth in depth.
    moves: Option<(usize, Vec<Point>)>,
}

impl Goal {
    /// Grows the lines that follow a position, for both sides.
    pub fn deepen(position: Position, cost: f64) -> Self {
        Self { position, cost, moves: None }
    }

    /// Scores the best `lines` moves that are not mirror images, among `only` unless it is empty.
    pub fn score(position: Position, cost: f64, lines: usize, only: Vec<Point>) -> Self {
        Self { position, cost, moves: Some((lines, only)) }
    }
}

/// A line on its way through the book. The cheapest is the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: Reverse<u64>,
    key: Key,
    aim: Aim,
    /// Whether the line is one of this shard's own, past the trunk that all shards share.
    is_owned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Aim {
    /// Goes on, with the book's side to move or its opponent.
    Descend { is_own_turn: bool },
    /// Scores more moves here.
    Widen,
    /// Serves the goal with this index.
    Score(usize),
}

pub struct Frontier<'a> {
    pub book: &'a Book,
    /// The nodes of each search.
    pub effort: u64,
    pub shard: Shard,
    /// The searches begun, each with the number of points that it left out.
    pub begun: HashSet<(Key, usize)>,
}

impl Frontier<'_> {
    /// The next searches, cheapest first: `least` if there are so many, and more in a large book,
    /// so that the walk takes a small share of the time.
    pub fn next(&self, goals: &[Goal], least: usize) -> Result<Vec<(Key, Lesson)>> {
        const STEPS_A_SEARCH: usize = 100;
        let mut open: BinaryHeap<_> = goals.iter().enumerate().flat_map(first_steps).collect();
        let (mut seen, mut lessons) = (HashSet::new(), Vec::<(Key, Lesson)>::new());
        while lessons.len() < least + seen.len() / STEPS_A_SEARCH
            && let Some(step) = open.pop()
        {
            if !seen.insert((step.key.clone(), step.aim)) {
                continue;
            }
            let node = self.book.node(&step.key)?.unwrap_or_default();
            let lesson = match step.aim {
                Aim::Score(index) => self.scoring(&goals[index], &node),
                _ if node.verdict(&step.key).is_some_and(Evaluation::is_decided) => None,
                Aim::Widen => self.lesson(&step.key.setup().position()?, &node, LINES, &[]),
                Aim::Descend { is_own_turn } => {
                    self.descend(&step, &node, is_own_turn, &mut open)?;
                    None
                }
            };
            let is_new = |lesson: &Lesson| {
                !self.begun.contains(&(step.key.clone(), lesson.query.excluded.len()))
                    && !lessons.iter().any(|(key, _)| *key == step.key)
            };
            lessons.extend(lesson.filter(is_new).map(|lesson| (step.key, lesson)));
        }
        Ok(lessons)
    }

    fn descend(
        &self,
        step: &Step,
        node: &Node,
        is_own_turn: bool,
        open: &mut BinaryHeap<Step>,
    ) -> Result<()> {
        let (key, cost) = (&step.key, f64::from_bits(step.cost.0));
        let need = Need::of(&Query::nodes(self.effort), &key.setup().position()?, 1);
        let is_complete = node.is_complete(key);
        let lead = node.verdict(key).map_or(0.0, |verdict| f64::from(verdict.value).abs());
        let disinterest = (lead - LOPSIDED).max(0.0) / LOPSIDED * 2.0;
        let widen = |cost| Step::new(cost + disinterest, key.clone(), Aim::Widen, step.is_owned);
        if !is_complete && !node.surveys().any(|survey| need.accepts(survey)) {
            open.push(widen(cost));
            return Ok(());
        }
        for (spot, added) in move_costs(node, is_complete, is_own_turn) {
            let Some(spot) = spot else {
                open.push(widen(cost + added));
                continue;
            };
            let (child, cost) = (key.child(spot), cost + added + PLY_COST);
            let leaves_trunk =
                !step.is_owned && cost > f64::from(4 * self.shard.count().min(1 << 20)).ln();
            if !leaves_trunk || self.shard.owns(digest(child.bytes())) {
                let aim = Aim::Descend { is_own_turn: !is_own_turn };
                open.push(Step::new(cost, child, aim, step.is_owned || leaves_trunk));
            }
        }
        Ok(())
    }

    fn scoring(&self, goal: &Goal, node: &Node) -> Option<Lesson> {
        let (position, (lines, only)) = (&goal.position, goal.moves.as_ref()?);
        let (place, mut lesson) =
            (Place::of(position)?, self.lesson(position, node, *lines, only)?);
        let mut wanted = Query::default();
        wanted.only.clone_from(only);
        // Unless a search has ranked the moves of `only`, those known are taken for the best.
        let rest = if only.is_empty() { node.rest().unwrap_or(i16::MAX) } else { i16::MIN };
        let known = lesson.known.iter().filter(|&&(spot, verdict)| {
            verdict.value >= rest && !is_skipped(&wanted, &place, spot)
        });
        lesson.query.lines = lines.checked_sub(known.count()).filter(|&missing| missing > 0)?;
        Some(lesson)
    }

    fn lesson(
        &self,
        position: &Position,
        node: &Node,
        lines: usize,
        only: &[Point],
    ) -> Option<Lesson> {
        let mut query = Query::nodes(self.effort);
        (query.analysis, query.distinct, query.lines, query.only) =
            (true, true, lines, only.into());
        let need = Need::of(&query, position, 1);
        let lesson = Lesson::new(position, &Place::of(position)?, node, &query, need);
        (position.outcome().is_none() && lesson.has_moves()).then_some(lesson)
    }
}

impl Step {
    fn new(cost: f64, key: Key, aim: Aim, is_owned: bool) -> Self {
        // The bits of positive numbers sort as the numbers do.
        Self { cost: Reverse(cost.max(f64::MIN_POSITIVE).to_bits()), key, aim, is_owned }
    }
}

fn first_steps((index, goal): (usize, &Goal)) -> Vec<Step> {
    let Some(Place { key, .. }) = Place::of(&goal.position) else { return Vec::new() };
    let step = |aim| Step::new(goal.cost, key.clone(), aim, false);
    let for_side = |side| step(Aim::Descend { is_own_turn: side == goal.position.to_move() });
    match goal.moves {
        Some(_) => vec![step(Aim::Score(index))],
        None => Colour::BOTH.map(for_side).into(),
    }
}

/// Minus the logarithm of the chance of each open move, and of the rest, which is `None`.
///
/// The book's side goes by the backed-up scores. Its opponent also plays what only looks good.
fn move_costs(node: &Node, is_complete: bool, is_own_turn: bool) -> Vec<(Option<Spot>, f64)> {
    let mut choices = node.choices();
    choices.retain(|(_, verdict)| !verdict.is_decided());
    let impression =
        |spot| node.link(spot).and_then(|link| link.impression).filter(|_| !is_own_turn);
    let mut scores: Vec<_> = (choices.iter())
        .map(|&(spot, verdict)| (Some(spot), verdict.value, impression(spot)))
        .collect();
    let rest = node.rest().filter(|&rest| !is_complete && !is_decisive(rest));
    scores.extend(rest.map(|rest| (None, rest, Some(rest).filter(|_| !is_own_turn))));

    let best = scores.iter().map(|&(_, value, _)| value).max().unwrap_or(0);
    let best_looking = scores.iter().filter_map(|&(.., looks)| looks).max().unwrap_or(0);
    let slack = if is_own_turn { OWN_SLACK } else { OPPONENT_SLACK };
    let costs = scores.iter().map(|&(spot, value, looks)| {
        let gap = |best, value| f64::from(best) - f64::from(value);
        let given_away = gap(best, value).min(looks.map_or(f64::MAX, |it| gap(best_looking, it)));
        (spot, (given_away + if spot.is_none() { REST_DISCOUNT } else { 0.0 }) / slack)
    });
    let total: f64 = costs.clone().map(|(_, cost)| (-cost).exp()).sum();
    costs.map(|(spot, cost)| (spot, cost + total.ln())).collect()
}

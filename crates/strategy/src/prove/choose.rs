//! Which move to try. A *sketch* is an unproved win of the solver's, against the likeliest replies
//! only. Sketches give the smallest proofs, but only near the end of a win. Elsewhere the engine
//! chooses: the lower its score, the larger the proof, and the longer it searches.

use pentad_core::{engine::Query, game::Point, score::DECISIVE};

use super::{efforts::*, worker::Worker};
use crate::plan::Plan;

#[derive(Clone, Debug)]
pub struct MoveToTry {
    pub attack: Point,
    score: i32,
    /// The nodes of the search that chose it.
    nodes: u64,
    /// The solver's sketch of the proof.
    pub sketch: Option<Plan>,
}

/// The scores that a line must keep. If they fall, it is given up and an earlier move is changed.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The least score of a move that is tried.
    bar: i32,
    /// The score of the attacker's last move.
    expected: i32,
    /// The longest search that may be made.
    nodes: u64,
    round: u8,
}

impl Demand {
    pub fn at_the_root(round: u8) -> Self {
        let bar = FIRST_BAR - FIRST_BAR / 2 * i32::from(round);
        Self { bar, expected: 0, nodes: LONGEST_SEARCH << round, round }
    }

    pub fn after(self, choice: &MoveToTry) -> Self {
        let (expected, rounds) = (choice.score.min(EASY), 1 + i32::from(self.round));
        let bar = (self.bar + BAR_RISE / rounds).max(expected - MOST_FALL * rounds);
        let nodes = self.nodes.min((GROWTH * GROWTH * choice.nodes) << self.round);
        Self { bar, expected, nodes, ..self }
    }
}

impl Worker<'_> {
    /// The move to try after those that have failed.
    pub fn next_choice(
        &mut self,
        guides: &[Plan],
        tried: &[Point],
        demand: Demand,
    ) -> Option<MoveToTry> {
        let key = (self.checker.hash(), self.round);
        let made =
            self.team.notes().choices.get(&key).and_then(|all| all.get(tried.len()).cloned());
        if let Some(choice) = made.filter(|choice| self.checker.position().is_legal(choice.attack))
        {
            return Some(choice);
        }
        if tried.len() >= MOVES_TRIED + 2 * usize::from(self.round) {
            return None;
        }
        // Each run and each shard must make the same first moves, whatever it has searched before.
        if self.is_above_the_shards() {
            self.forget();
        }
        let guided = tried.is_empty().then(|| self.follow_a_guide(guides, demand)).flatten();
        let choice = guided.or_else(|| self.think(tried, demand))?;
        let notes = &mut *self.team.notes();
        let choices = notes.choices.entry(key).or_default();
        if choices.len() == tried.len() {
            choices.push(choice.clone());
        }
        let first =
            choices.get(tried.len()).filter(|it| self.checker.position().is_legal(it.attack));
        Some(first.cloned().unwrap_or(choice))
    }

    /// The move of a *guide*, a plan that won a similar position, if that move is still good. Most
    /// of the guide's proof can then be reused.
    fn follow_a_guide(&mut self, guides: &[Plan], demand: Demand) -> Option<MoveToTry> {
        let attack = guides.iter().filter(|it| !it.is_forcing()).find_map(Plan::attack)?;
        let mut query = Query::nodes(SHORTEST_SEARCH / 2);
        query.only = vec![self.checker.position().is_legal(attack).then_some(attack)?];
        let least = (demand.expected + GUIDE_MARGIN).min(GOOD_GUIDE).max(demand.bar);
        self.search(query).filter(|choice| choice.score >= least)
    }

    /// Lets the solver and the engine take ever longer turns.
    fn think(&mut self, tried: &[Point], demand: Demand) -> Option<MoveToTry> {
        let mut query = Query::default();
        (query.excluded, query.distinct) = (tried.to_vec(), true);
        if tried.is_empty() && self.checker.position().moves().is_empty() {
            query.only = vec![self.checker.position().size().centre()]; // It has the most symmetry.
        }
        let (mut nodes, mut enough, mut score) = (SHORTEST_SEARCH, EASY, EASY);
        loop {
            if tried.is_empty()
                && nodes <= LAST_SKETCH
                && score >= WORTH_A_SKETCH
                && let Some(choice) = self.sketch(nodes)
            {
                return Some(choice);
            }
            query.nodes = Some(nodes);
            let choice = self.search(query.clone())?;
            score = choice.score;
            let is_enough = score >= enough.max(demand.bar) && nodes > SHORTEST_SEARCH;
            if is_enough || nodes >= demand.nodes || score <= -DECISIVE {
                return (score >= demand.bar).then_some(choice);
            }
            (nodes, enough) = (GROWTH * nodes, enough - SCORE_PER_GROWTH);
        }
    }

    fn sketch(&mut self, nodes: u64) -> Option<MoveToTry> {
        let found = self.solver().sketch(SKETCH_SHARE * nodes, SKETCHED_REPLIES)?;
        let sketch = Some(Plan::Step(self.checker.finder.step_of(found)));
        Some(MoveToTry { attack: found.attack(), score: SKETCH_SCORE, nodes, sketch })
    }

    fn search(&mut self, mut query: Query) -> Option<MoveToTry> {
        (query.analysis, query.clock.turn) = (true, self.team.time_left());
        let position = self.checker.position();
        let poll = |_: &_| _ = self.team.must_stop();
        let report = self.engine.search_with(position, &query, &self.team.halt, poll).ok()?;
        let (attack, score, nodes) = (report.best_move(), report.score().value(), query.nodes?);
        let is_new = position.is_legal(attack) && !query.excluded.contains(&attack);
        (is_new && !self.team.must_stop()).then_some(MoveToTry {
            attack,
            score,
            nodes,
            sketch: None,
        })
    }
}

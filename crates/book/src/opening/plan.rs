//! Which searches an opening rule's choices depend on, and how much each matters.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use pentad_core::{
    game::{Point, Position},
    opening::{Action, Choice},
};

use super::{
    stage::{Situation, Stage},
    values::Valuer,
};
use crate::{Book, Goal, cost_of};

/// The moves that are scored at first, where the opening ends with them and where it goes on.
const LAST_MOVES: usize = 3;
const FOURTH_MOVES: usize = 6;
const FIFTH_MOVES: usize = 12;
/// The cost of scoring twice as many.
const WIDENING_COST: f64 = 2.5;
/// Later choices make up for much that one of the first four stones gives away.
const FORGIVENESS: i32 = 6;
/// No action at the first stage costs more, so that each gets a score of its own.
const MOST_AT_FIRST: f64 = 3.0;
/// After four stones, only this many stones to place are spared so.
const SPARED_FIFTHS: usize = 8;
/// An offered move that seems better than the worst still spoils the offer if it is refuted, so its
/// lead counts for this much less.
const DISTRUST: i32 = 4;
/// The cost of naming fifth moves, beside that of searching one of them.
const NAMING_COST: f64 = 1.0;

/// The best `lines` moves of a position need a score, among `only` unless that is empty.
#[derive(Clone, Debug)]
pub(super) struct Want {
    pub position: Position,
    pub lines: usize,
    pub only: Vec<Point>,
    pub cost: f64,
}

impl Want {
    pub fn key(&self) -> (Vec<Point>, usize, usize) {
        (self.position.moves().into(), self.lines, self.only.len())
    }
}

pub(super) struct Plan<'a> {
    valuer: Valuer<'a>,
    most_cost: f64,
    most_offers: usize,
    reached: HashMap<Situation, f64>,
    /// By moves, and by the number of points to choose from.
    wants: BTreeMap<(Vec<Point>, usize), Want>,
    /// The positions in which ordinary play begins.
    ends: Costs,
}

/// Positions by their moves, each with its cost.
type Costs = BTreeMap<Vec<Point>, (Position, f64)>;

impl Stage {
    /// Where a book is to grow, if both sides choose as the opening rule lets them.
    pub fn goals(&self, book: &Book) -> Result<Vec<Goal>> {
        const MOST_COST: f64 = 20.0;
        let plan = Plan::new(book, self, MOST_COST)?;
        let mut goals = Vec::new();
        for Want { position, lines, only, cost } in plan.wants() {
            if position.moves().len() == 2 && book.entry(&position)?.is_none() {
                book.add_line(&position)?; // No search leads to the first two stones.
            }
            let widenings = if position.moves().len() == 3 { 3 } else { 0 };
            goals.extend((0..=widenings).map(|times| {
                let cost = cost + f64::from(times) * WIDENING_COST;
                Goal::score(position.clone(), cost, lines << times, only.clone())
            }));
        }
        goals.extend(plan.ends.into_values().map(|(end, cost)| Goal::deepen(end, cost + 1.0)));
        Ok(goals)
    }
}

impl<'a> Plan<'a> {
    pub fn new(book: &'a Book, first: &Stage, most_cost: f64) -> Result<Self> {
        let mut plan = Self {
            valuer: Valuer::new(book),
            most_cost,
            most_offers: first.most_offers(),
            reached: HashMap::new(),
            wants: BTreeMap::new(),
            ends: BTreeMap::new(),
        };
        book.read(|| plan.visit(first, 0.0))?;
        Ok(plan)
    }

    /// The cheapest first.
    pub fn wants(&self) -> Vec<Want> {
        let mut wants: Vec<_> = self.wants.values().cloned().collect();
        wants.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        wants
    }

    /// The wants of a study of the `first` stage, the cheapest first. Each fifth move that is not
    /// played yet gets a search of its own, for nothing but its score.
    pub fn searches(&self, first: &Stage) -> Vec<Want> {
        let is_fifth = |position: &Position| position.moves().len() == 5 && first.stones() < 5;
        let mut wants = self.wants();
        let mut fifths = self.ends.clone();
        fifths.retain(|_, (position, _)| is_fifth(position));
        for Want { position, cost, .. } in wants.extract_if(.., |want| is_fifth(&want.position)) {
            keep_cheapest(&mut fifths, position, cost);
        }
        for want in wants.iter_mut().filter(|want| want.position.moves().len() == 4) {
            want.cost += NAMING_COST;
        }
        // The further off the fifth move is, the less does any one of them decide.
        let distance = 4_usize.saturating_sub(first.stones()).pow(3) as f64;
        wants.extend(fifths.into_values().map(|(position, cost)| Want {
            position,
            lines: 1,
            only: Vec::new(),
            cost: cost + distance,
        }));
        wants.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        wants
    }

    fn visit(&mut self, stage: &Stage, cost: f64) -> Result<()> {
        const WORTH_REVISITING: f64 = 0.5;
        if stage.is_over() {
            keep_cheapest(&mut self.ends, stage.position.clone(), cost);
            return Ok(());
        }
        let least = self.reached.entry(stage.situation()).or_insert(f64::INFINITY);
        if cost > self.most_cost || cost > *least - WORTH_REVISITING {
            return Ok(());
        }
        *least = cost;
        for choice in stage.choices() {
            self.ask_for(stage, choice, cost)?;
        }
        let picks = self.valuer.picks(stage)?;
        for (rank, pick) in picks.iter().enumerate() {
            let is_stone = matches!(pick.action, Action::Place(_));
            let is_early = is_stone && stage.stones() < 4;
            let gap = i32::from(picks[0].value) - i32::from(pick.value);
            let added = cost_of(if is_early { gap / FORGIVENESS } else { gap });
            // Swap2 has hundreds of third stones.
            let is_spared =
                cost == 0.0 && picks.len() < 50 && (!is_stone || is_early || rank < SPARED_FIFTHS);
            let cost = cost + if is_spared { added.min(MOST_AT_FIRST) } else { added };
            match &pick.action {
                Action::Offer(offers) => {
                    self.end_with_offers(&stage.position, offers.len(), cost)?
                }
                action => self.visit(&stage.then(action.clone())?, cost)?,
            }
        }
        Ok(())
    }

    fn ask_for(&mut self, stage: &Stage, choice: Choice, cost: f64) -> Result<()> {
        let (position, number) = (&stage.position, stage.stones() + 1);
        let (lines, only) = match choice {
            Choice::Place(1) if number > 2 => {
                let mut allowed: Vec<_> =
                    position.free_points().filter(|&at| stage.allows(number, at)).collect();
                let lines = match number {
                    3 => allowed.len(), // It is the most level that is wanted, not the best.
                    _ if stage.then(Action::Place(vec![allowed[0]]))?.is_over() => LAST_MOVES,
                    4 => FOURTH_MOVES,
                    _ => FIFTH_MOVES,
                };
                allowed.retain(|_| stage.opening.central_square(number).is_some());
                (lines, allowed)
            }
            // One search serves every number that may be declared.
            Choice::Offer(_) | Choice::Declare(_) if number == 5 => {
                let (_, twins) = self.valuer.fifths(position, self.most_offers)?;
                (self.most_offers + twins, Vec::new())
            }
            Choice::Choose => (stage.opening.offers().len(), stage.opening.offers().into()),
            _ => return Ok(()),
        };
        let key = (position.moves().into(), only.len());
        let want = Want { position: position.clone(), lines, only, cost };
        let known = self.wants.entry(key).or_insert(want);
        known.cost = known.cost.min(cost);
        Ok(())
    }

    /// The offer that White keeps matters most, and then those that are near to taking its place.
    fn end_with_offers(&mut self, position: &Position, count: usize, cost: f64) -> Result<()> {
        let (fifths, _) = self.valuer.fifths(position, count + 2)?;
        let kept = i32::from(fifths[count - 1].1);
        for (point, value) in fifths {
            let mut end = position.clone();
            end.play(point)?;
            let lead = i32::from(value) - kept;
            let gap = if lead > 0 { lead / DISTRUST } else { -lead };
            keep_cheapest(&mut self.ends, end, cost + cost_of(gap));
        }
        Ok(())
    }
}

fn keep_cheapest(costs: &mut Costs, position: Position, cost: f64) {
    let (_, least) = costs.entry(position.moves().into()).or_insert((position, cost));
    *least = least.min(cost);
}

//! Where an opening rule stands, and what to do there.

use pentad_core::{
    engine::{Control, Settings},
    game::{Colour, Point, Position, Rule, Size, Symmetry},
    opening::{Action, Choice, Opening, OpeningRule, Seat},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, Limits, Session, fault::Blame, opening_name::spell_out};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct OpeningActions {
    opening: OpeningRule,
    #[serde(default)]
    rule: Rule,
    #[serde(default)]
    size: Size,
    /// Each is like `h8 h9 j10`, `swap`, `declare 2`, `offer g7 j9` or `choose g7`.
    #[serde(default)]
    actions: Vec<String>,
}

/// How the engine chooses its action.
#[derive(Deserialize, JsonSchema)]
pub struct AdviseOptions {
    /// Makes the choice of the first stones repeatable.
    pub seed: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct OpeningResult {
    /// The stones on the board, Black's first.
    moves: Vec<Point>,
    /// Nobody, once the opening is over: ordinary play goes on from `moves`.
    to_act: Option<Seat>,
    /// The seat that holds Black for now.
    black: Seat,
    choices: Vec<ListedChoice>,
    /// The fifth moves that await White's choice.
    offers: Vec<Point>,
    /// For each stone that may be placed now, the corners of the square that it must lie in.
    squares: Vec<Option<[Point; 2]>>,
    /// Where fifth moves may be offered now: the groups of symmetric points, each of which counts as one.
    twins: Vec<Vec<Point>>,
}

/// Something that the seat to act may do.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Choice")]
struct ListedChoice {
    action: Verb,
    /// The points to name, or the most that may be declared.
    count: usize,
}

#[derive(PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Place,
    Swap,
    Declare,
    Offer,
    Choose,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct AdviseResult {
    /// The next of the `actions`.
    pub action: String,
}

impl Session {
    /// The engine's action for whoever is to act.
    pub fn advise(
        &mut self,
        opening: &Opening,
        limits: Limits,
        AdviseOptions { seed }: AdviseOptions,
        control: &Control,
    ) -> Result<Action, Fault> {
        let query = limits.query();
        let searcher = self.opponent(Settings::FULL_STRENGTH, seed, &query);
        opening.decide(searcher.engine, &query, control).blame("actions")
    }
}

/// The rule that an opening rule was made for, unless it suits any.
pub(crate) fn rule_for(opening: OpeningRule) -> Option<Rule> {
    (opening != OpeningRule::Swap2).then_some(Rule::Renju)
}

impl OpeningResult {
    pub fn of(opening: &Opening) -> Self {
        let choices: Vec<_> = opening.choices().into_iter().filter_map(ListedChoice::of).collect();
        let placements = choices.iter().filter(|choice| choice.action == Verb::Place);
        let most = placements.map(|choice| choice.count).max().unwrap_or(0);
        let may_offer = choices.iter().any(|choice| choice.action == Verb::Offer);
        let moves = opening.position().moves();
        Self {
            moves: moves.into(),
            to_act: opening.to_act(),
            black: opening.seat(Colour::Black),
            offers: opening.offers().into(),
            squares: (moves.len() + 1..).take(most).map(|n| opening.central_square(n)).collect(),
            twins: if may_offer { twins(opening.position()) } else { Vec::new() },
            choices,
        }
    }
}

fn twins(position: &Position) -> Vec<Vec<Point>> {
    let mut groups: Vec<Vec<Point>> = Vec::new();
    for point in position.free_points() {
        match groups.iter_mut().find(|group| Symmetry::are_symmetric(position, group[0], point)) {
            Some(group) => group.push(point),
            None => groups.push(vec![point]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

impl OpeningActions {
    pub fn replay(self) -> Result<Opening, Fault> {
        let mut opening = Opening::new(self.opening, self.rule, self.size).blame("size")?;
        for (index, action) in self.actions.iter().enumerate() {
            let moves = spell_out(action, self.size);
            let applied =
                moves.as_ref().unwrap_or(action).parse().and_then(|action| opening.apply(action));
            applied.blame(format_args!("actions[{index}]"))?;
        }
        Ok(opening)
    }
}

impl ListedChoice {
    fn of(choice: Choice) -> Option<Self> {
        let (action, count) = match choice {
            Choice::Place(count) => (Verb::Place, count),
            Choice::Swap => (Verb::Swap, 0),
            Choice::Declare(most) => (Verb::Declare, most),
            Choice::Offer(count) => (Verb::Offer, count),
            Choice::Choose => (Verb::Choose, 1),
            _ => return None,
        };
        Some(Self { action, count })
    }
}

use pentad_core::engine::Settings;
use pentad_core::game::Colour;
use pentad_core::opening::{self, Opening};
use serde::{Deserialize, Serialize};

use crate::{
    answer::{Blame, Fault},
    handler::{Caller, Handler},
    place::{Depth, Limits},
    words::{OpeningRule, Point, Rule, Seat, Size, Word, words},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SoFar {
    opening: OpeningRule,
    #[serde(default)]
    rule: Rule,
    #[serde(default)]
    size: Size,
    /// Each is like `h8 h9 j10`, `swap`, `declare 2`, `offer g7 j9` or `choose g7`.
    #[serde(default)]
    actions: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Luck {
    /// Makes the choice of the first stones repeatable.
    seed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OpeningResult {
    /// The stones on the board, Black's first.
    moves: Vec<Point>,
    /// Nobody, once the opening is over: ordinary play goes on from `moves`.
    to_act: Option<Seat>,
    /// The seat that holds Black for now.
    black: Seat,
    choices: Vec<Choice>,
    /// The fifth moves that await White's choice.
    offers: Vec<Point>,
    /// For each stone that may be placed now, the corners of the square that it must lie in.
    squares: Vec<Option<(Point, Point)>>,
}

/// Something that the seat to act may do.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Choice {
    action: Verb,
    /// The points to name, or the most that may be declared.
    count: usize,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Verb {
    Place,
    Swap,
    Declare,
    Offer,
    Choose,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct AdviseResult {
    /// The next of the `actions`.
    action: String,
}

pub fn state(_: &mut Handler, _: &mut Caller, so_far: SoFar) -> Result<OpeningResult, Fault> {
    let opening = so_far.replay()?;
    let choices = opening.choices().into_iter().map(Choice::of).collect::<Result<Vec<_>, _>>()?;
    let placements = choices.iter().filter(|choice| choice.action == Verb::Place);
    let most = placements.map(|choice| choice.count).max().unwrap_or(0);
    let moves = opening.position().moves();
    let square = |number| opening.central_square(number).map(|[low, high]| (Word(low), Word(high)));
    Ok(OpeningResult {
        moves: words(moves.iter().copied()),
        to_act: opening.to_act().map(Word),
        black: Word(opening.seat(Colour::Black)),
        offers: words(opening.offers().iter().copied()),
        squares: (moves.len() + 1..).take(most).map(square).collect(),
        choices,
    })
}

pub fn advise(
    handler: &mut Handler,
    caller: &mut Caller,
    so_far: SoFar,
    limits: Limits,
    depth: Depth,
    Luck { seed }: Luck,
) -> Result<AdviseResult, Fault> {
    let query = limits.query(depth);
    let (engine, _) = handler.opponent(Settings::FULL_STRENGTH, seed, &query);
    let action = so_far.replay()?.decide(engine, &query, caller.control);
    Ok(AdviseResult { action: action.blame("actions")?.to_string() })
}

impl SoFar {
    fn replay(self) -> Result<Opening, Fault> {
        let mut opening = Opening::new(self.opening.0, self.rule.0, self.size.0).blame("size")?;
        for (index, action) in self.actions.iter().enumerate() {
            let applied = action.parse().and_then(|action| opening.apply(action));
            applied.blame(format_args!("actions[{index}]"))?;
        }
        Ok(opening)
    }
}

impl Choice {
    fn of(choice: opening::Choice) -> Result<Self, Fault> {
        let (action, count) = match choice {
            opening::Choice::Place(count) => (Verb::Place, count),
            opening::Choice::Swap => (Verb::Swap, 0),
            opening::Choice::Declare(most) => (Verb::Declare, most),
            opening::Choice::Offer(count) => (Verb::Offer, count),
            opening::Choice::Choose => (Verb::Choose, 1),
            other => return Err(Fault::failed(format_args!("no word for the choice to {other}"))),
        };
        Ok(Self { action, count })
    }
}

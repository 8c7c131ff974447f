//! Picking games from a collection.

use pentad_core::game::{Outcome, Position, Rule, Size, parse_moves};
use pentad_records::{Filter, Tree};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Fault, fault::Blame, opening_name::spell_out};

/// Conditions, all of which a game must meet.
#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FilterOptions {
    /// Players whose names have these words.
    pub player: Vec<String>,
    /// Only the games that the first `player` won.
    pub won: bool,
    /// Only the games that the first `player` lost.
    pub lost: bool,
    /// A rule, such as `renju`, or an opening rule, such as `taraguchi`.
    pub only_rule: Option<String>,
    /// How the game ended.
    pub result: Option<Outcome>,
    /// The first stones, in any order or mirror image, or an opening's name.
    pub opens_with: Option<String>,
}

/// Those conditions, checked.
#[derive(Clone)]
pub struct GameFilter {
    filter: Filter,
    /// A player, and whether that one must have won or lost.
    fate: Option<(Filter, bool)>,
    opens_with: Option<String>,
}

impl FilterOptions {
    /// The filter, unless there is no condition.
    pub fn filter(&self) -> Result<Option<GameFilter>, Fault> {
        let mut filter = Filter::new().outcome(self.result);
        if let Some(name) = &self.only_rule {
            filter = match name.parse::<Rule>() {
                Ok(rule) => filter.rule(rule),
                Err(_) => filter.opening_rule(name),
            };
        }
        let filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        let field = if self.won { "won" } else { "lost" };
        let fate = match (self.player.first(), self.won, self.lost) {
            (_, false, false) => None,
            (_, true, true) => return Err(Fault::in_field(field, "give won or lost, not both")),
            (None, ..) => return Err(Fault::in_field(field, "name a player too")),
            (Some(name), won, _) => Some((Filter::new().player(name), won)),
        };
        let opens_with = self.opens_with.clone();
        opens_with.as_ref().map(|text| opening(text, Size::default())).transpose()?;
        Ok((*self != Self::default()).then_some(GameFilter { filter, fate, opens_with }))
    }
}

impl GameFilter {
    /// Whether a game is wanted.
    pub fn accepts(&self, tree: &Tree) -> bool {
        // A named opening lies around the centre of each game's own board.
        let opens_with = |text: &String| {
            opening(text, tree.size()).is_ok_and(|it| Filter::new().opening(it).accepts(tree))
        };
        let has_fate = |(player, won): &(Filter, bool)| {
            alone(tree, *won).is_some_and(|tree| player.accepts(&tree))
        };
        self.filter.accepts(tree)
            && self.opens_with.as_ref().is_none_or(opens_with)
            && self.fate.as_ref().is_none_or(has_fate)
    }
}

fn opening(text: &str, size: Size) -> Result<Position, Fault> {
    let any_board = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).map_err(Fault::failed)?;
    let moves = parse_moves(spell_out(text, size).as_deref().unwrap_or(text));
    moves.and_then(|it| Position::from_moves(Rule::default(), any_board, &it)).blame("opens_with")
}

/// An empty game whose only player is the winner of this one, or else its loser.
fn alone(tree: &Tree, is_winner: bool) -> Option<Tree> {
    let record = tree.record().ok()?;
    let Outcome::Win(winner) = record.outcome? else { return None };
    let side = if is_winner { winner } else { !winner };
    let mut alone = Tree::from(&Position::new(tree.rule(), tree.size()));
    alone.details.black.clone_from(&[record.black, record.white][side as usize]);
    Some(alone)
}

use super::Tree;
use pentad_game::{Outcome, Position, Rule, Stone, Symmetry};

/// Picks games from a collection. A game must meet every condition that is set.
///
/// ```
/// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
/// use pentad::{game::{Position, parse_moves}, records::{Filter, Reader}};
///
/// let sgf = b"(;PB[Ada Byron];B[hh];W[gi];B[ii])";
/// let game = Reader::new().trees(&sgf[..], "")?.next().unwrap()?;
/// let indirect = Position::from_moves(game.rule(), game.size(), &parse_moves("h8i9")?)?;
/// assert!(Filter::new().player("byron").opening(indirect).accepts(&game));
/// assert!(!Filter::new().player("Bob").accepts(&game));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    /// The words of each name, in lower case.
    players: Vec<Vec<String>>,
    rule: Option<Rule>,
    opening_rule: Option<String>,
    outcome: Option<Outcome>,
    opening: Option<Position>,
}

impl Filter {
    /// A filter that accepts every game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Wants a player whose name holds each of these words, in any order and letter case. Given
    /// twice, it wants both players.
    pub fn player(mut self, name: &str) -> Self {
        let words = name.split(|c: char| c.is_whitespace() || c == ',');
        self.players.push(words.map(str::to_lowercase).collect());
        self
    }

    /// Wants this rule.
    pub fn rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Wants a rule whose name in the file holds this one, as `Taraguchi-10` holds `taraguchi`.
    pub fn opening_rule(self, name: &str) -> Self {
        Self { opening_rule: Some(bare(name)), ..self }
    }

    /// Wants this result.
    pub fn outcome(self, outcome: impl Into<Option<Outcome>>) -> Self {
        Self { outcome: outcome.into(), ..self }
    }

    /// Wants a main line that starts with these stones, in any order and in any mirror image.
    pub fn opening(self, opening: impl Into<Option<Position>>) -> Self {
        Self { opening: opening.into(), ..self }
    }

    /// Whether a game is wanted.
    pub fn accepts(&self, tree: &Tree) -> bool {
        let outcome = || tree.details.outcome.or_else(|| tree.record().ok()?.outcome);
        self.rule.is_none_or(|rule| rule == tree.rule())
            && self.opening_rule.as_ref().is_none_or(|name| has_rule_named(tree, name))
            && self.players.iter().all(|words| has_player(tree, words))
            && self.outcome.is_none_or(|wanted| Some(wanted) == outcome())
            && self.opening.as_ref().is_none_or(|opening| opens_with(tree, opening))
    }
}

/// One form for `Soosõrv-8` and `soosyrv 8`.
fn bare(name: &str) -> String {
    name.to_lowercase().replace(['õ', 'ö', 'y'], "o").replace(|c: char| !c.is_alphanumeric(), "")
}

fn has_rule_named(tree: &Tree, wanted: &str) -> bool {
    let mut properties = tree.properties(Tree::ROOT);
    properties.any(|(name, text)| matches!(name, "RU" | "RULE") && bare(&text).contains(wanted))
}

fn has_player(tree: &Tree, words: &[String]) -> bool {
    let names = [&tree.details.black, &tree.details.white].into_iter().flatten();
    names.map(|name| name.to_lowercase()).any(|name| words.iter().all(|word| name.contains(word)))
}

fn opens_with(tree: &Tree, opening: &Position) -> bool {
    let stones = tree.main_line().flat_map(|node| {
        let mover = Some(Stone::Live(!tree.to_move(node)));
        let played = tree.move_at(node).and_then(|turn| turn.point()).map(|point| (point, mover));
        tree.edits(node).chain(played)
    });
    let first: Vec<_> = stones.take(opening.moves().len()).collect();
    let fits = |map: Symmetry| first.iter().all(|&(at, it)| opening.stone(map.apply(at)) == it);
    first.len() == opening.moves().len() && Symmetry::all(tree.size()).any(fits)
}

//! Accuracy and marks by player, in one game and over many.

use std::{cmp::Reverse, collections::BTreeMap};

use pentad_core::{
    game::{Colour, Outcome},
    score::rounded,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Phase, Review, ReviewedMove, Verdict};

/// How well a player played. A set opening and the moves of an opening rule do not count.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[allow(missing_docs)]
pub struct Tally {
    /// The mean accuracy of the moves that were a choice, from 0 to 1.
    pub accuracy: Option<f64>,
    /// The number of those moves.
    pub choices: u64,
    pub mistakes: u64,
    pub blunders: u64,
    pub missed_wins: u64,
    pub forbidden: u64,
    /// The sum of their accuracies.
    #[serde(skip)]
    kept: f64,
}

impl Tally {
    pub(super) fn of(moves: &[ReviewedMove], side: Colour) -> Self {
        let mut tally = Self::default();
        tally.add(moves, side);
        tally
    }

    fn add(&mut self, moves: &[ReviewedMove], side: Colour) {
        for reviewed in moves.iter().filter(|it| it.colour == side && it.phase == Phase::Play) {
            self.choices += u64::from(reviewed.accuracy.is_some());
            self.kept += reviewed.accuracy.unwrap_or(0.0);
            match reviewed.verdict {
                Some(Verdict::Mistake) => self.mistakes += 1,
                Some(Verdict::Blunder) => self.blunders += 1,
                Some(Verdict::MissedWin) => self.missed_wins += 1,
                Some(Verdict::Forbidden) => self.forbidden += 1,
                None => {}
            }
        }
        self.accuracy = (self.choices > 0).then(|| rounded(self.kept / self.choices as f64));
    }
}

/// One player's games. Players without a name count as `Black` and `White`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[allow(missing_docs)]
pub struct PlayerTotals {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    #[serde(flatten)]
    pub tally: Tally,
    /// Half the width of the accuracy's 95% interval. It takes two games.
    pub accuracy_margin: Option<f64>,
    #[serde(skip)]
    spread: Spread,
}

/// Sums over the games that had a choice. The moves of a game go together, so each is one sample.
#[derive(Clone, Debug, Default)]
struct Spread {
    games: f64,
    kept_squared: f64,
    choices_squared: f64,
    products: f64,
}

impl Spread {
    fn add(&mut self, game: &Tally) {
        let (kept, choices) = (game.kept, game.choices as f64);
        self.games += choices.min(1.0);
        self.kept_squared += kept * kept;
        self.choices_squared += choices * choices;
        self.products += kept * choices;
    }

    /// From the variance of a ratio of sums.
    fn margin(&self, all: &Tally) -> Option<f64> {
        let freedom = Some(self.games - 1.0).filter(|&freedom| freedom > 0.0)?;
        let mean = all.kept / all.choices as f64;
        let squares =
            self.kept_squared - 2.0 * mean * self.products + mean * mean * self.choices_squared;
        let error = (squares.max(0.0) * self.games / freedom).sqrt() / all.choices as f64;
        Some(rounded((students_t(freedom) * error).min(1.0)))
    }
}

/// The 97.5% quantile, as a series in the inverse of the degrees of freedom. It is within 2%.
fn students_t(freedom: f64) -> f64 {
    [1.96, 2.37, 2.82, 2.56, 3.0].iter().rev().fold(0.0, |sum, term| term + sum / freedom)
}

/// The totals of many games.
#[derive(Clone, Default, Serialize, JsonSchema)]
#[serde(into = "Written")]
#[schemars(with = "Written")]
pub struct Totals {
    /// The games added.
    pub games: u64,
    players: BTreeMap<String, PlayerTotals>,
}

/// The totals of many games.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Totals")]
struct Written {
    /// The version of this object.
    version: u32,
    games: u64,
    /// Those with the most games first.
    players: Vec<PlayerTotals>,
}

impl From<Totals> for Written {
    fn from(totals: Totals) -> Self {
        let players = totals.players().into_iter().cloned().collect();
        Self { version: 1, games: totals.games, players }
    }
}

impl Totals {
    /// Counts a game for both its players.
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        for side in Colour::BOTH {
            let name = review.player(side);
            let new = || PlayerTotals { name: name.clone(), ..PlayerTotals::default() };
            let player = self.players.entry(name.clone()).or_insert_with(new);
            player.games += 1;
            match review.record.outcome {
                Some(Outcome::Win(winner)) if winner == side => player.wins += 1,
                Some(Outcome::Win(_)) => player.losses += 1,
                Some(Outcome::Draw) => player.draws += 1,
                None => {}
            }
            player.tally.add(&review.moves, side);
            player.spread.add(&review.tally(side));
            player.accuracy_margin = player.spread.margin(&player.tally);
        }
    }

    /// The players, those with the most games first.
    pub fn players(&self) -> Vec<&PlayerTotals> {
        let mut players: Vec<_> = self.players.values().collect();
        players.sort_by_key(|player| Reverse(player.games));
        players
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_agrees_with_the_tables() {
        for (freedom, quantile) in [(1.0, 12.706), (2.0, 4.303), (5.0, 2.571), (39.0, 2.023)] {
            assert!((students_t(freedom) / quantile - 1.0).abs() < 0.02, "{freedom}");
        }
    }

    #[test]
    fn games_of_one_length_have_the_margin_of_their_means() {
        let mut spread = Spread::default();
        let tally = |choices, kept| Tally { choices, kept, ..Tally::default() };
        spread.add(&tally(10, 9.0));
        spread.add(&tally(0, 0.0));
        assert_eq!(spread.margin(&tally(10, 9.0)), None);
        [7.0, 8.0, 8.0, 7.0, 9.0].into_iter().for_each(|kept| spread.add(&tally(10, kept)));
        // The means have a standard deviation of 0.0894, and 2.571 * 0.0894 / sqrt(6) is 0.094.
        assert_eq!(spread.margin(&tally(60, 48.0)), Some(0.094));
    }
}

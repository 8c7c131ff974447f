use std::{array, fmt, iter::zip, ops::AddAssign};

use pentad_game::{Colour, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

use super::{boundary, elo_of};

/// What one game gave a player. As a number, it counts half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    /// Nothing.
    Loss,
    /// Half a point.
    Draw,
    /// A point.
    Win,
}

impl Points {
    /// What the player of `colour` gets from a game.
    pub fn of(outcome: Outcome, colour: Colour) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == colour => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// The pentanomial tally: the pairs of games in which a player scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Pairs(pub [u64; 5]);

/// The share of a pair's points in each cell of the tally.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

impl Pairs {
    /// Counts the two games of one opening.
    pub fn add(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] += 1;
    }

    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs, as the opponent sees them.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The player's share of the points, once there is a pair.
    pub fn score(&self) -> Option<f64> {
        let points: f64 = zip(self.0, SHARES).map(|(pairs, share)| pairs as f64 * share).sum();
        (self.count() > 0).then(|| points / self.count() as f64)
    }

    /// The sum of the squared distances of the pairs' shares from this one.
    pub(super) fn scatter_around(&self, score: f64) -> f64 {
        zip(self.0, SHARES).map(|(pairs, share)| pairs as f64 * (share - score).powi(2)).sum()
    }

    /// The player's lead, once there is a pair.
    ///
    /// The error bar holds every lead that a likelihood-ratio test would not reject. Unlike two
    /// standard errors, it does not shrink to nothing when all pairs end alike.
    pub fn elo(&self) -> Option<Elo> {
        /// Half the 95th percentile of chi-squared with one degree of freedom.
        const DROP: f64 = 1.920_729;
        let score = self.score()?;
        let is_plausible = |score| self.log_likelihood(score) > -DROP;
        let [low, high] = [0.0, 1.0]
            .map(|end| elo_of(if score == end { end } else { boundary(score, end, is_plausible) }));
        Some(Elo { value: elo_of(score), low, high })
    }

    /// The log-likelihood of the tally under the best-fitting odds whose mean share is `score`,
    /// relative to the best-fitting odds of all.
    pub(super) fn log_likelihood(&self, score: f64) -> f64 {
        // A total that has not come up yet must stay possible.
        let counts = self.0.map(|pairs| (pairs as f64).max(1e-6));
        let cells: [_; 5] = array::from_fn(|cell| (counts[cell], SHARES[cell] - score));
        // By Lagrange, those odds are the observed ones, each divided by `1 + tilt * excess`.
        let mean_is_too_high = |tilt: f64| {
            cells.iter().map(|(n, excess)| n * excess / (1.0 + tilt * excess)).sum::<f64>() > 0.0
        };
        let tilt = boundary(-1.0 / (1.0 - score), 1.0 / score, mean_is_too_high);
        -cells.iter().map(|(n, excess)| n * (tilt * excess).ln_1p()).sum::<f64>()
    }
}

impl AddAssign for Pairs {
    fn add_assign(&mut self, other: Self) {
        zip(&mut self.0, other.0).for_each(|(pairs, more)| *pairs += more);
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// A lead in Elo with its 95% interval. Taking all of the points, or none, makes it infinite,
/// which JSON gives as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Elo {
    /// The best estimate.
    #[schemars(with = "Option<f64>")]
    pub value: f64,
    /// The lower end of the interval.
    #[schemars(with = "Option<f64>")]
    pub low: f64,
    /// The upper end of the interval.
    #[schemars(with = "Option<f64>")]
    pub high: f64,
}

impl Elo {
    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.value {
            f64::INFINITY => format!("> {:+.0}", self.low),
            f64::NEG_INFINITY => format!("< {:+.0}", self.high),
            value => format!("{value:+.1} ± {:.1}", self.margin()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_sample_gets_the_textbook_error_bar() {
        // The shares have mean 0.55 and variance 0.085.
        let elo = Pairs([1000, 1500, 3500, 2500, 1500]).elo().unwrap();
        let error = 1.96 * (0.085_f64 / 10_000.0).sqrt();
        assert!((elo.value - 34.86).abs() < 0.01, "{elo:?}");
        assert!((elo.low - elo_of(0.55 - error)).abs() < 0.05, "{elo:?}");
        assert!((elo.high - elo_of(0.55 + error)).abs() < 0.05, "{elo:?}");
    }

    #[test]
    fn pairs_that_all_end_alike_leave_doubt() {
        assert_eq!(Pairs::default().elo(), None);
        assert!(Pairs([0, 0, 10, 0, 0]).elo().unwrap().margin() > 50.0);
        let sweep = Pairs([0, 0, 0, 0, 10]);
        assert_eq!(sweep.elo().unwrap().to_string(), "> +270");
        assert_eq!(sweep.reversed().elo().unwrap().to_string(), "< -270");
    }
}

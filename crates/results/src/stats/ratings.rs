//! Ratings on one scale, fitted to all pairs together.
//!
//! The model is Bradley and Terry's: a lead in Elo sets the expected score, in which a draw counts
//! half. Firth's correction, half a win and half a loss for each unknown, keeps a sweep finite.
//! The error bars come from how much the totals of pairs scatter, so they shrink with draws and
//! with lopsided openings, and grow where results fit no single scale.

use std::{cmp::Reverse, fmt, iter::zip};

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::{ELO_PER_LOGIT, Pairs, Z_95};
use crate::Entrant;

/// The variance of a pair's share of the points, between equals, if its games are independent and
/// never drawn.
const LEVEL_VARIANCE: f64 = 0.125;
/// A few pairs say little about scatter. So all pairings start from this many with that variance,
const ASSUMED_PAIRS: f64 = 1.5;
/// and each pairing from this many that scatter as all do.
const BORROWED_PAIRS: f64 = 8.0;

/// A brain's strength, with its 95% interval, measured from the anchor or else from the mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Rating {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
    /// Only brains that games link can be compared. The anchor's group, or else the largest, is 0.
    pub group: usize,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0.0 into 0.0.
        write!(f, "{:+.1} ± {:.1}", (self.elo * 10.0).round() / 10.0 + 0.0, self.high - self.elo)
    }
}

/// A brain whose rating is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub brain: usize,
    pub elo: f64,
}

impl Anchor {
    /// Reads `BRAIN` or `BRAIN=ELO`.
    pub fn parse(text: &str, brains: &[Entrant]) -> Result<Self> {
        let is_name = brains.iter().any(|brain| brain.name == text);
        let (name, elo) = text.rsplit_once('=').filter(|_| !is_name).unwrap_or((text, "0"));
        let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e5);
        let elo = elo.context("write BRAIN or BRAIN=ELO, such as old=2400")?;
        Ok(Self { brain: Entrant::find(brains, name.trim())?, elo })
    }
}

/// The rating of each brain that has played a pair. `table` is by brain, then by opponent.
pub fn rate(table: &[Vec<Pairs>], anchor: Option<Anchor>) -> Vec<Option<Rating>> {
    let anchor_in = |members: &[usize]| {
        anchor.and_then(|it| Some((members.iter().position(|&brain| brain == it.brain)?, it.elo)))
    };
    let mut groups = linked_groups(table);
    groups.sort_by_key(|members| Reverse((anchor_in(members).is_some(), members.len())));
    let mut ratings = vec![None; table.len()];
    for (group, members) in groups.iter().enumerate() {
        let (fit, anchor) = (Fit::of(table, members), anchor_in(members));
        let origin = anchor.map(|(member, _)| member);
        let base = anchor.map_or(0.0, |(_, elo)| elo);
        for (member, (lead, margin)) in fit.leads_over(origin).enumerate() {
            let (elo, margin) = (base + ELO_PER_LOGIT * lead, ELO_PER_LOGIT * margin);
            let (low, high) = (elo - margin, elo + margin);
            ratings[members[member]] = Some(Rating { elo, low, high, group });
        }
    }
    ratings
}

/// The sets of two or more brains that chains of pairs connect.
fn linked_groups(table: &[Vec<Pairs>]) -> Vec<Vec<usize>> {
    let (mut groups, mut left) = (Vec::new(), Vec::from_iter(0..table.len()));
    while !left.is_empty() {
        let (mut members, mut next) = (vec![left.remove(0)], 0);
        while let Some(&brain) = members.get(next) {
            members.extend(left.extract_if(.., |other| table[brain][*other].count() > 0));
            next += 1;
        }
        groups.extend((members.len() > 1).then_some(members));
    }
    groups
}

/// Two members of a group that have met, and how the first fared.
struct Pairing {
    members: [usize; 2],
    pairs: Pairs,
}

impl Pairing {
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.members[0]] - values[self.members[1]]
    }

    fn games(&self) -> f64 {
        2.0 * self.pairs.count() as f64
    }
}

/// The strengths in one group.
struct Fit {
    pairings: Vec<Pairing>,
    /// In logits, with a mean of 0.
    strengths: Vec<f64>,
    /// How the strengths answer to a member's gaining a point: the inverse of the information.
    response: Vec<Vec<f64>>,
}

impl Fit {
    /// Newton's method.
    fn of(table: &[Vec<Pairs>], members: &[usize]) -> Self {
        let count = members.len();
        let all = (0..count).flat_map(|one| (0..one).map(move |other| [one, other]));
        let all =
            all.map(|at| Pairing { members: at, pairs: table[members[at[0]]][members[at[1]]] });
        let pairings = all.filter(|pairing| pairing.pairs.count() > 0).collect();
        let mut fit = Self { pairings, strengths: vec![0.0; count], response: Vec::new() };
        for _ in 0..200 {
            fit.response = inverse(fit.information());
            let surplus = fit.surplus();
            let dot = |row: &Vec<f64>| zip(row, &surplus).map(|(a, b)| a * b).sum();
            let step: Vec<f64> = fit.response.iter().map(dot).collect();
            let longest = fit.pairings.iter().map(|it| it.gap(&step).abs()).fold(0.0, f64::max);
            if longest < 1e-6 {
                break;
            }
            // Far from the answer, a full step overshoots.
            zip(&mut fit.strengths, step).for_each(|(it, step)| *it += step / longest.max(1.0));
        }
        fit
    }

    fn expected(&self, pairing: &Pairing) -> f64 {
        1.0 / (1.0 + (-pairing.gap(&self.strengths)).exp())
    }

    /// The variance of a pairing's points, were its games independent and never drawn.
    fn weight(&self, pairing: &Pairing) -> f64 {
        let expected = self.expected(pairing);
        pairing.games() * expected * (1.0 - expected)
    }

    /// The share of its own gap that a pairing decides: all, if no other games link its brains.
    fn leverage(&self, pairing: &Pairing) -> f64 {
        let [one, other] = pairing.members.map(|member| pairing.gap(&self.response[member]));
        self.weight(pairing) * (one - other)
    }

    fn information(&self) -> Vec<Vec<f64>> {
        // Games fix only differences. The constant fixes the mean.
        let count = self.strengths.len();
        let mut matrix = vec![vec![1.0; count]; count];
        for pairing in &self.pairings {
            let ([one, other], weight) = (pairing.members, self.weight(pairing));
            matrix[one][one] += weight;
            matrix[other][other] += weight;
            matrix[one][other] -= weight;
            matrix[other][one] -= weight;
        }
        matrix
    }

    /// The points that each member has beyond those expected, with Firth's correction.
    fn surplus(&self) -> Vec<f64> {
        let mut surplus = vec![0.0; self.strengths.len()];
        for pairing in &self.pairings {
            let (score, expected) = (pairing.pairs.score().unwrap_or(0.5), self.expected(pairing));
            let points =
                pairing.games() * (score - expected) + self.leverage(pairing) * (0.5 - expected);
            surplus[pairing.members[0]] += points;
            surplus[pairing.members[1]] -= points;
        }
        surplus
    }

    /// The variance of each pairing's points, as its pairs show it.
    fn variances(&self) -> Vec<f64> {
        let scatter = |pairing: &Pairing| {
            let (pairs, expected) = (pairing.pairs, self.expected(pairing));
            let free_pairs = pairs.count() as f64 - self.leverage(pairing);
            (pairs.scatter_around(expected), free_pairs * expected * (1.0 - expected) / 2.0)
        };
        let scatters: Vec<_> = self.pairings.iter().map(scatter).collect();
        let ratio = |(seen, usual): (f64, f64), pairs: f64, assumed: f64| {
            (seen + pairs * LEVEL_VARIANCE * assumed) / (usual + pairs * LEVEL_VARIANCE)
        };
        let total = scatters.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let overall = ratio(total, ASSUMED_PAIRS, 1.0);
        let variance = |(pairing, own): (&Pairing, _)| {
            // The games that Firth's correction adds always end alike, which steadies the fit.
            let real_share = pairing.games() / (pairing.games() + self.leverage(pairing));
            self.weight(pairing) * ratio(own, BORROWED_PAIRS, overall) * real_share.powi(2)
        };
        zip(&self.pairings, scatters).map(variance).collect()
    }

    /// Each member's lead over one of them, or over their mean, and the margin of that.
    fn leads_over(&self, origin: Option<usize>) -> impl Iterator<Item = (f64, f64)> {
        let variances = self.variances();
        (0..self.strengths.len()).map(move |member| {
            let pull = |pairing: &Pairing| {
                let on_origin = origin.map_or(0.0, |origin| pairing.gap(&self.response[origin]));
                pairing.gap(&self.response[member]) - on_origin
            };
            let parts = zip(&self.pairings, &variances).map(|(it, own)| pull(it).powi(2) * own);
            let lead = self.strengths[member] - origin.map_or(0.0, |it| self.strengths[it]);
            (lead, Z_95 * parts.sum::<f64>().sqrt())
        })
    }
}

/// Gauss-Jordan elimination. A positive definite matrix needs no exchange of rows.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut row[at], 1.0);
        row.iter_mut().for_each(|cell| *cell /= pivot);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[at]);
            zip(other, &row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[at] = row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::stats::elo_of;

    fn ratings(brains: usize, met: &[(usize, usize, [u64; 5])], anchor: usize) -> Vec<Rating> {
        let mut table = vec![vec![Pairs::default(); brains]; brains];
        for &(one, other, pairs) in met {
            (table[one][other], table[other][one]) = (Pairs(pairs), Pairs(pairs).reversed());
        }
        rate(&table, Some(Anchor { brain: anchor, elo: 0.0 })).into_iter().flatten().collect()
    }

    #[test]
    fn two_brains_stand_as_far_apart_as_their_score_says() {
        for (pairs, points) in [([0, 0, 1, 0, 5], 11.0), ([0, 0, 0, 0, 6], 12.0)] {
            let both = ratings(2, &[(0, 1, pairs)], 1);
            assert!((both[0].elo - elo_of((points + 0.5) / 13.0)).abs() < 0.01, "{both:?}");
            assert!(both[0].low > 0.0 && both[0].high < 1100.0, "{both:?}");
            assert_eq!(both[1], Rating { elo: 0.0, low: 0.0, high: 0.0, group: 0 });
        }
    }

    #[test]
    fn many_pairs_give_two_brains_the_interval_of_the_likelihood_ratio() {
        let pairs = [1000, 1500, 3500, 2500, 1500];
        let (rating, elo) = (ratings(2, &[(0, 1, pairs)], 1)[0], Pairs(pairs).elo().unwrap());
        assert!((rating.low - elo.low).abs() < 0.05 && (rating.high - elo.high).abs() < 0.05);
    }

    #[test]
    fn leads_add_up_along_a_chain_even_of_sweeps() {
        let chain = Vec::from_iter((1..100).map(|brain| (brain, brain - 1, [0, 0, 0, 0, 50])));
        let all = ratings(100, &chain, 0);
        assert!((all[99].elo - 99.0 * elo_of(100.5 / 101.0)).abs() < 0.1, "{:?}", all[99]);
    }

    #[test]
    fn the_fit_settles_however_odd_the_results() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..500 {
            let brains = rng.random_range(2..10);
            let mut table = vec![vec![Pairs::default(); brains]; brains];
            for _ in 0..2 * brains {
                let (one, other) = (rng.random_range(1..brains), rng.random_range(0..brains));
                let (other, total) = (other % one, [0, 1, 4, 4][rng.random_range(0..4)]);
                table[one][other].0[total] += 10_u64.pow(rng.random_range(0..5));
                table[other][one] = table[one][other].reversed();
            }
            for members in linked_groups(&table) {
                let fit = Fit::of(&table, &members);
                assert!(fit.surplus().iter().all(|points| points.abs() < 0.05), "{table:?}");
                assert!(fit.leads_over(None).all(|(_, margin)| (0.0..20.0).contains(&margin)));
            }
        }
    }

    #[test]
    fn groups_that_never_met_have_scales_of_their_own() {
        let all = ratings(5, &[(0, 1, [0, 1, 2, 3, 4]), (2, 4, [0, 1, 2, 3, 4])], 4);
        assert_eq!(Vec::from_iter(all.iter().map(|it| it.group)), [1, 1, 0, 0]);
        assert!((all[0].elo + all[1].elo).abs() < 1e-6, "{all:?}");
        assert!((all[0].elo - all[1].elo - all[2].elo).abs() < 1e-3, "{all:?}");
    }
}

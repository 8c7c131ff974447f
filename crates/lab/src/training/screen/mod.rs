//! A factorial screen: many ideas tested in the same games.
//!
//! Each factor has two levels. In each pair of games the first player draws its levels at random and
//! the second gets the others, so every game informs every factor.

mod log;
mod regression;

use std::iter::zip;

use anyhow::Result;
pub use log::{Conditions, Log};
use pentad_core::{board::scramble, parallel, search::Tunable, shard::Shard};
use pentad_results::stats::ELO_PER_LOGIT;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
pub use regression::Estimate;
use regression::{Link, fit};
use serde::{Deserialize, Serialize};

use super::{Duel, Player};

/// A parameter and the two values that are compared.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    pub tunable: &'static Tunable,
    pub levels: [i32; 2],
}

/// What a factor's second level gains over its first.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub elo: Estimate,
    /// In percent of the processor time that a node takes.
    pub cost: Estimate,
}

/// One pair of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pair: u64,
    rule: String,
    /// The first player's level of each factor, as `0` or `1`.
    levels: String,
    /// The first player's points, from 0 to 2.
    points: f64,
    /// The logarithm of the first player's time for a node over the second's.
    slowness: f64,
}

pub struct Screen {
    pub duel: Duel,
    /// What the players have in common.
    pub base: Player,
    pub factors: Vec<Factor>,
}

impl Screen {
    /// The numbers of a shard's pairs among the first `pairs` that are yet to be played.
    pub fn missing(
        played: &[Observation],
        pairs: u64,
        shard: Shard,
    ) -> impl Iterator<Item = u64> + Clone + use<> {
        let played: std::collections::HashSet<_> = played.iter().map(|one| one.pair).collect();
        (0..pairs).filter(move |number| shard.owns(*number) && !played.contains(number))
    }

    /// Plays these pairs, and hands each to `collect`.
    pub fn run(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        jobs: usize,
        mut collect: impl FnMut(Observation) -> Result<()>,
    ) -> Result<()> {
        let play = |(): &mut (), number| self.play(number);
        parallel::in_order(numbers, jobs, || (), play, |one| collect(one).map(|()| true))
    }

    /// The first has the second level of each factor whose draw is true, and the other the opposite.
    fn players(&self, draws: &[bool]) -> [Player; 2] {
        [false, true].map(|is_opposite| {
            let mut player = self.base.clone();
            for (factor, &draw) in zip(&self.factors, draws) {
                let level = factor.levels[usize::from(draw != is_opposite)];
                *(factor.tunable.field)(&mut player.tunables) = level;
            }
            player
        })
    }

    fn play(&self, number: u64) -> Observation {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(self.duel.seed) ^ number);
        let draws: Vec<bool> = self.factors.iter().map(|_| rng.random()).collect();
        let pair = self.duel.pair(&self.players(&draws), number);
        let [first, second] = pair.work.map(|work| work.seconds_a_node());
        Observation {
            pair: number,
            rule: pair.rule.name().into(),
            levels: draws.iter().map(|&draw| if draw { '1' } else { '0' }).collect(),
            points: pair.points.iter().map(|&points| f64::from(points as u8) / 2.0).sum(),
            slowness: ((first / second).ln() * 1e4).round() / 1e4,
        }
    }

    /// Each factor's effect. `None` until there are more pairs than factors. A pair that occurs
    /// twice counts once.
    pub fn effects(&self, observations: &[Observation]) -> Option<Vec<Effect>> {
        effects(self.factors.len(), observations)
    }
}

/// The pairs with distinct numbers.
pub fn distinct(observations: &[Observation]) -> Vec<&Observation> {
    let mut distinct: Vec<_> = observations.iter().collect();
    distinct.sort_by_key(|one| one.pair);
    distinct.dedup_by_key(|one| one.pair);
    distinct
}

fn effects(factors: usize, observations: &[Observation]) -> Option<Vec<Effect>> {
    let observations = distinct(observations);
    let sign = |one: &Observation, factor| match one.levels.as_bytes()[factor] {
        b'1' => 1.0,
        _ => -1.0,
    };
    let column = |factor| observations.iter().map(|one| sign(one, factor)).collect();
    let columns: Vec<Vec<f64>> = (0..factors).map(column).collect();
    let shares: Vec<_> = observations.iter().map(|one| one.points / 2.0).collect();
    let slowness: Vec<_> = observations.iter().map(|one| one.slowness).collect();
    let (leads, costs) =
        (fit(&columns, &shares, Link::Logit)?, fit(&columns, &slowness, Link::Identity)?);
    let effect = |(lead, cost): (Estimate, Estimate)| Effect {
        elo: lead.times(ELO_PER_LOGIT),
        cost: cost.times(100.0),
    };
    Some(zip(leads, costs).map(effect).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pentad_results::stats::expected_score;

    const ELOS: [f64; 12] = [80.0, -60.0, 40.0, 20.0, -20.0, 10.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    const COSTS: [f64; 12] = [0.0, 5.0, 0.0, -3.0, 0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 0.0, 1.0];

    /// Pairs between players whose factors are worth [`ELOS`] and [`COSTS`]. A share of the
    /// openings are so `lopsided` that they give each player a win.
    fn simulate(pairs: u64, lopsided: f64, rng: &mut Xoshiro256PlusPlus) -> Vec<Observation> {
        let pair = |pair| {
            let draws = ELOS.map(|_| rng.random::<bool>());
            let total = |worths: [f64; 12]| -> f64 {
                zip(worths, draws).map(|(worth, draw)| if draw { worth } else { -worth }).sum()
            };
            let mut win = || f64::from(rng.random_bool(expected_score(total(ELOS))));
            let points = win() + win();
            Observation {
                pair,
                rule: String::new(),
                levels: draws.iter().map(|&draw| if draw { '1' } else { '0' }).collect(),
                points: if rng.random_bool(lopsided) { 1.0 } else { points },
                slowness: total(COSTS) / 100.0 + rng.random_range(-0.1..0.1),
            }
        };
        (0..pairs).map(pair).collect()
    }

    #[test]
    fn planted_effects_are_found() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let effects = effects(ELOS.len(), &simulate(8000, 0.0, &mut rng)).unwrap();
        for (effect, (elo, cost)) in zip(effects, zip(ELOS, COSTS)) {
            assert!((effect.elo.value - elo).abs() < 9.0 && effect.elo.margin < 6.5, "{effect:?}");
            assert!((effect.cost.value - cost).abs() < 0.25, "{effect:?}");
        }
    }

    #[test]
    fn nineteen_intervals_in_twenty_cover_the_planted_effect() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        let mut covered = [0; 2];
        for _ in 0..100 {
            let effects = effects(ELOS.len(), &simulate(300, 0.0, &mut rng)).unwrap();
            for (effect, planted) in zip(effects, zip(ELOS, COSTS)) {
                covered[0] += i32::from((effect.elo.value - planted.0).abs() <= effect.elo.margin);
                covered[1] +=
                    i32::from((effect.cost.value - planted.1).abs() <= effect.cost.margin);
            }
        }
        // Of 1,200, 1,140 are expected, give or take 8.
        assert!(covered.iter().all(|count| (1115..=1165).contains(count)), "{covered:?}");
    }

    #[test]
    fn pairs_that_often_split_narrow_the_intervals() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        let mut margin = |lopsided| {
            effects(ELOS.len(), &simulate(2000, lopsided, &mut rng)).unwrap()[11].elo.margin
        };
        assert!(margin(0.5) < 0.8 * margin(0.0));
    }

    #[test]
    fn a_few_pairs_that_all_split_leave_the_effects_open() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
        let elo = effects(1, &simulate(3, 1.0, &mut rng)).unwrap()[0].elo;
        assert!(elo.value == 0.0 && elo.margin > 100.0, "{elo:?}");
    }

    #[test]
    fn too_few_pairs_give_no_effects_and_repeated_ones_count_once() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
        let few = simulate(ELOS.len() as u64, 0.0, &mut rng);
        assert!(effects(ELOS.len(), &[few.clone(), few].concat()).is_none());
    }
}

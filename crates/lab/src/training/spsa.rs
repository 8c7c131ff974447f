//! Tuning the search by simultaneous perturbation: nudge every parameter at once, play the nudge
//! against its opposite, and drift towards the winner.

use std::{iter::zip, sync::Mutex};

use anyhow::Result;
use pentad_core::{
    board::scramble,
    parallel,
    search::{Tunable, Tunables},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Duel, Player};
use pentad_results::stats::Points;

/// Nudges are this many of a parameter's steps: large ones stand out from the noise of one pair.
const NUDGE: f64 = 2.0;
/// The steps that one extra win moves a parameter, at the start and at the end.
const DRIFT: [f64; 2] = [0.05, 0.015];

pub struct Spsa {
    pub duel: Duel,
    pub start: Player,
    pub tuned: Vec<&'static Tunable>,
    pub pairs: u64,
}

impl Spsa {
    /// Plays the pairs, shows `progress` the values after each, and returns the last.
    pub fn run(
        &self,
        jobs: usize,
        mut progress: impl FnMut(Tunables) -> Result<()>,
    ) -> Result<Tunables> {
        let mut start = self.start.tunables;
        let values = Mutex::new(
            self.tuned.iter().map(|t| f64::from(*(t.field)(&mut start))).collect::<Vec<_>>(),
        );
        let current = || values.lock().expect("no thread panics").clone();
        let play = |(): &mut (), number: u64| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(self.duel.seed) ^ number);
            let steps: Vec<_> = self
                .tuned
                .iter()
                .map(|t| f64::from(if rng.random() { t.step } else { -t.step }))
                .collect();
            let values = current();
            let players = [NUDGE, -NUDGE].map(|nudge| {
                let nudged: Vec<_> =
                    zip(&values, &steps).map(|(value, step)| value + nudge * step).collect();
                Player { tunables: self.tunables(&nudged), ..self.start.clone() }
            });
            (number, steps, self.duel.pair(&players, number).points.map(lead).iter().sum::<f64>())
        };
        parallel::in_order(
            0..self.pairs,
            jobs,
            || (),
            play,
            |(number, steps, lead)| {
                let drift = DRIFT[0] + (DRIFT[1] - DRIFT[0]) * number as f64 / self.pairs as f64;
                for ((value, step), tuned) in zip(
                    zip(values.lock().expect("no thread panics").iter_mut(), steps),
                    &self.tuned,
                ) {
                    *value = (*value + drift * lead * step)
                        .clamp((*tuned.range.start()).into(), (*tuned.range.end()).into());
                }
                progress(self.tunables(&current())).map(|()| true)
            },
        )?;
        Ok(self.tunables(&current()))
    }

    fn tunables(&self, values: &[f64]) -> Tunables {
        let mut tunables = self.start.tunables;
        for (tuned, value) in zip(&self.tuned, values) {
            *(tuned.field)(&mut tunables) = tuned.clamp(value.round() as i32);
        }
        tunables
    }
}

fn lead(points: Points) -> f64 {
    match points {
        Points::Win => 1.0,
        Points::Draw => 0.0,
        Points::Loss => -1.0,
    }
}

//! Openings that favour neither side: random stones, and a last one that levels the game.

use std::{collections::HashSet, ops::RangeInclusive, thread};

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::engine::{Engine, Query, Settings};
use crate::game::{Point, Position, Rule, Size, Symmetry};

/// How far the random stones lie from the middle of their group.
const SPREAD: u8 = 3;
/// So many failures in a row mean that no new opening is left to find.
const PATIENCE: usize = 500;
/// The most attempts that each thread makes before all compare notes.
const BATCH: usize = 4;
/// Small enough to clear for every attempt.
const TABLE_BYTES: usize = 4 << 20;

/// What openings to make. The same recipe and network always give the same ones.
#[derive(Clone, Debug)]
pub struct OpeningRecipe {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// How many stones an opening may have; one at least.
    pub stones: RangeInclusive<usize>,
    /// How far from one half the win chance may lie.
    pub tolerance: f64,
    /// The nodes of the search that confirms the balance.
    pub nodes: u64,
    /// Chooses among all the possible lists.
    pub seed: u64,
}

impl OpeningRecipe {
    /// Hands `found` up to `count` openings, no two alike up to symmetry, and returns how many.
    /// `jobs` changes only the speed.
    pub fn generate(
        &self,
        count: usize,
        jobs: usize,
        settings: &Settings,
        mut found: impl FnMut(&Position) -> Result<()>,
    ) -> Result<usize> {
        let (threads, seed, table_bytes) = (1, Some(self.seed), TABLE_BYTES);
        let settings = Settings { threads, seed, table_bytes, ..settings.clone() };
        let mut engines: Vec<_> = (0..jobs.max(1)).map(|_| Engine::new(settings.clone())).collect();
        let (mut seen, mut attempts, mut failures) = (HashSet::new(), 0, 0);
        while seen.len() < count && failures < PATIENCE {
            for opening in self.attempt_batch(&mut engines, attempts, count - seen.len()) {
                (attempts, failures) = (attempts + 1, failures + 1);
                if let Some(opening) = opening
                    && seen.insert(Symmetry::canonical(&opening).0)
                {
                    found(&opening)?;
                    failures = 0;
                }
                if seen.len() == count || failures == PATIENCE {
                    break;
                }
            }
        }
        Ok(seen.len())
    }

    /// The results of the attempts from number `first` on, in order. They are no more than would
    /// find the `missing` openings or give each engine one, since any others might go to waste.
    fn attempt_batch(
        &self,
        engines: &mut [Engine],
        first: u64,
        missing: usize,
    ) -> Vec<Option<Position>> {
        let batch = (missing / engines.len()).clamp(1, BATCH);
        thread::scope(|scope| {
            let starts = (first..).step_by(batch);
            let work = |(engine, start): (&mut Engine, u64)| -> Vec<_> {
                (start..).take(batch).map(|number| self.attempt(engine, number)).collect()
            };
            let jobs: Vec<_> =
                engines.iter_mut().zip(starts).map(|job| scope.spawn(move || work(job))).collect();
            jobs.into_iter().flat_map(|job| job.join().expect("searches do not panic")).collect()
        })
    }

    fn attempt(&self, engine: &mut Engine, number: u64) -> Option<Position> {
        // Mixing the seed first keeps the lists of neighbouring seeds from overlapping.
        let mixed: u64 = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(mixed.wrapping_add(number));
        let mut position = self.scatter(&mut rng)?;
        engine.clear();
        let levelling = Query { aim: Some(0), analysis: true, ..Query::nodes(self.nodes / 2) };
        let last = engine.search(&position, &levelling).ok()?.best_move();
        position.is_legal(last).then(|| position.play(last))?.ok()?;
        engine.clear();
        (position.outcome().is_none() && self.is_level(engine, &position)).then_some(position)
    }

    fn is_level(&self, engine: &mut Engine, position: &Position) -> bool {
        let report = engine.search(position, &Query { analysis: true, ..Query::nodes(self.nodes) });
        report.is_ok_and(|report| (report.score().win_chance() - 0.5).abs() <= self.tolerance)
    }

    /// All of an opening's stones but the last, in a group anywhere on the board.
    fn scatter(&self, rng: &mut Xoshiro256PlusPlus) -> Option<Position> {
        let points: Vec<_> = self.size.points().collect();
        let middle = *points.choose(rng)?;
        let distance = |at: Point| at.steps_to(middle);
        let mut position = Position::new(self.rule, self.size);
        for _ in 1..rng.random_range(self.stones.clone()) {
            let is_open = |&at: &Point| distance(at) <= SPREAD && position.is_legal(at);
            let open: Vec<_> = points.iter().copied().filter(is_open).collect();
            position.play(*open.choose(rng)?).ok()?;
        }
        position.outcome().is_none().then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_no_larger_than_the_need() {
        let (rule, size) = (Rule::Freestyle, Size::default());
        let recipe =
            OpeningRecipe { rule, size, stones: 3..=5, tolerance: 0.2, nodes: 20, seed: 1 };
        let batch = |jobs: usize, missing| {
            let mut engines: Vec<_> = (0..jobs).map(|_| Engine::default()).collect();
            recipe.attempt_batch(&mut engines, 0, missing).len()
        };
        assert_eq!([batch(1, 1), batch(2, 1), batch(2, 5), batch(2, 100)], [1, 2, 4, 2 * BATCH]);
    }
}

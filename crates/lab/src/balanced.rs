//! Openings that favour neither side: random stones, and a last one that levels the game.

use std::{collections::HashSet, ops::RangeInclusive};

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use pentad_core::engine::{Engine, Query, Settings};
use pentad_core::game::{Point, Position, Rule, Size, Symmetry};
use pentad_core::parallel;

/// How far the random stones lie from the middle of their group.
const SPREAD: u8 = 3;
/// So many failures in a row mean that no new opening is left to find.
const PATIENCE: usize = 500;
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
        let mut settings = settings.clone();
        (settings.threads, settings.seed, settings.table_bytes) = (1, Some(self.seed), TABLE_BYTES);
        let (mut seen, mut failures) = (HashSet::new(), 0);
        let collect = |opening: Option<Position>| {
            failures += 1;
            if let Some(opening) = opening
                && seen.insert(Symmetry::canonical(&opening).0)
            {
                found(&opening)?;
                failures = 0;
            }
            Ok(seen.len() < count && failures < PATIENCE)
        };
        let attempts = (0..).take_while(|_| count > 0);
        let engine = || Engine::new(settings.clone());
        parallel::in_order(attempts, jobs, engine, |engine, n| self.attempt(engine, n), collect)?;
        Ok(seen.len())
    }

    fn attempt(&self, engine: &mut Engine, number: u64) -> Option<Position> {
        // Mixing the seed first keeps the lists of neighbouring seeds from overlapping.
        let mixed: u64 = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(mixed.wrapping_add(number));
        let mut position = self.scatter(&mut rng)?;
        engine.clear();
        let mut levelling = Query::nodes(self.nodes / 2);
        (levelling.aim, levelling.analysis) = (Some(0), true);
        let last = engine.search(&position, &levelling).ok()?.best_move();
        position.is_legal(last).then(|| position.play(last))?.ok()?;
        engine.clear();
        (position.outcome().is_none() && self.is_level(engine, &position)).then_some(position)
    }

    fn is_level(&self, engine: &mut Engine, position: &Position) -> bool {
        let mut query = Query::nodes(self.nodes);
        query.analysis = true;
        let report = engine.search(position, &query);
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

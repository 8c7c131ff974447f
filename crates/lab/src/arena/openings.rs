//! The openings of a match.

use std::{
    collections::HashMap,
    ops::RangeInclusive,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use crate::balanced::OpeningRecipe;
use anyhow::{Context, Result, ensure};
use pentad_core::{
    engine::Settings,
    game::{Point, Position, Rule, Size},
};
use pentad_records::Record;
use pentad_results::{MatchConditions, OpeningSource, PlayedGame, TimeControl};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

/// Each round generates its own opening, so it needs enough stones to make duplicates rare.
const STONES: RangeInclusive<usize> = 4..=7;
/// A rough balance will do, since each opening is played with both colours.
const TOLERANCE: f64 = 0.15;

/// A round's opening, once the generator has found one or given up.
type Slot = Arc<OnceLock<Option<Vec<Point>>>>;

/// Where each round starts.
pub struct Openings {
    rule: Rule,
    size: Size,
    source: OpeningSource,
    /// A file's openings, which are played in turn.
    listed: Vec<Vec<Point>>,
    /// The generator's effort.
    nodes: u64,
    generated: Mutex<HashMap<u32, Slot>>,
}

impl Openings {
    /// Openings that are generated or that the brains make, as the conditions say.
    pub fn unlisted(conditions: &MatchConditions) -> Self {
        Self {
            rule: conditions.rule,
            size: conditions.size,
            source: conditions.openings,
            listed: Vec::new(),
            nodes: conditions.all_limits().map(effort).max().unwrap_or(0),
            generated: Mutex::default(),
        }
    }

    /// These games as openings, in order or shuffled by a seed. The conditions take on their rule,
    /// their size and their checksum.
    pub fn listed(
        records: &[Record],
        seed: Option<u64>,
        conditions: &mut MatchConditions,
    ) -> Result<Self> {
        let &Record { rule, size, .. } = records.first().context("there is no opening")?;
        for (number, record) in (1..).zip(records) {
            let is_alike = (record.rule, record.size) == (rule, size);
            ensure!(is_alike, "opening {number} has another rule or size than the first");
            ensure!(record.is_plain_game(), "opening {number} is not moves in turn");
            ensure!(record.position()?.outcome().is_none(), "opening {number} is a finished game");
        }
        let mut listed: Vec<_> = records.iter().map(|record| record.moves.clone()).collect();
        if let Some(seed) = seed {
            listed.shuffle(&mut StdRng::seed_from_u64(seed));
        }
        (conditions.rule, conditions.size) = (rule, size);
        conditions.openings = OpeningSource::list(&listed);
        Ok(Self { listed, ..Self::unlisted(conditions) })
    }

    /// The number of rounds after which the openings repeat, if they do.
    pub(super) fn period(&self) -> Option<usize> {
        Some(self.listed.len()).filter(|&count| count > 0)
    }

    /// Notes the openings of saved games: a round that has begun keeps its own, even if this build
    /// would generate another.
    pub(super) fn remember(&self, game: &PlayedGame) {
        if let Some((round, moves)) = game.given_opening() {
            self.slot(round).get_or_init(|| Some(moves));
        }
    }

    /// Depends on nothing but the round, so that all shards and runs agree.
    pub(super) fn of_round(&self, round: u32) -> Result<Vec<Point>> {
        match self.source {
            OpeningSource::List(_) => Ok(self.listed[round as usize % self.listed.len()].clone()),
            OpeningSource::Swap2 => Ok(Vec::new()),
            OpeningSource::Seed(seed) => {
                let opening = self.slot(round).get_or_init(|| self.generate(seed, round)).clone();
                opening
                    .context("found no balanced opening on this board: give some with --openings")
            }
        }
    }

    /// A thread that generates one round's opening holds up no other round.
    fn slot(&self, round: u32) -> Slot {
        let mut generated = self.generated.lock().unwrap_or_else(PoisonError::into_inner);
        generated.entry(round).or_default().clone()
    }

    fn generate(&self, seed: u64, round: u32) -> Option<Vec<Point>> {
        let recipe = OpeningRecipe {
            rule: self.rule,
            size: self.size,
            stones: STONES,
            tolerance: TOLERANCE,
            nodes: self.nodes,
            seed: seed.rotate_left(32) ^ u64::from(round),
        };
        let mut opening = None;
        let keep = |position: &Position| {
            opening = Some(position.moves().to_vec());
            Ok(())
        };
        recipe.generate(1, 1, &Settings::default(), keep).ok().and(opening)
    }
}

/// A tenth of a move's nodes: fast games cannot wait for more, and slow ones need the better balance.
fn effort(limits: TimeControl) -> u64 {
    const NODES_PER_MS: u64 = 1000;
    const MOVES_PER_GAME: u64 = 30;
    let share_of_game = limits.game_ms.map(|ms| ms / MOVES_PER_GAME + limits.increment_ms);
    let by_time = [limits.turn_ms, share_of_game].into_iter().flatten().map(|ms| ms * NODES_PER_MS);
    (by_time.chain(limits.nodes).min().unwrap_or(0) / 10).clamp(1000, 100_000)
}

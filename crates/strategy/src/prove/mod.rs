//! Proving wins that need many quiet moves.
//!
//! The search is depth first. The engine and the solver pick the attacker's moves,
//! and the checker accepts each plan before anything builds on it. Most
//! replies need none of that, since they lose to a plan that has worked before.

mod attack;
mod choose;
mod defend;
mod efforts;
mod team;
mod worker;

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad_core::{
    engine::{Control, Network},
    game::{Move, Position},
    parallel,
    shard::Shard,
};
use team::Team;
use worker::{Failure, Worker};

use crate::Strategy;

/// Keeps the parts of a proof from one run to the next.
pub trait Archive: Sync {
    /// A strategy for this position or a mirror image of it. It is checked before it counts.
    fn load(&self, position: &Position) -> Result<Option<Strategy>>;
    /// Keeps a strategy for its root.
    fn save(&self, strategy: &Strategy) -> Result<()>;
}

/// How to look for a proof.
#[derive(Clone)]
pub struct Proving<'a> {
    /// Suggests the moves. The result does not depend on it.
    pub network: Network,
    /// Threads that work together.
    pub threads: usize,
    /// About the most bytes for all tables.
    pub memory: usize,
    /// When to give up.
    pub time: Option<Duration>,
    /// How often to start from the root, each time with longer searches and more moves.
    pub rounds: u8,
    /// The share of the lines to prove, by the defender's second reply.
    pub shard: Shard,
    /// Where finished parts are kept.
    pub archive: Option<&'a dyn Archive>,
}

impl Default for Proving<'_> {
    fn default() -> Self {
        Self {
            network: Network::default(),
            threads: 1,
            memory: 1 << 30,
            time: None,
            rounds: Self::ROUNDS,
            shard: Shard::WHOLE,
            archive: None,
        }
    }
}

/// How far a proof has come.
#[derive(Clone, Debug, Default)]
pub struct ProvingProgress {
    /// Positions that are won by a move that a search chose.
    pub closed: u64,
    /// Positions that are won by fours and threats, or by the plan of another.
    pub leaves: u64,
    /// Replies that are known to need an answer, and have none yet.
    pub open: u64,
    /// Moves that were given up for another.
    pub retreats: u64,
    /// The line that is being worked on, as far as it has taken a good share of the time.
    pub hardest: Vec<Move>,
    /// The time since the start.
    pub elapsed: Duration,
}

/// How a search for a proof has ended.
#[derive(Clone, Debug)]
pub enum ProvingOutcome {
    /// With a strategy that the checker has accepted.
    Proved(Strategy),
    /// With a line whose last reply was not beaten. There may be a win all the same.
    Unbeaten(Vec<Move>),
    /// With the shard's lines proved, and in the archive.
    ShardDone,
    /// At the time limit, or by the control.
    Stopped,
}

impl Proving<'_> {
    /// The rounds unless others are asked for.
    pub const ROUNDS: u8 = 3;
    /// The most rounds.
    pub const MAX_ROUNDS: u8 = 12;

    /// Looks for a win for the side to move. `watch` is called a few times a second.
    pub fn run(
        &self,
        root: &Position,
        control: &Control,
        watch: impl Fn(&ProvingProgress) + Sync,
    ) -> Result<(ProvingOutcome, ProvingProgress)> {
        ensure!(root.outcome().is_none(), "the game is already over");
        let team = Team::new(self, root, control, &watch);
        let mut ending = ProvingOutcome::Stopped;
        let work = |(): &mut (), _| {
            let outcome = Worker::new(&team).run();
            team.disband();
            outcome
        };
        parallel::in_order(
            0..self.threads.max(1),
            self.threads,
            || (),
            work,
            |outcome| {
                match outcome {
                    Ok(strategy) => ending = ProvingOutcome::Proved(strategy),
                    Err(Failure::Archive(error)) => return Err(error),
                    Err(_) if !matches!(ending, ProvingOutcome::Stopped) => {}
                    Err(Failure::Unbeaten(line)) => ending = ProvingOutcome::Unbeaten(line),
                    Err(Failure::Elsewhere) => ending = ProvingOutcome::ShardDone,
                    Err(Failure::Stopped) => {}
                }
                Ok(true)
            },
        )?;
        Ok((ending, team.progress()))
    }
}

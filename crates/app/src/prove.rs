//! Proving a win that needs many quiet moves, and following a strategy.

use std::time::Duration;

use anyhow::{Result, bail};
use base64::{Engine, prelude::BASE64_STANDARD};
use pentad_core::{
    engine::{Control, Query},
    game::{Move, Point, Position, format_moves},
    shard::Shard,
};
use pentad_strategy::{Proving, ProvingOutcome, ProvingProgress, Strategy};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, Session, counted, limits::milliseconds, place::check_open, spaced};

/// How long to look for a proof.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ProveOptions {
    /// The most time to think. By default a JSON request has 1000 ms.
    #[serde(rename = "time_ms", deserialize_with = "milliseconds")]
    #[schemars(with = "Option<u64>")]
    pub time: Option<Duration>,
    /// How often to start from the root, each time with longer searches: 3 by default, 12 at most.
    pub rounds: Option<u8>,
    /// Prove only this share of the lines.
    #[serde(skip)]
    pub shard: Option<Shard>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ProveResult {
    /// The strategy's file, if the win is proved.
    base64: Option<String>,
    /// What was proved, or why nothing was.
    message: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct StrategyResult {
    /// None unless the side to move has kept to a strategy: one that `info` lists, or of `--book`.
    #[serde(rename = "move")]
    pub point: Option<Point>,
}

impl Session {
    /// Looks for a strategy for the side to move, on all threads. A book keeps the finished parts.
    pub fn prove(
        &self,
        root: &Position,
        options: &ProveOptions,
        control: &Control,
        watch: impl Fn(&ProvingProgress) + Sync,
    ) -> Result<(ProvingOutcome, ProvingProgress), Fault> {
        check_open(root)?;
        let (settings, rounds) = (self.settings(), options.rounds.unwrap_or(Proving::ROUNDS));
        if !(1..=Proving::MAX_ROUNDS).contains(&rounds) {
            return Err(Fault::in_field(
                "rounds",
                format_args!("give 1 to {}", Proving::MAX_ROUNDS),
            ));
        }
        let proving = Proving {
            network: settings.network.clone(),
            threads: settings.threads,
            memory: settings.table_bytes,
            time: options.time,
            rounds,
            shard: options.shard.unwrap_or(Shard::WHOLE),
            archive: self.knowledge.archive(),
        };
        proving.run(root, control, watch).map_err(Fault::failed)
    }

    /// The next move of a strategy that was given, or else of one that comes with Pentad.
    pub fn follow_strategy(
        &self,
        position: &Position,
        control: &Control,
    ) -> Result<Option<Point>, Fault> {
        check_open(position)?;
        let strategies = [&self.knowledge.strategies, &self.shipped];
        let report =
            strategies.iter().find_map(|it| it.report(position, &Query::default(), control));
        Fault::if_stopped(control)?;
        Ok(report.map(|report| report.best_move()))
    }
}

impl ProveResult {
    pub fn of(outcome: ProvingOutcome, root: &Position, control: &Control) -> Self {
        match proved(outcome, root, control) {
            Ok(it) => {
                Self { base64: Some(BASE64_STANDARD.encode(it.to_bytes())), message: describe(&it) }
            }
            Err(cause) => Self { base64: None, message: cause.to_string() },
        }
    }
}

/// The strategy for the whole of `root`, or why there is none.
pub fn proved(outcome: ProvingOutcome, root: &Position, control: &Control) -> Result<Strategy> {
    let winner = root.to_move();
    match outcome {
        ProvingOutcome::Proved(strategy) => Ok(strategy),
        ProvingOutcome::Unbeaten(line) if line.is_empty() => {
            bail!("not proved: {winner} has no good move")
        }
        ProvingOutcome::Unbeaten(line) => {
            bail!("not proved: {winner} did not beat {}", spaced(&line))
        }
        _ if control.is_stopped() => bail!("not proved: interrupted"),
        _ => bail!("not proved: the time ran out"),
    }
}

/// What a strategy wins, and its size.
pub fn describe(strategy: &Strategy) -> String {
    let (root, plies) = (strategy.root(), strategy.plies());
    format!(
        "{} wins {} within {plies} {} ({}, size {}), by {} ({} quiet)",
        root.to_move(),
        name_of(root),
        if plies == 1 { "ply" } else { "plies" },
        root.rule(),
        root.size(),
        counted(strategy.stored_moves() as u64, "stored move"),
        strategy.quiet_moves(),
    )
}

/// Says what has been proved, so that nobody takes one position's strategy for another's.
fn name_of(root: &Position) -> String {
    let (start, moves) = (root.start(), root.history());
    let stones = [("black", &start.black), ("white", &start.white), ("dead", &start.dead)];
    let stones = stones.iter().filter(|(_, points)| !points.is_empty());
    let stones = stones.map(|(kind, points)| format!("{kind} {}", format_moves(points)));
    let moves = (!moves.is_empty()).then(|| moves.iter().map(Move::to_string).collect());
    match stones.chain(moves).collect::<Vec<String>>() {
        parts if parts.is_empty() => "from the empty board".to_owned(),
        parts => format!("after {}", parts.join(", ")),
    }
}

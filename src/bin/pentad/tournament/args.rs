//! The command line of `pentad match`.

use std::{num::NonZero, path::PathBuf};

use anyhow::Result;
use pentad_core::shard::Shard;
use pentad_lab::arena::{
    Conditions, Entrant, InfoOption, OpeningSource, Plan, TimeControl, stats::Sprt,
};

use crate::options::{GameOptions, parse_time};

/// Referee a match or a tournament between Piskvork brains
///
/// Each opening is played with both colours. Games are saved as they end, and the same command
/// resumes an interrupted run.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad match pbrain-pentad ./pbrain-other --rule renju --turn 500ms --pairs 50
  pentad match new=./new old=./old --game 2s --sprt 0,10
  pentad match two=pbrain-pentad one=pbrain-pentad --info two:thread_num=2 --jobs 1
  pentad match ./a ./b './c --flag' --nodes 50000 --shard 1/4 --output part-1.jsonl")]
pub struct Args {
    /// The brains' command lines, each as COMMAND or NAME=COMMAND
    #[arg(value_name = "BRAIN", required = true, num_args = 2..)]
    brains: Vec<Entrant>,
    #[command(flatten)]
    pub options: GameOptions,
    /// Send `INFO KEY VALUE` to all brains, or to the one with this name or number
    #[arg(long, value_name = "[BRAIN:]KEY=VALUE")]
    info: Vec<InfoOption>,
    /// Pairs of games for each pairing [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    pairs: Option<NonZero<u32>>,
    /// Play the first brain against each of the others, instead of all against all
    #[arg(long)]
    gauntlet: bool,
    /// Stop once it is clear whether the first brain's lead is ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub openings: OpeningArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Time for a move [default: 1s, unless --game or --nodes is given]
    #[arg(long, value_name = "TIME", value_parser = parse_ms)]
    turn: Option<u64>,
    /// Time for each side's whole game
    #[arg(long, value_name = "TIME", value_parser = parse_game_ms)]
    game: Option<u64>,
    /// Time that each move adds to --game
    #[arg(long, value_name = "TIME", value_parser = parse_ms, requires = "game")]
    increment: Option<u64>,
    /// Nodes for a move; implies --fresh, so that games repeat
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// How far past a time limit a brain may go before it loses
    #[arg(long, value_name = "TIME", value_parser = parse_ms, default_value = "1s")]
    tolerance: u64,
    /// Call a game drawn at this many stones [default: a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<NonZero<usize>>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningArgs {
    /// Start from the positions in this game file [default: generate balanced ones]
    #[arg(long = "openings", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Generate other openings, or shuffle the file's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Let the brains make the openings, by this rule
    #[arg(long = "opening", value_name = "RULE", value_parser = ["swap2"], conflicts_with_all = ["file", "seed"])]
    pub opening_rule: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Games to play at a time [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
    /// Start new processes for every game, instead of reusing them
    #[arg(long)]
    pub fresh: bool,
    /// Play only share I of N; `pentad report` merges the result files
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Save games in this file, and resume from it [default: match-CHECKSUM.jsonl]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    pub json: bool,
}

impl Args {
    /// The tournament asked for. `options` adds what the file of openings says to the flags.
    pub fn plan(&self, options: GameOptions, openings: OpeningSource) -> Result<Plan> {
        let conditions = Conditions {
            rule: options.rule.unwrap_or_default(),
            size: options.size.unwrap_or_default(),
            brains: Entrant::enrol(self.brains.clone(), &self.info)?,
            gauntlet: self.gauntlet,
            limits: self.limits.time_control(),
            openings,
            draw_after: self.limits.draw_after.map(NonZero::get),
        };
        let usual_pairs = if self.sprt.is_some() { 20_000 } else { 100 };
        Plan::new(conditions, self.pairs.map_or(usual_pairs, NonZero::get), self.sprt)
    }
}

impl LimitArgs {
    pub fn time_control(&self) -> TimeControl {
        let has_other_limit = self.game.is_some() || self.nodes.is_some();
        TimeControl {
            turn_ms: self.turn.or((!has_other_limit).then_some(1000)),
            game_ms: self.game,
            increment_ms: self.increment.unwrap_or(0),
            nodes: self.nodes.map(NonZero::get),
            tolerance_ms: self.tolerance,
        }
    }
}

/// The protocol counts in whole milliseconds.
fn parse_ms(text: &str) -> Result<u64> {
    Ok((parse_time(text)?.as_secs_f64() * 1000.0).round() as u64)
}

/// Brains would take zero for no limit.
fn parse_game_ms(text: &str) -> Result<u64> {
    let ms = parse_ms(text)?;
    anyhow::ensure!(ms > 0, "a game needs at least 1ms");
    Ok(ms)
}

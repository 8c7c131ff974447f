//! The command line of `pentad match`.

use std::{
    io::{self, Write},
    iter::zip,
    num::NonZero,
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use pentad_core::shard::Shard;
use pentad_lab::arena::{League, Openings, entrant, schedule};
use pentad_results::{Entrant, InfoOption, MatchConditions, OpeningSource, Schedule, stats::Sprt};

use super::limits::LimitArgs;
use crate::{input, options::GameOptions};

/// Referee a match or a tournament between Piskvork brains
///
/// Each opening is played with both colours. Games are saved as they end, and the same command
/// resumes an interrupted run. With the same --output, another brain can join later.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad match pbrain-pentad ./pbrain-other --rule renju --turn 500ms --pairs 50
  pentad match new=./new old=./old --game 2s --sprt 0,10
  pentad match ./mine ./other --league fastgame --pairs 10
  pentad match two=pbrain-pentad one=pbrain-pentad --threads two:2
  pentad match slow=pbrain-pentad fast=pbrain-pentad --game 4s --game slow:40s
  pentad match ./a ./b './c --flag' --nodes 50000 --shard 1/4 --output part-1.jsonl")]
pub struct Args {
    /// The brains' command lines, each as COMMAND or NAME=COMMAND
    #[arg(value_name = "BRAIN", required = true, num_args = 2.., value_parser = entrant)]
    brains: Vec<Entrant>,
    #[command(flatten)]
    options: GameOptions,
    /// Play as in a league of Gomocup: fastgame, freestyle20, freestyle15, standard, renju or caro.
    /// All but the first take -final, for the long clock. Other flags replace its limits
    #[arg(long, value_name = "NAME", conflicts_with_all = ["rule", "size"])]
    league: Option<League>,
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
    limits: LimitArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Start from the positions in this game file [default: generate balanced ones]
    #[arg(long = "openings", value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    read: input::ReadArgs,
    /// Generate other openings, or shuffle the file's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the brains make the openings, by this rule
    #[arg(long = "opening", value_name = "RULE", value_parser = ["swap2"], conflicts_with_all = ["file", "seed"])]
    opening_rule: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Games to play at a time [default: as many as the cores have room for]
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
    /// The tournament asked for, and where its games start.
    pub fn plan(&self) -> Result<(Schedule, Openings)> {
        let (shared, mut options) = self.limits.options();
        options.extend_from_slice(&self.info);
        let game = match self.league {
            Some(league) => GameOptions { rule: Some(league.rule), size: Some(league.size()) },
            None => self.options,
        };
        let of_league = self.league.map_or(Vec::new(), |_| League::options());
        let mut conditions = MatchConditions {
            rule: game.rule.unwrap_or_default(),
            size: game.size.unwrap_or_default(),
            brains: Entrant::enrol(self.brains.clone(), &[&of_league[..], &options].concat())?,
            gauntlet: self.gauntlet,
            limits: self.limits.shared(self.league),
            openings: match self.openings.opening_rule {
                Some(_) => OpeningSource::Swap2,
                None => OpeningSource::Seed(self.openings.seed.unwrap_or(0)),
            },
            draw_after: self
                .limits
                .draw_after
                .map(NonZero::get)
                .or_else(|| self.league?.draw_after()),
        };
        for warning in InfoOption::warnings(&[shared, options].concat(), &conditions.brains)? {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        for (brain, limits) in zip(&conditions.brains, conditions.all_limits()) {
            let is_idle =
                self.limits.has_increment() && limits.increment_ms > 0 && limits.game_ms.is_none();
            ensure!(!is_idle, "{} has an --increment, but no --game to add it to", brain.name);
        }
        let openings = match &self.openings.file {
            Some(path) => {
                let records = self.openings.read.input(game).plain_games(path)?;
                Openings::listed(&records, self.openings.seed, &mut conditions)
                    .with_context(|| pentad_app::name(path))?
            }
            None => Openings::unlisted(&conditions),
        };
        let usual_pairs = if self.sprt.is_some() { 20_000 } else { 100 };
        let pairs = self.pairs.map_or(usual_pairs, NonZero::get);
        Ok((schedule(conditions, pairs, self.sprt)?, openings))
    }
}

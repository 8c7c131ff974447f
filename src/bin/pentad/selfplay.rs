//! `pentad selfplay`

use std::path::{Path, PathBuf};

use anyhow::Result;
use pentad_core::shard::Shard;
use pentad_lab::training::{SelfPlay, samples};

use crate::{
    options::{Jobs, LeagueOptions, network_named},
    terminal,
};

/// Play games against itself, for `pentad train` to learn from
///
/// Games are saved as they end, and the same command resumes. Without --rule and --size, they
/// vary from game to game.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pentad selfplay --games 50000 --seed 7 --shard 2/8")]
pub struct Args {
    /// Games in the whole run, over all shards
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(..=1_000_000_000))]
    games: u64,
    /// Nodes past which a move's search goes no deeper
    #[arg(long, default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Names the run and decides its openings. Give each run its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// The sample file to add to [default: runs/seed-SEED-shard-I-of-N.samples]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play with this network file, or with `seed`, the hand-written evaluation
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    game: LeagueOptions,
}

pub const DEFAULT_NODES: u64 = 300;

pub fn run(args: Args) -> Result<()> {
    let Args { games, nodes, seed, shard, .. } = args;
    let network = network_named(args.network.as_deref())?;
    let name = format!("runs/seed-{seed}-shard-{}-of-{}", shard.number(), shard.count());
    let file = args.out.unwrap_or_else(|| Path::new(&name).with_extension(samples::EXTENSION));
    let self_play = SelfPlay { network, league: args.game.league(), seed, games, nodes, shard };
    play(&self_play, &file, args.jobs.count())
}

/// Runs self-play with a progress bar, and prints its pace.
pub fn play(self_play: &SelfPlay, file: &Path, jobs: usize) -> Result<()> {
    let (bar, mut positions) = (terminal::progress_bar(0, "games"), 0);
    let pace = |positions| positions as f64 / bar.elapsed().as_secs_f64().max(1e-3);
    let kept = self_play.run(
        file,
        jobs,
        |missing| bar.set_length(missing),
        |game| {
            positions += game.scored_positions();
            bar.set_message(format!("({:.0} positions/s)", pace(positions)));
            bar.inc(1);
        },
    )?;
    let (games, pace) = (bar.position(), pace(positions));
    bar.finish_and_clear();
    let file = file.display();
    if kept > 0 {
        terminal::say(format_args!(
            "{file}: {kept} games were there already; another --seed gives other games"
        ))?;
    }
    terminal::say(format_args!(
        "{file}: {games} new games, {positions} positions, {pace:.0} positions/s"
    ))
}

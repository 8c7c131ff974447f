//! `pentad bench`

use anyhow::Result;
use pentad::{engine::Engine, game::Rule};
use pentad_core::bench::{self, Totals};

use crate::{
    options::{EngineOptions, LeagueOptions},
    terminal,
};

/// Search fixed positions, and print nodes, speed and a signature
///
/// On one thread the signature is the same on every machine, and changes when the search or the
/// network does. Without --rule, every rule is searched.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pentad bench --depth 16 --rule renju")]
pub struct Args {
    /// The depth of each search
    #[arg(long, default_value_t = 13, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: LeagueOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args) -> Result<()> {
    let rules = args.game.rule.as_ref().map_or(Rule::ALL, std::slice::from_ref);
    let size = args.game.size.unwrap_or_default();
    let mut engine = Engine::new(args.engine.settings()?);
    let bar = terminal::progress_bar((rules.len() * bench::POSITIONS.len()) as u64, "positions");
    let totals = bench::run(&mut engine, rules, size, args.depth, || bar.inc(1))?;
    bar.finish_and_clear();

    let text = if args.json {
        serde_json::to_string(&totals)?
    } else {
        let Totals { nodes, milliseconds, nodes_per_second, signature, .. } = totals;
        format!(
            "nodes      {nodes}\ntime       {milliseconds} ms\nspeed      {nodes_per_second} nodes/s\nsignature  {signature}"
        )
    };
    terminal::say(text)
}

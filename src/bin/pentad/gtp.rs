//! `pentad gtp`

use std::{io, num::NonZero, time::Duration};

use anyhow::Result;
use pentad_app::{
    Limits, Session,
    gtp::{GtpOptions, converse},
    parse_time,
    play::{Level, Rung},
};

use crate::{
    options::{BookOption, EngineOptions, GameOptions},
    terminal::exit_in_order,
};

/// Play and analyse in Sabaki, Lizzie or another program that speaks the Go Text Protocol
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad gtp --rule renju --threads 4
  pentad gtp --rule caro --rung 5")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// Let a forbidden move lose instead of refusing it. Lizzie needs this in renju
    #[arg(long)]
    fouls_lose: bool,
    /// Move as an opponent of fixed strength, from 1 to 12
    #[arg(long, value_name = "N", conflicts_with = "level")]
    rung: Option<Rung>,
    /// beginner, easy, medium, hard, full, or 0 to 100. Analysis is always at full strength
    #[arg(long, default_value = "full")]
    level: Level,
    /// The most that the engine thinks about a move [default: 2s, unless there is a clock]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The most nodes for a move, so that a game with --seed repeats
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// Fix the engine's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many of the best moves an analysis shows
    #[arg(long, value_name = "N", default_value = "5")]
    lines: NonZero<u16>,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    book: BookOption,
}

pub fn run(args: Args) -> Result<()> {
    let mut input = args.game.input();
    let (settings, knowledge) = (args.engine.settings()?, args.book.open_for(&mut input)?);
    let options = GtpOptions {
        rule: input.rule,
        size: input.size.unwrap_or_default(),
        fouls_lose: args.fouls_lose,
        level: args.rung.map_or(args.level, Level::Rung),
        limits: Limits { time: args.time, nodes: args.nodes, depth: None },
        seed: args.seed,
        lines: args.lines,
    };
    knowledge.work(|knowledge| {
        exit_in_order(knowledge, || {})?;
        converse(Session::new(settings, knowledge.clone()), options, io::stdin(), io::stdout())
    })
}

//! The flags of `pentad match` that limit one brain or all.

use std::num::NonZero;

use anyhow::{Result, ensure};
use pentad_app::parse_memory;
use pentad_lab::arena::League;
use pentad_results::{BrainLimit, InfoOption, TimeControl};

use crate::options::parse_time;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits (for all brains, or for the one with that name or number)")]
pub struct LimitArgs {
    /// Time for a move [default: 1s, unless --game or --nodes is given]
    #[arg(long, value_name = "[BRAIN:]TIME", value_parser = given(parse_ms))]
    turn: Vec<Given>,
    /// Time for a side's whole game
    #[arg(long, value_name = "[BRAIN:]TIME", value_parser = given(parse_game_ms))]
    game: Vec<Given>,
    /// Time that each move adds to --game
    #[arg(long, value_name = "[BRAIN:]TIME", value_parser = given(parse_ms), requires = "game")]
    increment: Vec<Given>,
    /// Nodes for a move; implies --fresh, so that games repeat
    #[arg(long, value_name = "[BRAIN:]N", value_parser = given(parse_count))]
    nodes: Vec<Given>,
    /// Threads that a brain searches with
    #[arg(long, value_name = "[BRAIN:]N", value_parser = given(parse_count))]
    threads: Vec<Given>,
    /// Memory that a brain is told to keep to, such as 350MB
    #[arg(long, value_name = "[BRAIN:]SIZE", value_parser = given(|text| Ok(parse_memory(text)? as u64)))]
    memory: Vec<Given>,
    /// How far past a time limit a brain may go before it loses
    #[arg(long, value_name = "TIME", value_parser = parse_ms, default_value = "1s")]
    tolerance: u64,
    /// Call a game drawn at this many stones, and tell the brains [default: a full board]
    #[arg(long, value_name = "STONES")]
    pub draw_after: Option<NonZero<usize>>,
}

#[derive(Clone)]
struct Given {
    brain: Option<String>,
    value: u64,
}

impl LimitArgs {
    /// The limits of a brain that has none of its own.
    pub fn shared(&self, league: Option<League>) -> TimeControl {
        let for_all = |flags: &[Given]| Some(flags.iter().find(|it| it.brain.is_none())?.value);
        let usual = league.map(|league| league.limits(self.tolerance)).unwrap_or_default();
        let shared = TimeControl {
            turn_ms: for_all(&self.turn).or(usual.turn_ms),
            game_ms: for_all(&self.game).or(usual.game_ms),
            increment_ms: for_all(&self.increment).unwrap_or(0),
            nodes: for_all(&self.nodes),
            tolerance_ms: self.tolerance,
        };
        if self.game.is_empty() && self.nodes.is_empty() { shared.or_usual() } else { shared }
    }

    /// The flags as options: those that [`shared`](Self::shared) holds, then the others.
    pub fn options(&self) -> (Vec<InfoOption>, Vec<InfoOption>) {
        let (mut shared, mut others) = (Vec::new(), Vec::new());
        for (limit, flags) in [
            (BrainLimit::Turn, &self.turn),
            (BrainLimit::Game, &self.game),
            (BrainLimit::Increment, &self.increment),
            (BrainLimit::Nodes, &self.nodes),
            (BrainLimit::Threads, &self.threads),
            (BrainLimit::Memory, &self.memory),
        ] {
            for Given { brain, value } in flags.iter().cloned() {
                let is_shared =
                    brain.is_none() && !matches!(limit, BrainLimit::Threads | BrainLimit::Memory);
                if is_shared { &mut shared } else { &mut others }.push(limit.option(brain, value));
            }
        }
        (shared, others)
    }

    pub fn has_increment(&self) -> bool {
        !self.increment.is_empty()
    }
}

fn given(parse: fn(&str) -> Result<u64>) -> impl Fn(&str) -> Result<Given> + Clone {
    move |text| {
        let (brain, value) = text.rsplit_once(':').map_or((None, text), |(b, v)| (Some(b), v));
        Ok(Given { brain: brain.map(str::to_owned), value: parse(value)? })
    }
}

/// The protocol counts in whole milliseconds.
pub fn parse_ms(text: &str) -> Result<u64> {
    Ok((parse_time(text)?.as_secs_f64() * 1000.0).round() as u64)
}

/// Brains would take zero for no limit.
fn parse_game_ms(text: &str) -> Result<u64> {
    let ms = parse_ms(text)?;
    ensure!(ms > 0, "a game needs at least 1ms");
    Ok(ms)
}

fn parse_count(text: &str) -> Result<u64> {
    Ok(text.parse::<NonZero<u64>>()?.get())
}

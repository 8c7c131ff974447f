//! `pentad check`

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad_lab::arena::{League, check::Check, entrant};
use pentad_results::Entrant;

use crate::{
    options::parse_time,
    terminal::{print, say},
    tournament::parse_ms,
};

/// Tell whether Gomocup would admit a brain, and what it gets wrong
///
/// It tries the protocol, each league's rule, the clock and the memory, and takes under a minute.
/// The status is 0 if every league would admit the brain.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad check ./pbrain-mine
  pentad check 'wine pbrain-mine.exe' --league renju")]
pub struct Args {
    /// The brain's command line
    #[arg(value_parser = entrant)]
    brain: Entrant,
    /// Only for this league: fastgame, freestyle20, freestyle15, standard, renju or caro. Give it
    /// again for more
    #[arg(long, value_name = "NAME")]
    league: Vec<League>,
    /// Time for a move, in place of the league's
    #[arg(long, value_name = "TIME", value_parser = parse_ms, default_value = "200ms")]
    turn: u64,
    /// How far past a time limit the brain may go before it fails
    #[arg(long, value_name = "TIME", value_parser = parse_ms, default_value = "1s")]
    tolerance: u64,
    /// Time for the whole check
    #[arg(long, value_parser = parse_time, default_value = "58s")]
    time: Duration,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { brain, league, turn, tolerance, time, json }: Args) -> Result<()> {
    ensure!(turn > 0, "--turn needs at least 1ms");
    let leagues = if league.is_empty() { League::open_to_all() } else { league };
    let check = Check { brain, leagues, turn_ms: turn, tolerance_ms: tolerance, time };
    let result = check.run(&mut |finding| {
        if !json {
            _ = say(finding); // If the output is closed, the verdict's line will tell.
        }
    })?;
    match json {
        true => say(serde_json::to_string(&result)?)?,
        false => print(format!("\n{}", result.verdict()))?,
    }
    let is_admitted = result.leagues.iter().all(|league| league.admitted == Some(true));
    ensure!(is_admitted, "the brain has not passed for every league");
    Ok(())
}

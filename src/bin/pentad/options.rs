//! Options that several commands share.

use std::{
    ffi::OsStr,
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use clap::{
    Arg, Command,
    builder::{PossibleValue, TypedValueParser},
};
use pentad::{
    engine::{Network, Settings},
    game::{Position, Rule, Size},
};
use pentad_core::eval::Trainable;
use pentad_lab::training::League;

/// The rule and the board. Where these are not given, a game file's own apply.
#[derive(clap::Args, Clone, Copy)]
pub struct GameOptions {
    /// freestyle, standard, renju, caro or caro-exact [default: freestyle]
    #[arg(long, value_parser = RuleParser, hide_possible_values = true)]
    pub rule: Option<Rule>,
    /// The board, as 15 or 19x15 [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
}

impl GameOptions {
    /// Whether the position has the rule and the board that were asked for, if any.
    pub fn allow(self, position: &Position) -> bool {
        self.rule.is_none_or(|rule| rule == position.rule())
            && self.size.is_none_or(|size| size == position.size())
    }
}

/// The rule and the board, for commands that otherwise take a mix.
#[derive(clap::Args, Clone, Copy)]
pub struct LeagueOptions {
    /// Only this rule: freestyle, standard, renju, caro or caro-exact [default: all]
    #[arg(long, value_parser = RuleParser, hide_possible_values = true)]
    pub rule: Option<Rule>,
    /// Only this board, as 15 or 19x15 [default: mostly 15]
    #[arg(long)]
    pub size: Option<Size>,
}

impl LeagueOptions {
    pub fn league(self) -> League {
        League { rule: self.rule, size: self.size }
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Jobs {
    /// Cores to use [default: all]
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(self) -> usize {
        self.jobs.map_or_else(cores, usize::from)
    }
}

#[derive(clap::Args, Clone)]
pub struct EngineOptions {
    /// Threads that search together
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    pub threads: u16,
    /// Evaluate with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
}

impl EngineOptions {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.threads = self.threads.into();
        settings.network = network_named(self.network.as_deref())?;
        Ok(settings)
    }
}

/// Parses a rule as the library does, and tells shell completions the names.
#[derive(Clone)]
struct RuleParser;

impl TypedValueParser for RuleParser {
    type Value = Rule;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Rule, clap::Error> {
        str::parse::<Rule>.parse_ref(command, argument, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Rule::ALL.iter().map(|rule| PossibleValue::new(rule.name()))))
    }
}

/// The network in a file, the hand-written one for `seed`, or else the built-in one.
/// A file of that name is `./seed`.
pub fn network_named(name: Option<&Path>) -> Result<Network> {
    match name {
        None => Ok(Network::default()),
        Some(name) if name.as_os_str() == "seed" => Ok(Network::seed()),
        Some(file) => Ok(Network::load(file)?),
    }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Reads a time such as `500ms`, `5s`, `1.5m` or `2h`.
pub fn parse_time(text: &str) -> Result<Duration> {
    const ADVICE: &str = "write a number and a unit, such as 500ms, 5s, 3m or 2h";
    const YEAR: f64 = 365.0 * 86_400.0;
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok().context(ADVICE)?;
    let unit = match unit.to_ascii_lowercase().as_str() {
        "ms" => 0.001,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "" if number == 0.0 => 0.0,
        _ => bail!(ADVICE),
    };
    ensure!((0.0..=YEAR).contains(&(number * unit)), "a time lies between zero and a year");
    Ok(Duration::from_secs_f64(number * unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit_and_a_sane_size() {
        assert_eq!(parse_time("500ms").unwrap(), Duration::from_millis(500));
        assert_eq!(parse_time("1.5 M").unwrap(), Duration::from_secs(90));
        for text in ["5", "-1s", "s", "NaN", "99999999h", "5 parsecs"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}

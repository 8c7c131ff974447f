//! Options that several commands share.

use std::{
    ffi::OsStr,
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{
    Arg, Command,
    builder::{PossibleValue, TypedValueParser},
};
use pentad::{
    engine::{Network, Settings},
    game::{Rule, Size, parse_moves},
    opening::OpeningRule,
};
pub use pentad_app::parse_time;
use pentad_app::{Knowledge, input::Input};
use pentad_book::Announced;
use pentad_core::eval::Trainable;
use pentad_lab::training::League;

use crate::terminal::NOTES;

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
    pub fn input(self) -> Input {
        Input { rule: self.rule, size: self.size, notes: NOTES, ..Input::default() }
    }
}

#[derive(clap::Args)]
pub struct BookOption {
    /// Take known results from this book or .db, which is created if it is missing, and add new
    /// ones; or follow this strategy. Give it again for more strategies
    #[arg(long, value_name = "FILE")]
    pub book: Vec<PathBuf>,
}

impl BookOption {
    pub fn open(&self) -> Result<Knowledge> {
        Knowledge::open(&self.book, NOTES)
    }

    /// Also lets typed moves take the rule and the board of the files.
    pub fn open_for(&self, input: &mut Input) -> Result<Knowledge> {
        let knowledge = self.open()?;
        input.default_to_book(knowledge.boards()?).map(|()| knowledge)
    }
}

/// How far an opening has come under an opening rule.
#[derive(clap::Args)]
pub struct StageArgs {
    /// Follow an opening rule: swap2, rif, yamaguchi, soosorv-8 or taraguchi-10; the last four
    /// make renju the default rule
    #[arg(long, value_name = "RULE")]
    pub opening: Option<OpeningRule>,
    /// The number of fifth moves that has been declared
    #[arg(long, value_name = "N", requires = "opening")]
    declared: Option<usize>,
    /// The fifth moves on offer, such as g7,i9
    #[arg(long, value_name = "MOVES", requires = "opening")]
    offered: Vec<String>,
    /// The last action was a swap, so no other is open
    #[arg(long, requires = "opening")]
    swapped: bool,
}

impl StageArgs {
    /// Whether the options tell of an opening that is not over.
    pub fn is_under_way(&self) -> bool {
        self.declared.is_some() || !self.offered.is_empty() || self.swapped
    }

    pub fn announced(&self) -> Result<Announced> {
        let offered = parse_moves(&self.offered.join(",")).context("--offered")?;
        Ok(Announced { declared: self.declared, offered, swapped: self.swapped })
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
        settings(self.threads.into(), self.network.as_deref())
    }
}

pub fn settings(threads: usize, network: Option<&Path>) -> Result<Settings> {
    let mut settings = Settings::default();
    (settings.threads, settings.network) = (threads, network_named(network)?);
    Ok(settings)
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

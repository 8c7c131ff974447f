//! `pentad tune`

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use pentad_core::eval::Trainable;
use pentad_core::search::{Tunable, Tunables};
use pentad_lab::{
    arena::stats::{Pairs, Sprt},
    training::{Duel, Effort, Player, Spsa, Trial},
};

use crate::{
    options::{Jobs, LeagueOptions, network_named, parse_time},
    terminal,
};

/// Parameters of 0.1.0 whose steps the search no longer has. Commands that name them still run.
const RETIRED: [&str; 10] = [
    "razor_base",
    "razor_slope",
    "razor_rise",
    "razor_rise_slope",
    "null_depth",
    "null_reduction",
    "singular_depth",
    "singular_margin",
    "singular_extension",
    "reduction_at_cut",
];

/// A NAME=VALUE word.
#[derive(Clone)]
enum Setting {
    Given(&'static Tunable, i32),
    Retired(&'static str),
}

/// Tune the search's parameters by self-play (SPSA), or test a change to them
///
/// The result is a list of NAME=VALUE words, which this command takes back as its start. The
/// names follow the search, and may change with it. Without --rule and --size, games vary.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pentad tune --pairs 5000 --only futility,surprise\n  \
    pentad tune --test --game 1s futility_slope=70")]
pub struct Args {
    /// Values to start from, or to test, in place of the defaults
    #[arg(value_name = "NAME=VALUE", value_parser = parse_setting)]
    settings: Vec<Setting>,
    /// List the parameters
    #[arg(long)]
    list: bool,
    /// Tune nothing, but play the given values against the defaults until an SPRT decides
    ///
    /// The exit status is 0 whatever the verdict.
    #[arg(long)]
    test: bool,
    /// With --test, the leads in Elo that the SPRT decides between
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        default_value = "0,15",
        requires = "test",
        allow_hyphen_values = true
    )]
    sprt: Sprt,
    /// With --test, how often a change that gains only ELO0 may pass
    #[arg(long, default_value_t = Sprt::ERROR_RATE, requires = "test", value_parser = parse_error_rate)]
    alpha: f64,
    /// With --test, how often a change that gains ELO1 may fail
    #[arg(long, default_value_t = Sprt::ERROR_RATE, requires = "test", value_parser = parse_error_rate)]
    beta: f64,
    /// With --test, play all the pairs whatever the SPRT says
    #[arg(long, requires = "test")]
    to_the_end: bool,
    /// Tune only the parameters whose names start with one of these
    #[arg(long, value_delimiter = ',', value_name = "PREFIX", conflicts_with = "test")]
    only: Vec<String>,
    /// Game pairs to play
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Time for each side's whole game, in place of --nodes. The clock's parameters need it
    #[arg(long = "game", value_parser = parse_time, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play with this network file
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// With --test, the opponent's network [default: the same]
    #[arg(long, value_name = "FILE", requires = "test")]
    against: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    game: LeagueOptions,
}

impl Args {
    fn has_effect(&self, tunable: &Tunable) -> bool {
        self.time.is_some() || !tunable.needs_clock()
    }

    fn ensure_some_effect(&self, tunables: &[&Tunable]) -> Result<()> {
        let has_effect = tunables.iter().any(|tunable| self.has_effect(tunable));
        ensure!(has_effect, "the clock's parameters have no effect at --nodes: give --game");
        Ok(())
    }
}

fn parse_setting(text: &str) -> Result<Setting> {
    let (name, value) = text.split_once('=').context("write NAME=VALUE")?;
    if let Some(name) = RETIRED.into_iter().find(|&retired| retired == name) {
        return Ok(Setting::Retired(name));
    }
    let tunable = Tunable::named(name).context("no parameter has that name; see --list")?;
    let value = value.parse().ok().filter(|value| tunable.range.contains(value));
    Ok(Setting::Given(
        tunable,
        value.with_context(|| format!("{name} takes a whole number in {:?}", tunable.range))?,
    ))
}

fn warn_of_retired(name: &str) -> io::Result<()> {
    writeln!(io::stderr(), "warning: {name} has no effect, since the search no longer has its step")
}

fn parse_error_rate(text: &str) -> Result<f64> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5);
    rate.context("write a number above 0 and below 0.5, such as 0.05")
}

pub fn run(args: Args) -> Result<()> {
    let mut tunables = Tunables::default();
    for setting in &args.settings {
        match *setting {
            Setting::Given(tunable, value) => *(tunable.field)(&mut tunables) = value,
            Setting::Retired(name) => warn_of_retired(name)?,
        }
    }
    if args.list {
        let width = Tunables::ALL.iter().map(|tunable| tunable.name.len()).max().unwrap_or(0);
        return Tunables::ALL.iter().try_for_each(|Tunable { name, field, meaning, .. }| {
            Ok(writeln!(io::stdout(), "{name:width$} {:5}  {meaning}", field(&mut tunables))?)
        });
    }
    let player = Player { network: network_named(args.network.as_deref())?, tunables };
    let effort = args.time.map_or(Effort::NodesAMove(args.nodes), Effort::TimeAGame);
    let duel = Duel { league: args.game.league(), effort, seed: args.seed };
    if !args.test {
        return tune(&args, duel, player);
    }
    let network =
        network_named(args.against.as_ref().or(args.network.as_ref()).map(PathBuf::as_path))?;
    let names_retired = args.settings.iter().any(|setting| matches!(setting, Setting::Retired(_)));
    if network.checksum() == player.network.checksum() && !names_retired {
        let is_changed = |tunable: &&Tunable| {
            (tunable.field)(&mut tunables) != (tunable.field)(&mut Tunables::default())
        };
        let changed: Vec<_> = Tunables::ALL.iter().filter(is_changed).collect();
        ensure!(
            !changed.is_empty(),
            "both players are the same: give a NAME=VALUE to test, or a network to play --against"
        );
        args.ensure_some_effect(&changed)?;
    }
    let trial = Trial { sprt: args.sprt, false_pass: args.alpha, false_fail: args.beta };
    let trial = (!args.to_the_end).then_some(trial);
    let players = [player, Player { network, tunables: Tunables::default() }];
    play_duel(&duel, &players, args.pairs, trial, args.jobs.count()).map(drop)
}

fn tune(args: &Args, duel: Duel, start: Player) -> Result<()> {
    for prefix in &args.only {
        let named: Vec<_> =
            Tunables::ALL.iter().filter(|tunable| tunable.name.starts_with(prefix)).collect();
        if named.is_empty() && RETIRED.iter().any(|name| name.starts_with(prefix)) {
            warn_of_retired(prefix)?;
            continue;
        }
        ensure!(!named.is_empty(), "no parameter's name starts with {prefix}");
        args.ensure_some_effect(&named)?;
    }
    // A parameter without effect would drift by chance, and pass for tuned.
    let is_chosen = |tunable: &Tunable| {
        let is_named = args.only.iter().any(|prefix| tunable.name.starts_with(prefix));
        (is_named || args.only.is_empty()) && args.has_effect(tunable)
    };
    let tuned: Vec<_> = Tunables::ALL.iter().filter(|tunable| is_chosen(tunable)).collect();
    // The given values stay in the result, so that it is a whole start for the next run.
    let is_given = |name| {
        args.settings.iter().any(|it| matches!(it, Setting::Given(given, _) if given.name == name))
    };
    let words = |mut tunables| {
        let words = Tunables::ALL
            .iter()
            .filter(|tunable| is_chosen(tunable) || is_given(tunable.name))
            .map(|tunable| format!("{}={}", tunable.name, (tunable.field)(&mut tunables)));
        words.collect::<Vec<_>>().join(" ")
    };
    if tuned.is_empty() {
        return Ok(writeln!(io::stdout(), "{}", words(start.tunables))?);
    }
    let bar = terminal::progress_bar(args.pairs, "pairs");
    let spsa = Spsa { duel, start, tuned, pairs: args.pairs };
    let best = spsa.run(args.jobs.count(), |tunables| {
        bar.inc(1);
        // An interrupted run can be started again from the last of these lines.
        let played = bar.position();
        if played.is_multiple_of(args.pairs.div_ceil(10)) {
            bar.suspend(|| writeln!(io::stderr(), "after {played} pairs: {}", words(tunables)))?;
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "{}", words(best))?)
}

/// Plays a duel with a progress bar, and prints the first player's result.
pub fn play_duel(
    duel: &Duel,
    players: &[Player; 2],
    count: u64,
    trial: Option<Trial>,
    jobs: usize,
) -> Result<Pairs> {
    let describe = |pairs: &Pairs| {
        let elo = pairs
            .elo()
            .map(|elo| format!("{:+.0} Elo [{:+.0}, {:+.0}]", elo.value, elo.low, elo.high));
        let llr = trial.map(|trial| format!(", LLR {:.2}", trial.sprt.llr(pairs)));
        format!(
            "{} in {} games{}",
            elo.unwrap_or_default(),
            2 * pairs.count(),
            llr.unwrap_or_default()
        )
    };
    let bar = terminal::progress_bar(count, "pairs");
    let pairs = duel.run(players, count, jobs, |pairs| {
        bar.inc(1);
        bar.set_message(describe(pairs));
        trial.is_none_or(|trial| trial.passes(pairs).is_none())
    })?;
    bar.finish_and_clear();
    let verdict = trial.map_or("", |trial| match trial.passes(&pairs) {
        Some(true) => ": passed",
        Some(false) => ": failed",
        None => ": undecided",
    });
    writeln!(io::stdout(), "{}{verdict}", describe(&pairs))?;
    Ok(pairs)
}

//! `pentad tune`

mod screen;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use pentad_core::{
    eval::Trainable,
    search::{Tunable, Tunables},
    shard::Shard,
};
use pentad_lab::training::{Duel, Effort, Player, Spsa, Trial};
use pentad_results::stats::{Pairs, Sprt};

use crate::{
    options::{Jobs, LeagueOptions, network_named, parse_time},
    terminal,
};

/// A NAME=VALUE word.
#[derive(Clone, Copy)]
struct Setting {
    tunable: &'static Tunable,
    value: i32,
}

/// Tune the search's parameters by self-play (SPSA), screen many changes at once, or test one
///
/// Tuning gives a list of NAME=VALUE words, which this command takes back as its start. The
/// names follow the search, and may change with it. Without --rule and --size, games vary,
/// and each rule adds the offsets that --list shows. With --rule, values are played as given.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pentad tune --pairs 5000 --only futility,surprise\n  \
    pentad tune --screen --out round.jsonl futility_slope=70 count_slope=12 table_slack=0\n  \
    pentad tune --test --game 1s futility_slope=70")]
pub struct Args {
    /// Values to start from, to screen or to test, in place of the defaults
    #[arg(value_name = "NAME=VALUE", value_parser = parse_setting)]
    settings: Vec<Setting>,
    /// Values that both players have in place of the defaults
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = parse_setting)]
    base: Vec<Setting>,
    /// List the parameters
    #[arg(long)]
    list: bool,
    /// Measure what each NAME=VALUE is worth in Elo and costs in time, all in the same games
    ///
    /// In each pair of games one player gets a random half of the values, and the other the rest.
    /// With --only, or with no values, parameters are tried at two steps below and above their own.
    #[arg(long, conflicts_with = "test")]
    screen: bool,
    /// With --screen, keep the pairs in this file, and go on from those that it holds
    #[arg(short, long, value_name = "FILE", requires = "screen")]
    out: Option<PathBuf>,
    /// With --screen, play only share I of N of the pairs
    #[arg(long, value_name = "I/N", requires = "screen")]
    shard: Option<Shard>,
    /// With --screen, count the pairs in another shard's file too. May be repeated
    #[arg(long, value_name = "FILE", requires = "screen")]
    merge: Vec<PathBuf>,
    /// With --merge, play nothing and print the effects so far, even of a running screen
    #[arg(long, requires = "merge", conflicts_with = "out")]
    report: bool,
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
    /// Tune or screen only the parameters whose names start with one of these
    #[arg(long, value_delimiter = ',', value_name = "PREFIX", conflicts_with = "test")]
    only: Vec<String>,
    /// Game pairs to play
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Time for each side's whole game, in place of --nodes. The clock's parameters need this or --game-nodes
    #[arg(long = "game", value_parser = parse_time, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Nodes for each side's whole game: a clock that the machine's load does not disturb
    #[arg(long, value_name = "NODES", value_parser = clap::value_parser!(u32).range(1..), conflicts_with_all = ["nodes", "time"])]
    game_nodes: Option<u32>,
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
        self.time.is_some() || self.game_nodes.is_some() || !tunable.needs_clock()
    }

    fn ensure_some_effect(&self, tunables: &[&Tunable]) -> Result<()> {
        let has_effect = tunables.iter().any(|tunable| self.has_effect(tunable));
        ensure!(
            has_effect,
            "the clock's parameters have no effect at --nodes: give --game or --game-nodes"
        );
        Ok(())
    }

    /// The parameters that `--only` names, or else all. One without effect would drift by chance
    /// and pass for tuned, so it is left out.
    fn chosen(&self) -> Result<Vec<&'static Tunable>> {
        for prefix in &self.only {
            let named: Vec<_> =
                Tunables::ALL.iter().filter(|tunable| tunable.name.starts_with(prefix)).collect();
            ensure!(!named.is_empty(), "no parameter's name starts with {prefix}");
            self.ensure_some_effect(&named)?;
        }
        let is_chosen = |tunable: &&Tunable| {
            let is_named = self.only.iter().any(|prefix| tunable.name.starts_with(prefix));
            let is_usual = self.only.is_empty() && !tunable.needs_playing_out();
            (is_named || is_usual) && self.has_effect(tunable)
        };
        Ok(Tunables::ALL.iter().filter(is_chosen).collect())
    }
}

fn parse_setting(text: &str) -> Result<Setting> {
    let (name, value) = text.split_once('=').context("write NAME=VALUE")?;
    let tunable = Tunable::named(name).context("no parameter has that name; see --list")?;
    let value = value.parse().ok().filter(|value| tunable.range.contains(value));
    let range = &tunable.range;
    let value = value.with_context(|| format!("{name} takes a whole number in {range:?}"))?;
    Ok(Setting { tunable, value })
}

fn with_settings(mut tunables: Tunables, settings: &[Setting]) -> Tunables {
    for setting in settings {
        *(setting.tunable.field)(&mut tunables) = setting.value;
    }
    tunables
}

fn parse_error_rate(text: &str) -> Result<f64> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5);
    rate.context("write a number above 0 and below 0.5, such as 0.05")
}

pub fn run(args: Args) -> Result<()> {
    let league = args.game.league();
    let base = with_settings(league.tunables(), &args.base);
    let mut tunables = with_settings(base, &args.settings);
    if args.list {
        let width = Tunables::ALL.iter().map(|tunable| tunable.name.len()).max().unwrap_or(0);
        return Tunables::ALL.iter().try_for_each(
            |Tunable { name, field, meaning, offsets, .. }| {
                let offsets = offsets.iter().filter(|_| league.rule.is_none());
                let offsets = offsets.map(|(rule, offset)| format!("; {offset:+} in {rule}"));
                let (value, offsets) = (field(&mut tunables), String::from_iter(offsets));
                Ok(writeln!(io::stdout(), "{name:width$} {value:5}  {meaning}{offsets}")?)
            },
        );
    }
    let player = Player { network: network_named(args.network.as_deref())?, tunables };
    let effort = (args.time.map(Effort::TimeAGame).or(args.game_nodes.map(Effort::NodesAGame)))
        .unwrap_or(Effort::NodesAMove(args.nodes));
    let duel = Duel { league, effort, seed: args.seed };
    if args.screen {
        return screen::run(&args, duel, Player { tunables: base, ..player });
    }
    if !args.test {
        return tune(&args, duel, player);
    }
    let network =
        network_named(args.against.as_ref().or(args.network.as_ref()).map(PathBuf::as_path))?;
    if network.checksum() == player.network.checksum() {
        let changed: Vec<_> = tunables.changes_from(base).map(|(tunable, _)| tunable).collect();
        ensure!(
            !changed.is_empty(),
            "both players are the same: give a NAME=VALUE that changes a value, or a network to play --against"
        );
        args.ensure_some_effect(&changed)?;
    }
    let trial = Trial { sprt: args.sprt, false_pass: args.alpha, false_fail: args.beta };
    let trial = (!args.to_the_end).then_some(trial);
    let players = [player, Player { network, tunables: base }];
    play_duel(&duel, &players, args.pairs, trial, args.jobs.count()).map(drop)
}

fn tune(args: &Args, duel: Duel, start: Player) -> Result<()> {
    let tuned = args.chosen()?;
    // The given values stay in the result, so that it is a whole start for the next run.
    let given = args.base.iter().chain(&args.settings).map(|setting| setting.tunable);
    let shown: Vec<_> = given.chain(tuned.iter().copied()).map(|tunable| tunable.name).collect();
    let words = |mut tunables| {
        let words = Tunables::ALL
            .iter()
            .filter(|tunable| shown.contains(&tunable.name))
            .map(|tunable| format!("{}={}", tunable.name, (tunable.field)(&mut tunables)));
        words.collect::<Vec<_>>().join(" ")
    };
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

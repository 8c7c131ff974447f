//! `pentad train`

mod generations;

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use pentad::engine::Network;
use pentad_core::eval::Trainable;
use pentad_lab::training::{
    samples,
    trainer::{Event, Trainer},
};

use crate::{
    options::{Jobs, LeagueOptions, network_named},
    selfplay, terminal,
};

/// Train a network on self-play games, or run the whole loop of playing, training and testing
///
/// An interrupted run resumes with the same command.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pentad train --from seed --out new.pnn\n  pentad train --generations 3"
)]
pub struct Args {
    /// Sample files or folders to learn from, besides those in --folder
    samples: Vec<PathBuf>,
    /// Where samples, checkpoints and networks are kept. It holds one run of --generations
    #[arg(long, default_value = "runs")]
    folder: PathBuf,
    /// The network to write [default: FOLDER/trained.pnn, or FOLDER/best.pnn with --generations]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The network to go on from, or `seed` to learn from nothing [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the samples
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The peak learning rate [default: 0.008 from nothing, else 0.003]
    #[arg(long)]
    rate: Option<f32>,
    /// Decides the first weights, the order of the samples, and the games of the generations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play, train, match against the best network and keep the winner, up to this generation
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    generations: Option<u64>,
    /// Self-play games in each generation
    #[arg(long, default_value_t = 10_000, requires = "generations", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Nodes for each move of self-play and of the matches
    #[arg(long, default_value_t = selfplay::DEFAULT_NODES, requires = "generations", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Game pairs in each generation's match
    #[arg(long, default_value_t = 500, requires = "generations", value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    game: LeagueOptions,
}

impl Args {
    fn read_samples(&self) -> Result<Vec<samples::Game>> {
        samples::Shelf::of(&[&self.samples[..], std::slice::from_ref(&self.folder)].concat())?
            .read_all()
    }

    fn checkpoint(&self) -> PathBuf {
        self.folder.join("training.checkpoint")
    }
}

pub fn run(args: Args) -> Result<()> {
    let start = network_named(args.from.as_deref())?;
    let trainer = trainer(&args, &start)?;
    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;
    let name = if args.generations.is_some() { "best.pnn" } else { "trained.pnn" };
    let out = args.out.clone().unwrap_or_else(|| args.folder.join(name));
    Network::check_destination(&out)?;
    let best = match args.generations {
        None => train(&args, &trainer)?,
        Some(last) => generations::run(&args, &trainer, start, last, &out)?,
    };
    best.save(&out)?;
    Ok(writeln!(io::stdout(), "wrote {}", out.display())?)
}

fn trainer(args: &Args, start: &Network) -> Result<Trainer> {
    // The seed's few hand-written features are a worse start than random ones.
    let start = (start.checksum() != Network::seed().checksum()).then(|| start.clone());
    let rate = args.rate.unwrap_or(if start.is_some() { 0.003 } else { 0.008 });
    ensure!(rate > 0.0 && rate <= 0.1, "--rate must be above 0 and at most 0.1");
    Ok(Trainer { start, epochs: args.epochs, rate, seed: args.seed, jobs: args.jobs.count() })
}

fn train(args: &Args, trainer: &Trainer) -> Result<Network> {
    let mut games = args.read_samples()?;
    let LeagueOptions { rule, size } = args.game;
    let all = games.len();
    games.retain(|game| {
        rule.is_none_or(|rule| rule == game.rule) && size.is_none_or(|size| size == game.size)
    });
    ensure!(all == 0 || !games.is_empty(), "none of the {all} games has that --rule and --size");
    let bar = terminal::progress_bar(0, "positions");
    let network = trainer.train(&games, &args.checkpoint(), |event| match event {
        Event::Begun(plan) => Ok(bar.suspend(|| writeln!(io::stdout(), "{plan}"))?),
        Event::Learnt { done, total } => {
            bar.set_length(total);
            bar.set_position(done);
            Ok(())
        }
        Event::Epoch { number, training, validation } => Ok(bar.suspend(|| {
            writeln!(io::stdout(), "epoch {number}: {training}; held out: {validation}")
        })?),
    });
    bar.finish_and_clear();
    network
}

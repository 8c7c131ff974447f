//! `pentad train`

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad::engine::Network;
use pentad_core::{
    eval::Trainable,
    files::{FileKind, OutputFile, is_same_file},
};
use pentad_lab::training::{
    Duel, Generations, Player, SelfPlay, Stages,
    samples::Shelf,
    trainer::{Trainer, TrainingEvent},
};
use pentad_results::stats::Pairs;

use crate::{
    options::{Jobs, LeagueOptions, network_named},
    selfplay, terminal, tune,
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
    /// The network to go on from, or `seed` to learn from nothing [default: the one that the
    /// folder's generations began with, or else the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the samples
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The peak learning rate [default: 0.008 from nothing, 0.05 for draws only, else 0.003]
    #[arg(long)]
    rate: Option<f32>,
    /// Learn only the chance of a draw, and leave the network's play as it is
    #[arg(long, conflicts_with = "generations")]
    draws_only: bool,
    /// Decides the first weights, the order of the samples, and the games of the generations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play, train, match against the best network and keep the winner, up to this generation
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    generations: Option<u64>,
    /// Self-play games in each generation
    #[arg(long, default_value_t = 20_000, requires = "generations", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Nodes for each move of self-play, and of the matches, which take at least 2,500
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
    fn shelf(&self) -> Result<Shelf> {
        Shelf::of(&[&self.samples[..], std::slice::from_ref(&self.folder)].concat())
    }

    fn checkpoint(&self) -> PathBuf {
        self.folder.join("training.checkpoint")
    }

    fn trainer(&self, start: &Network) -> Result<Trainer> {
        // The seed's few hand-written features are a worse start than random ones.
        let start = (start.checksum() != Network::seed().checksum()).then(|| start.clone());
        ensure!(
            start.is_some() || !self.draws_only,
            "--draws-only needs a trained network to go on from"
        );
        let usual_rate = if self.draws_only {
            0.05
        } else if start.is_some() {
            0.003
        } else {
            0.008
        };
        let rate = self.rate.unwrap_or(usual_rate);
        ensure!(rate > 0.0 && rate <= 0.1, "--rate must be above 0 and at most 0.1");
        let Self { epochs, seed, draws_only, .. } = *self;
        Ok(Trainer { start, epochs, rate, seed, jobs: self.jobs.count(), draws_only })
    }
}

pub fn run(args: Args) -> Result<()> {
    let Args { seed, games, nodes, .. } = args;
    let generations =
        Generations { folder: args.folder.clone(), league: args.game.league(), seed, games, nodes };
    // A run goes on from its own first network, also after the built-in one has changed.
    let resumes = args.generations.is_some() && args.from.is_none();
    let begun_with = if resumes { generations.first_network()? } else { None };
    let start = begun_with.map_or_else(|| network_named(args.from.as_deref()), Ok)?;
    let mut stages = InTerminal { trainer: args.trainer(&start)?, args: &args };
    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;
    let name = if args.generations.is_some() { "best.pnn" } else { "trained.pnn" };
    let out = args.out.clone().unwrap_or_else(|| args.folder.join(name));
    let mut out = OutputFile::new(&out, FileKind::Network)?;
    let best = match args.generations {
        None => {
            let trained = stages.train()?;
            if args.from.as_ref().is_some_and(|from| is_same_file(out.path(), from)) {
                let backup = out.path().with_extension("previous.pnn");
                OutputFile::new(&backup, FileKind::Network)?.write(&fs::read(out.path())?)?;
                stages.note(&format!("kept the --from network as {}", backup.display()))?;
                out = out.without_backup();
            }
            trained
        }
        Some(last) => {
            // Training first opens these after hours of self-play.
            args.shelf()?;
            Trainer::check_checkpoint(&args.checkpoint())?;
            generations.run(start, last, &out, &mut stages)?
        }
    };
    best.save(&out)?.map(|backup| stages.note(&backup.to_string())).transpose()?;
    stages.note(&format!("wrote {}", out.path().display()))
}

/// Carries out the stages of training with progress bars.
struct InTerminal<'a> {
    args: &'a Args,
    trainer: Trainer,
}

impl Stages for InTerminal<'_> {
    fn note(&mut self, text: &str) -> Result<()> {
        terminal::say(text)
    }

    fn play(&mut self, self_play: &SelfPlay, file: &Path) -> Result<()> {
        selfplay::play(self_play, file, self.trainer.jobs)
    }

    fn train(&mut self) -> Result<Network> {
        let (mut shelf, LeagueOptions { rule, size }) = (self.args.shelf()?, self.args.game);
        let all = shelf.games.len();
        shelf.games.retain(|game| {
            rule.is_none_or(|rule| rule == game.rule) && size.is_none_or(|size| size == game.size)
        });
        ensure!(
            all == 0 || !shelf.games.is_empty(),
            "none of the {all} games has that --rule and --size"
        );
        let bar = terminal::progress_bar(0, "positions");
        let network =
            self.trainer.train(&shelf, &self.args.checkpoint(), &mut |event| match event {
                TrainingEvent::Begun(plan) => bar.suspend(|| terminal::say(plan)),
                TrainingEvent::Kept(backup) => bar.suspend(|| terminal::say(backup)),
                TrainingEvent::Learnt { done, total } => {
                    bar.set_length(total);
                    bar.set_position(done);
                    Ok(())
                }
                TrainingEvent::Epoch { number, training, validation } => bar.suspend(|| {
                    terminal::say(format_args!(
                        "epoch {number}: {training}; held out: {validation}"
                    ))
                }),
            });
        bar.finish_and_clear();
        network
    }

    fn duel(&mut self, duel: &Duel, players: &[Player; 2]) -> Result<Pairs> {
        tune::play_duel(duel, players, self.args.pairs, None, self.trainer.jobs)
    }
}

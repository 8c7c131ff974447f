//! The whole loop: play, train, match against the best network, and keep the winner.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad::engine::Network;
use pentad_core::{eval::Trainable, search::Tunables};
use pentad_core::{files, shard::Shard};
use pentad_lab::training::{Duel, Effort, Player, SelfPlay, samples, trainer::Trainer};
use serde::{Deserialize, Serialize};

use super::{Args, train};
use crate::{selfplay, tune};

const VERSION: u32 = 1;
const MAX_RECORD_BYTES: u64 = 4096;

/// What must stay the same for one generation to build on another.
#[derive(PartialEq, Serialize, Deserialize)]
struct Run {
    version: u32,
    seed: u64,
    rule: Option<String>,
    size: Option<String>,
}

impl Run {
    fn of(args: &Args) -> Self {
        let rule = args.game.rule.map(|rule| rule.to_string());
        let size = args.game.size.map(|size| size.to_string());
        Self { version: VERSION, seed: args.seed, rule, size }
    }

    fn read(path: &Path) -> Result<Self> {
        let run: Self = serde_json::from_reader(File::open(path)?.take(MAX_RECORD_BYTES))?;
        let version = run.version;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this Pentad reads {VERSION}"
        );
        Ok(run)
    }

    fn options(&self) -> String {
        let option = |name, value: &Option<String>| match value {
            Some(value) => format!("--{name} {value}"),
            None => format!("no --{name}"),
        };
        let (rule, size) = (option("rule", &self.rule), option("size", &self.size));
        format!("--seed {}, {rule} and {size}", self.seed)
    }
}

/// Plays the generations up to `last`, and returns the best network that the folder has reached.
pub fn run(
    args: &Args,
    trainer: &Trainer,
    start: Network,
    last: u64,
    out: &Path,
) -> Result<Network> {
    // Training first opens these after hours of self-play.
    args.read_samples()?;
    Trainer::check_checkpoint(&args.checkpoint())?;
    claim_folder(args, &start)?;
    let mut best = start;
    for number in 1.. {
        let file = generation_file(args, number, "pnn");
        if file.exists() {
            writeln!(io::stdout(), "generation {number} is already in {}", file.display())?;
            best = Network::load(&file)?;
        } else if number <= last {
            best = generation(args, trainer, number, best)?;
            best.save(&file)?;
            best.save(out)?;
        } else {
            break;
        }
    }
    Ok(best)
}

fn generation_file(args: &Args, number: u64, extension: &str) -> PathBuf {
    args.folder.join(format!("generation-{number}.{extension}"))
}

/// A folder holds one run: another would replace its best network without having beaten it.
fn claim_folder(args: &Args, start: &Network) -> Result<()> {
    let (folder, run) = (args.folder.display(), Run::of(args));
    let (record, first) = (args.folder.join("generations.json"), generation_file(args, 0, "pnn"));
    if record.exists() {
        let recorded =
            Run::read(&record).with_context(|| format!("cannot read {}", record.display()))?;
        let options = recorded.options();
        ensure!(
            recorded == run,
            "{folder} holds a run with {options}: go on with those, or choose another --folder"
        );
    } else {
        files::write_atomically(&record, &serde_json::to_vec(&run)?)?;
    }
    if !first.exists() {
        return start.save(&first);
    }
    ensure!(
        Network::load(&first)?.checksum() == start.checksum(),
        "{folder} holds a run from another network: go on with --from {}, or choose another --folder",
        first.display()
    );
    Ok(())
}

/// The better of `best` and a network that has learnt from its games too.
fn generation(args: &Args, trainer: &Trainer, number: u64, best: Network) -> Result<Network> {
    writeln!(io::stdout(), "generation {number}")?;
    let (league, seed, jobs) = (args.game.league(), args.seed ^ number << 48, args.jobs.count());
    let (games, nodes) = (args.games, args.nodes);
    let self_play =
        SelfPlay { network: best.clone(), league, seed, games, nodes, shard: Shard::WHOLE };
    selfplay::play(&self_play, &generation_file(args, number, samples::EXTENSION), jobs)?;

    let players = [train(args, trainer)?, best]
        .map(|network| Player { network, tunables: Tunables::default() });
    let duel = Duel { league, effort: Effort::NodesAMove(nodes), seed };
    let has_won = tune::play_duel(&duel, &players, args.pairs, None, jobs)?.score() > Some(0.5);
    writeln!(io::stdout(), "the {} network is kept", if has_won { "new" } else { "old" })?;
    Ok(players[usize::from(!has_won)].network.clone())
}

//! The whole loop: play, train, match against the best network, and keep the winner.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad_core::{
    engine::Network,
    eval::Trainable,
    files::{FileKind, OutputFile},
    game::{Rule, Size},
    search::Tunables,
    shard::Shard,
};
use serde::{Deserialize, Serialize};

use super::{Duel, Effort, League, Player, SelfPlay, samples};
use pentad_results::stats::Pairs;

const VERSION: u32 = 1;
/// Shorter searches make good labels, but say little about how a network plays.
const LEAST_MATCH_NODES: u64 = 2500;
const MAX_RECORD_BYTES: u64 = 4096;

/// A run of generations, which a folder holds.
#[derive(Clone, Debug)]
pub struct Generations {
    pub folder: PathBuf,
    pub league: League,
    pub seed: u64,
    /// The games of self-play in each generation.
    pub games: u64,
    /// The nodes for each move of self-play, and of the matches if those are enough.
    pub nodes: u64,
}

/// The long stages of a generation, which the caller carries out so that it can show their progress.
pub trait Stages {
    fn note(&mut self, text: &str) -> Result<()>;
    fn play(&mut self, self_play: &SelfPlay, file: &Path) -> Result<()>;
    /// Trains on the folder's samples, going on from the run's first network.
    fn train(&mut self) -> Result<Network>;
    fn duel(&mut self, duel: &Duel, players: &[Player; 2]) -> Result<Pairs>;
}

impl Generations {
    /// The network that the folder's run began with, if it holds one.
    pub fn first_network(&self) -> Result<Option<Network>> {
        let file = self.file(0, "pnn");
        Ok(file.exists().then(|| Network::load(file)).transpose()?)
    }

    /// Plays the generations up to `last`, and returns the best network that the folder has reached.
    /// Each new best one is also saved to `out`.
    pub fn run(
        &self,
        start: Network,
        last: u64,
        out: &OutputFile,
        stages: &mut impl Stages,
    ) -> Result<Network> {
        self.claim_folder(&start)?;
        let (mut best, mut out) = (start, out.clone());
        for number in 1.. {
            let file = self.file(number, "pnn");
            if file.exists() {
                stages.note(&format!("generation {number} is already in {}", file.display()))?;
                best = Network::load(&file)?;
            } else if number <= last {
                best = self.generation(number, best, stages)?;
                best.save(&OutputFile::new(&file, FileKind::Network)?)?;
                best.save(&out)?.map(|backup| stages.note(&backup.to_string())).transpose()?;
                out = out.without_backup(); // Each generation has a file of its own.
            } else {
                break;
            }
        }
        Ok(best)
    }

    fn file(&self, number: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("generation-{number}.{extension}"))
    }

    /// A folder holds one run: another would replace its best network without having beaten it.
    fn claim_folder(&self, start: &Network) -> Result<()> {
        let League { rule, size } = self.league;
        let (folder, run) =
            (self.folder.display(), Run { version: VERSION, seed: self.seed, rule, size });
        let (record, first) = (self.folder.join("generations.json"), self.file(0, "pnn"));
        if record.exists() {
            let recorded =
                Run::read(&record).with_context(|| format!("cannot read {}", record.display()))?;
            let options = recorded.options();
            ensure!(
                recorded == run,
                "{folder} holds a run with {options}: go on with those, or choose another --folder"
            );
        } else {
            OutputFile::new(&record, FileKind::Json)?.write(&serde_json::to_vec(&run)?)?;
        }
        let Some(begun_with) = self.first_network()? else {
            return start.save(&OutputFile::new(&first, FileKind::Network)?).map(drop);
        };
        ensure!(
            begun_with.checksum() == start.checksum(),
            "{folder} holds a run from another network: go on with --from {}, or choose another --folder",
            first.display()
        );
        Ok(())
    }

    /// The better of `best` and a network that has learnt from its games too.
    fn generation(&self, number: u64, best: Network, stages: &mut impl Stages) -> Result<Network> {
        stages.note(&format!("generation {number}"))?;
        let (&Self { league, games, nodes, .. }, seed) = (self, self.seed ^ number << 48);
        let self_play =
            SelfPlay { network: best.clone(), league, seed, games, nodes, shard: Shard::WHOLE };
        stages.play(&self_play, &self.file(number, samples::EXTENSION))?;

        let players = [stages.train()?, best]
            .map(|network| Player { network, tunables: Tunables::default() });
        let duel = Duel { league, effort: Effort::NodesAMove(nodes.max(LEAST_MATCH_NODES)), seed };
        let has_won = stages.duel(&duel, &players)?.score() > Some(0.5);
        stages.note(if has_won { "the new network is kept" } else { "the old network is kept" })?;
        Ok(players[usize::from(!has_won)].network.clone())
    }
}

/// What must stay the same for one generation to build on another.
#[derive(PartialEq, Serialize, Deserialize)]
struct Run {
    version: u32,
    seed: u64,
    rule: Option<Rule>,
    size: Option<Size>,
}

impl Run {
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
        let rule = self.rule.map_or("no --rule".into(), |rule| format!("--rule {rule}"));
        let size = self.size.map_or("no --size".into(), |size| format!("--size {size}"));
        format!("--seed {}, {rule} and {size}", self.seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pentad_results::stats::Points;

    /// Trains the seed into the built-in network, which scores these points in each game.
    struct Scripted(Points);

    impl Stages for Scripted {
        fn note(&mut self, _: &str) -> Result<()> {
            Ok(())
        }

        fn play(&mut self, _: &SelfPlay, _: &Path) -> Result<()> {
            Ok(())
        }

        fn train(&mut self) -> Result<Network> {
            Ok(Network::default())
        }

        fn duel(&mut self, _: &Duel, _: &[Player; 2]) -> Result<Pairs> {
            let mut pairs = Pairs::default();
            pairs.add(self.0, self.0);
            Ok(pairs)
        }
    }

    #[test]
    fn a_new_network_is_kept_only_if_it_wins() {
        let (old, new) = (Network::seed(), Network::default());
        for (points, kept) in [(Points::Win, &new), (Points::Draw, &old), (Points::Loss, &old)] {
            let folder = tempfile::tempdir().unwrap();
            let (folder, league) = (folder.path().to_owned(), League::default());
            let (out, run) = (
                folder.join("best.pnn"),
                Generations { folder, league, seed: 0, games: 1, nodes: 1 },
            );
            run.run(
                old.clone(),
                1,
                &OutputFile::new(&out, FileKind::Network).unwrap(),
                &mut Scripted(points),
            )
            .unwrap();
            for file in [out, run.file(1, "pnn")] {
                assert_eq!(Network::load(file).unwrap().checksum(), kept.checksum());
            }
        }
    }
}

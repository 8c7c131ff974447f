//! A screen's file: a line of JSON with its conditions, then one for each pair.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use pentad_core::{eval::Trainable, game::Rule, search::Tunables};
use serde::{Deserialize, Serialize};

use super::{Observation, Screen};
use crate::{
    appending::open_alone,
    training::{Duel, Effort},
};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;
const SIGNATURE_EFFORT: Effort = Effort::NodesAGame(40_000);

/// All that decides a screen's games. Pairs under other conditions cannot be pooled with them.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Conditions {
    screen_version: u32,
    factors: Vec<(String, [i32; 2])>,
    /// The nodes of a short pair of games with all first levels against all second ones. They
    /// change with the code of the search, of its clock and of any factor.
    signature: [u64; 2],
    #[serde(flatten)]
    others: BTreeMap<String, String>,
}

impl Screen {
    pub(super) fn conditions(&self) -> Conditions {
        let (duel, mut tunables) = (self.duel, self.base.tunables);
        let players = self.players(&vec![false; self.factors.len()]);
        let pair = Duel { effort: SIGNATURE_EFFORT, ..duel }.pair(&players, 0);
        let values = Tunables::ALL.iter().map(|one| (one.field)(&mut tunables).to_string());
        let effort = match duel.effort {
            Effort::NodesAMove(nodes) => format!("{nodes} nodes"),
            Effort::NodesAGame(nodes) => format!("{nodes} nodes a game"),
            Effort::TimeAGame(time) => format!("{} ms", time.as_millis()),
        };
        let others = [
            ("effort", effort),
            ("network", format!("{:08x}", self.base.network.checksum())),
            ("parameters", values.collect::<Vec<_>>().join(" ")),
            ("rule", duel.league.rule.map_or("any", Rule::name).into()),
            ("seed", duel.seed.to_string()),
            ("size", duel.league.size.map_or("any".into(), |size| size.to_string())),
        ];
        Conditions {
            screen_version: VERSION,
            factors: self.factors.iter().map(|one| (one.tunable.name.into(), one.levels)).collect(),
            signature: pair.work.map(|work| work.nodes),
            others: others.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        }
    }
}

/// A file that only grows, a line at a time, so that a kill loses no pair that it holds.
pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    pub(super) fn open(path: &Path, conditions: &Conditions) -> Result<(Self, Vec<Observation>)> {
        let open = || {
            let file = open_alone(path, "screen")?;
            let text = text_of(&file)?;
            let mut log = Self { file, path: path.into() };
            if text.is_empty() {
                log.append(conditions)?;
                return Ok((log, Vec::new()));
            }
            let observations = parse(&text, conditions)?;
            if !text.ends_with('\n') {
                log.file.write_all(b"\n")?;
            }
            anyhow::Ok((log, observations))
        };
        open().with_context(|| format!("cannot keep the screen in {}", path.display()))
    }

    /// Saves a pair.
    pub fn record(&mut self, observation: &Observation) -> Result<()> {
        self.append(observation).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        Ok(self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes())?)
    }
}

pub(super) fn read(path: &Path, conditions: &Conditions) -> Result<Vec<Observation>> {
    let read = || parse(&text_of(&File::open(path)?)?, conditions);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn text_of(file: &File) -> Result<String> {
    ensure!(file.metadata()?.len() <= MAX_BYTES, "it is larger than 1 GB");
    let mut text = String::new();
    file.take(MAX_BYTES).read_to_string(&mut text).context("it holds no screen")?;
    Ok(text)
}

fn parse(text: &str, ours: &Conditions) -> Result<Vec<Observation>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let theirs = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok());
    let theirs: Conditions = theirs.context("it holds no screen")?;
    let version = theirs.screen_version;
    ensure!(version == VERSION, "it has format version {version}, and this Pentad reads {VERSION}");
    ensure!(theirs.factors == ours.factors, "it holds a screen of other factors");
    for (name, value) in &ours.others {
        let is_same = theirs.others.get(name) == Some(value);
        ensure!(is_same, "it holds another screen: it differs in the {name}");
    }
    ensure!(
        theirs.signature == ours.signature,
        "it holds another screen: it differs in the search"
    );
    let mut observations = Vec::new();
    for (number, line) in lines {
        match serde_json::from_str::<Observation>(line) {
            Ok(one) if one.is_of(ours) => observations.push(one),
            // A kill can cut a line short. That pair is played again.
            Err(error) if error.is_eof() => {}
            _ => bail!("line {number} is damaged"),
        }
    }
    Ok(observations)
}

impl Observation {
    fn is_of(&self, conditions: &Conditions) -> bool {
        self.levels.len() == conditions.factors.len()
            && self.levels.bytes().all(|level| matches!(level, b'0' | b'1'))
            && (0.0..=2.0).contains(&self.points)
    }
}

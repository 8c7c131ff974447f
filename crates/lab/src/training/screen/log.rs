//! A screen's file: a line of JSON with its conditions, then one for each pair.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use pentad_core::{eval::Trainable, game::Rule, search::Tunable};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Observation, Screen};
use crate::{
    appending::open_alone,
    training::{Duel, Effort, League},
};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;
const SIGNATURE_EFFORT: Effort = Effort::NodesAGame(20_000);

/// All that decides a screen's games. Pairs under other conditions cannot be pooled with them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Conditions {
    screen_version: u32,
    factors: Vec<(String, [i32; 2])>,
    /// The nodes of a short pair of games under each rule, with all first levels against all second
    /// ones. They change with any code that such games reach.
    signature: u64,
    #[serde(flatten)]
    others: BTreeMap<String, String>,
}

impl Screen {
    /// What a file must match. Its signature takes a few short games to work out.
    pub fn conditions(&self) -> Conditions {
        let duel = self.duel;
        let players = self.players(&vec![false; self.factors.len()]);
        let rules = duel.league.rule.as_ref().map_or(Rule::ALL, std::slice::from_ref);
        let works = rules.iter().flat_map(|&rule| {
            let league = League { rule: Some(rule), ..duel.league };
            Duel { league, effort: SIGNATURE_EFFORT, ..duel }.pair(&players, 0).work
        });
        let changes = self.base.tunables.changes_from(duel.league.tunables());
        let changed = changes.map(|(Tunable { name, .. }, value)| format!(" {name}={value}"));
        let effort = match duel.effort {
            Effort::NodesAMove(nodes) => format!("{nodes} nodes"),
            Effort::NodesAGame(nodes) => format!("{nodes} nodes a game"),
            Effort::TimeAGame(time) => format!("{} ms", time.as_millis()),
        };
        let others = [
            ("effort", effort),
            ("network", format!("{:08x}", self.base.network.checksum())),
            ("parameters", format!("defaults{}", String::from_iter(changed))),
            ("rule", duel.league.rule.map_or("any", Rule::name).into()),
            ("seed", duel.seed.to_string()),
            ("size", duel.league.size.map_or("any".into(), |size| size.to_string())),
        ];
        Conditions {
            screen_version: VERSION,
            factors: self.factors.iter().map(|one| (one.tunable.name.into(), one.levels)).collect(),
            signature: works.map(|work| work.nodes).sum(),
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
    /// Opens the file that keeps a screen's pairs, with those that it already holds.
    pub fn open(path: &Path, conditions: &Conditions) -> Result<(Self, Vec<Observation>)> {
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

    /// The pairs in the file of another shard.
    pub fn read(path: &Path, conditions: &Conditions) -> Result<Vec<Observation>> {
        let read = || parse(&text_of(&File::open(path)?)?, conditions);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Saves a pair.
    pub fn record(&mut self, observation: &Observation) -> Result<()> {
        self.append(observation).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        Ok(self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes())?)
    }
}

fn text_of(file: &File) -> Result<String> {
    ensure!(file.metadata()?.len() <= MAX_BYTES, "it is larger than 1 GB");
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    // Pairs are appended in UTF-8, so a file in another encoding must not pass.
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
}

/// Refuses a first line that does not give `ours`.
fn check_conditions(line: &str, ours: &Conditions) -> Result<()> {
    let theirs: Value = serde_json::from_str(line).unwrap_or_default();
    let version = theirs.get("screen_version").context("it holds no screen in UTF-8")?;
    ensure!(version == VERSION, "it has format version {version}, and this Pentad reads {VERSION}");
    let theirs: Conditions = serde_json::from_value(theirs).context("its first line is damaged")?;
    for (name, value) in &ours.others {
        let found = theirs.others.get(name).map_or("missing", String::as_str);
        ensure!(
            found == value,
            "it holds another screen: it differs in the {name} ({found}, not {value})"
        );
    }
    if theirs.factors != ours.factors {
        let words =
            theirs.factors.iter().map(|(name, [from, to])| format!("{name} {from} to {to}"));
        bail!(
            "it holds a screen of other factors, in this order: {}",
            Vec::from_iter(words).join(", ")
        );
    }
    ensure!(
        theirs.signature == ours.signature,
        "it holds another screen: it differs in the search"
    );
    Ok(())
}

fn parse(text: &str, ours: &Conditions) -> Result<Vec<Observation>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    check_conditions(lines.next().map_or("", |(_, line)| line), ours)?;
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

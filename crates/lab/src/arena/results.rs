//! Result files: a line of JSON for the plan, then one for each game.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad_core::game::Position;
use serde::{Deserialize, Serialize};

use super::{Fixture, Game, Limit, Plan, excerpt};

const FORMAT: &str = "pentad-match";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 4 << 30;
pub(super) const NOT_RESULTS: &str = "this is not a result file of `pentad match`";

/// Reads just enough of a line to tell a plan, of any version, from a game.
#[derive(Serialize, Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

/// The games of one tournament.
#[derive(Clone, Debug)]
pub struct Results {
    /// The latest plan.
    pub plan: Plan,
    /// Games that were left out because their fixture already had another.
    conflicts: usize,
    games: BTreeMap<Fixture, Game>,
}

impl Results {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, conflicts: 0, games: BTreeMap::new() }
    }

    /// Reads and merges the result files of one tournament, which may still be running.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut results = None;
        for path in paths {
            let bytes = File::open(path).map_err(Into::into).and_then(|file| read_bytes(&file));
            let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
            results = parse(results, &whole_lines(&bytes), path)?;
        }
        results.context("the files hold no results")
    }

    /// The games, in the order of their fixtures.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.games.values()
    }

    /// The game of a fixture, if it has been played.
    pub fn game(&self, fixture: Fixture) -> Option<&Game> {
        self.games.get(&fixture)
    }

    /// What a reader of these results should know.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let conflicts @ 1.. = self.conflicts {
            warnings.push(format!("{conflicts} games were played twice; the first of each counts"));
        }
        // The release that kept no thoughts also kept one clock for all.
        let older = self.games().filter(|game| game.thoughts.is_none()).count();
        let has_clock = |brain| {
            [Limit::Game, Limit::Increment].iter().any(|limit| limit.among(brain).is_some())
        };
        if older > 0 && self.plan.conditions.brains.iter().any(has_clock) {
            warnings.push(format!(
                "{older} games are from a release whose time_left ignored a clock given by --info"
            ));
        }
        warnings
    }

    pub(super) fn add(&mut self, game: Game) {
        match self.games.entry(game.fixture()) {
            Entry::Vacant(place) => _ = place.insert(game),
            Entry::Occupied(first) => {
                let first = first.get();
                self.conflicts +=
                    usize::from(first.moves != game.moves || first.winner != game.winner);
            }
        }
    }

    fn check(&self, game: &Game) -> Result<()> {
        let conditions = &self.plan.conditions;
        let brains = conditions.brains.len();
        ensure!(game.black.max(game.white) < brains, "the tournament has only {brains} brains");
        ensure!(game.black != game.white, "one brain has both colours");
        ensure!(game.opening <= game.moves.len(), "the opening is longer than the game");
        let thought_about = game.moves.len() - game.opening;
        ensure!(
            game.thoughts.as_ref().is_none_or(|thoughts| thoughts.len() == thought_about),
            "the thoughts are not one for each move after the opening"
        );
        Position::from_moves(conditions.rule, conditions.size, &game.moves)?;
        Ok(())
    }
}

pub(super) fn plan_line(plan: &Plan) -> Result<String> {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        label: Label,
        #[serde(flatten)]
        plan: &'a Plan,
    }
    let label = Label { format: Some(FORMAT.into()), version: Some(VERSION) };
    Ok(serde_json::to_string(&Line { label, plan })? + "\n")
}

pub(super) fn read_bytes(file: &File) -> Result<Vec<u8>> {
    const TOO_LARGE: &str = "a result file is at most 4 GB";
    ensure!(file.metadata()?.len() <= MAX_BYTES, TOO_LARGE);
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, TOO_LARGE);
    Ok(bytes)
}

/// A file's text, in whatever encoding an editor left it, less a last line that a kill cut short.
pub(super) fn whole_lines(bytes: &[u8]) -> String {
    let mut text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let last_start = text.rfind('\n').map_or(0, |end| end + 1);
    let last = &text[last_start..];
    // A lone line is kept, so that a file of some other kind is refused rather than emptied.
    if last.is_empty() || (last_start > 0 && serde_json::from_str::<Label>(last).is_err()) {
        text.truncate(last_start);
    } else {
        text.push('\n');
    }
    text
}

/// Adds the lines of a file to the results so far.
pub(super) fn parse(
    mut results: Option<Results>,
    text: &str,
    path: &Path,
) -> Result<Option<Results>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut has_plan = false;
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        parse_line(line, &mut results, has_plan)
            .with_context(|| format!("{}, line {number}", path.display()))?;
        has_plan = true;
    }
    Ok(results)
}

fn parse_line(line: &str, results: &mut Option<Results>, has_plan: bool) -> Result<()> {
    let label = serde_json::from_str::<Label>(line).ok();
    let label = label.filter(|label| label.format.as_deref() == Some(FORMAT));
    match (label, results.as_mut()) {
        (Some(label), None) => *results = Some(Results::new(parse_plan(line, &label)?)),
        (Some(label), Some(results)) => {
            let plan = parse_plan(line, &label)?;
            if let Some(what) = plan.conditions.difference(&results.plan.conditions) {
                bail!("this is another tournament: it differs in the {what}");
            }
            results.plan = plan;
        }
        (None, Some(results)) if has_plan => {
            let game = from_json(line)?;
            results.check(&game)?;
            results.add(game);
        }
        (None, _) => bail!(NOT_RESULTS),
    }
    Ok(())
}

fn parse_plan(line: &str, label: &Label) -> Result<Plan> {
    match label.version.context("the format's version is missing")? {
        VERSION => {}
        other => bail!("the file has version {other} of the format, which needs a newer pentad"),
    }
    let plan: Plan = from_json(line)?;
    plan.check()?;
    Ok(plan)
}

/// Drops the parser's own line number, which is always 1, and tames the text that it quotes.
fn from_json<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line)
        .map_err(|error| anyhow!(excerpt(&error.to_string().replace(" line 1 column", " column"))))
}

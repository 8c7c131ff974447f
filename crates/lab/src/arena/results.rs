//! Result files: a line of JSON for the plan, then one for each game.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad_core::game::Position;
use serde::{Deserialize, Serialize};

use super::{BrainLimit, Fixture, PlayedGame, Schedule, Scoreline, excerpt, lines::WholeLines};

const FORMAT: &str = "pentad-match";
const VERSION: u64 = 1;
const NOT_RESULTS: &str = "this is not a result file of `pentad match`";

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
    pub plan: Schedule,
    /// Games that were left out because their fixture already had another.
    conflicts: usize,
    mixes_builds: bool,
    games: BTreeMap<Fixture, Scoreline>,
}

impl Results {
    pub(super) fn new(plan: Schedule) -> Self {
        Self { plan, conflicts: 0, mixes_builds: false, games: BTreeMap::new() }
    }

    /// Reads and merges the result files of one tournament, which may still be running. Only the
    /// totals of each game are kept, so `visit` is shown each game that counts.
    pub fn read(
        paths: &[PathBuf],
        mut visit: impl FnMut(&Schedule, &PlayedGame) -> Result<()>,
    ) -> Result<Self> {
        let mut results = None;
        for path in paths {
            let file =
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            results = read_file(results, (&file, path), &mut visit)?;
        }
        results.context("the files hold no results")
    }

    /// The number of games.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub(super) fn games(&self) -> &BTreeMap<Fixture, Scoreline> {
        &self.games
    }

    pub(super) fn go_on_with(&mut self, plan: Schedule) {
        self.mixes_builds |= self.count() > 0 && plan.builds != self.plan.builds;
        self.plan = plan;
    }

    /// What a reader of these results should know.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let conflicts @ 1.. = self.conflicts {
            warnings.push(format!("{conflicts} games were played twice; the first of each counts"));
        }
        if self.mixes_builds {
            warnings.push("a brain's program differs from one part of the games to another".into());
        }
        // Files without per-move data come from a release that kept one clock for all brains.
        let older = self.games.values().filter(|game| !game.has_thoughts).count();
        let has_clock = |brain| {
            [BrainLimit::Game, BrainLimit::Increment]
                .iter()
                .any(|limit| limit.among(brain).is_some())
        };
        if older > 0 && self.plan.conditions.brains.iter().any(has_clock) {
            warnings.push(format!(
                "{older} games are from a release whose time_left ignored a clock given by --info"
            ));
        }
        warnings
    }

    /// Whether the game counts, as the first of its fixture.
    pub(super) fn add(&mut self, game: &PlayedGame) -> bool {
        let scoreline = Scoreline::from(game);
        match self.games.entry(game.fixture()) {
            Entry::Vacant(place) => _ = place.insert(scoreline),
            Entry::Occupied(first) => {
                self.conflicts += usize::from(first.get().checksum != scoreline.checksum);
                return false;
            }
        }
        true
    }

    fn check(&self, game: &PlayedGame) -> Result<()> {
        let conditions = &self.plan.conditions;
        let (most, is_new) = (Schedule::MAX_GAMES, || !self.games.contains_key(&game.fixture()));
        ensure!((self.count() as u64) < most || !is_new(), "a tournament has at most {most} games");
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

pub(super) fn plan_line(plan: &Schedule) -> Result<String> {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        label: Label,
        #[serde(flatten)]
        plan: &'a Schedule,
    }
    let label = Label { format: Some(FORMAT.into()), version: Some(VERSION) };
    Ok(serde_json::to_string(&Line { label, plan })? + "\n")
}

/// Adds the games of a file to the results so far, and shows `visit` each that counts.
pub(super) fn read_file(
    mut results: Option<Results>,
    (file, path): (&File, &Path),
    mut visit: impl FnMut(&Schedule, &PlayedGame) -> Result<()>,
) -> Result<Option<Results>> {
    let (mut lines, mut has_plan) = (WholeLines::of(file), false);
    for number in 1_u64.. {
        let place = || format!("{}, line {number}", path.display());
        let Some(line) = lines.next().with_context(place)?.map(str::trim) else { break };
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let game = parse_line(line, &mut results, has_plan).with_context(place)?;
        has_plan = true;
        if let Some((game, results)) = game.zip(results.as_mut())
            && results.add(&game)
        {
            visit(&results.plan, &game)?;
        }
    }
    Ok(results)
}

/// Takes in a plan, or gives a game.
fn parse_line(
    line: &str,
    results: &mut Option<Results>,
    has_plan: bool,
) -> Result<Option<PlayedGame>> {
    let label = line.contains(FORMAT).then(|| serde_json::from_str::<Label>(line).ok()).flatten();
    let label = label.filter(|label| label.format.as_deref() == Some(FORMAT));
    match (label, results.as_mut()) {
        (Some(label), None) => *results = Some(Results::new(parse_plan(line, &label)?)),
        (Some(label), Some(results)) => {
            let plan = parse_plan(line, &label)?;
            if let Some(what) = plan.difference(&results.plan) {
                bail!("this is another tournament: it differs in the {what}");
            }
            results.go_on_with(plan);
        }
        (None, Some(results)) if has_plan => {
            let game = from_json(line)?;
            results.check(&game)?;
            return Ok(Some(game));
        }
        (None, _) => bail!(NOT_RESULTS),
    }
    Ok(None)
}

fn parse_plan(line: &str, label: &Label) -> Result<Schedule> {
    match label.version.context("the format's version is missing")? {
        VERSION => {}
        other => bail!("the file has version {other} of the format, which needs a newer pentad"),
    }
    let plan: Schedule = from_json(line)?;
    plan.check()?;
    Ok(plan)
}

/// Drops the parser's own line number, which is always 1, and escapes the text that it quotes.
fn from_json<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line)
        .map_err(|error| anyhow!(excerpt(&error.to_string().replace(" line 1 column", " column"))))
}

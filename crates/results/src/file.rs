//! Result files: a line of JSON for a schedule, then one for each of its games.

use std::{fs::File, io::Read, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use pentad_records::printable;
use serde::{Deserialize, Serialize};

use crate::{PlayedGame, Results, Schedule, WholeLines, excerpt};

const FORMAT: &str = "pentad-match";
const VERSION: u64 = 1;
const NOT_RESULTS: &str = "this is not a result file of `pentad match`";

/// Reads just enough of a line to tell a plan, of any version, from a game.
#[derive(Serialize, Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

impl Results {
    /// Reads and merges result files, whose matches may still be running. Only the totals are kept,
    /// so `visit` is shown each game that counts, with the results up to it.
    pub fn read(
        paths: &[PathBuf],
        visit: impl FnMut(&Self, &PlayedGame) -> Result<()>,
    ) -> Result<Self> {
        let open = |path: &PathBuf| {
            let name = printable(&path.to_string_lossy());
            Ok((File::open(path).with_context(|| format!("cannot read {name}"))?, name))
        };
        Self::read_streams(paths.iter().map(open), visit)?.context("the files hold no results")
    }

    /// The same for any streams, each with its name. `None` if all are blank.
    pub fn read_streams(
        streams: impl IntoIterator<Item = Result<(impl Read, String)>>,
        mut visit: impl FnMut(&Self, &PlayedGame) -> Result<()>,
    ) -> Result<Option<Self>> {
        let mut results = None;
        for stream in streams {
            let (mut stream, name) = stream?;
            read_stream(&mut results, &mut stream, &name, &mut visit)?;
        }
        Ok(results)
    }
}

/// Whether these are the first bytes of a result file.
pub fn is_results(mut head: &[u8]) -> bool {
    let mut lines = WholeLines::of(&mut head);
    while let Ok(Some(line)) = lines.next_line() {
        if !is_blank(line) {
            return line.trim().starts_with('{') && line.contains(&format!("\"{FORMAT}\""));
        }
    }
    false
}

/// The line that starts a schedule's games.
pub fn plan_line(plan: &Schedule) -> Result<String> {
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

/// Comments and the fences of a pasted text count as blank.
fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

fn read_stream(
    results: &mut Option<Results>,
    stream: &mut dyn Read,
    name: &str,
    visit: &mut dyn FnMut(&Results, &PlayedGame) -> Result<()>,
) -> Result<()> {
    let (mut lines, mut has_plan) = (WholeLines::of(stream), false);
    for number in 1_u64.. {
        let place = || format!("{name}, line {number}");
        let Some(line) = lines.next_line().with_context(place)? else { break };
        if is_blank(line) {
            continue;
        }
        // Where files were joined, a byte order mark may start any line.
        let line = line.trim_start_matches('\u{feff}').trim();
        let game = take_line(line, results, has_plan).with_context(place)?;
        has_plan = true;
        if let Some((game, results)) = game.zip(results.as_ref()) {
            visit(results, &game)?;
        }
    }
    Ok(())
}

/// Takes in a plan or a game, and gives the game if it counts.
fn take_line(
    line: &str,
    results: &mut Option<Results>,
    has_plan: bool,
) -> Result<Option<PlayedGame>> {
    let label = line.contains(FORMAT).then(|| serde_json::from_str::<Label>(line).ok()).flatten();
    let label = label.filter(|label| label.format.as_deref() == Some(FORMAT));
    match (label, results.as_mut()) {
        (Some(label), None) => *results = Some(Results::new(parse_plan(line, &label)?)?),
        (Some(label), Some(results)) => {
            results.go_on_with(parse_plan(line, &label)?).context("this is another tournament")?;
        }
        (None, Some(results)) if has_plan => return results.add(from_json(line)?),
        (None, _) if line.contains(FORMAT) => {
            from_json::<Label>(line).context("the settings are not one line of sound JSON")?;
            bail!(NOT_RESULTS)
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

//! Saved games: JSON that holds the start and every action, which reading plays through again.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Conditions, Ending, Game, Level, Terms};
use crate::place::{self, Stones};
use pentad_core::{
    game::{Move, Rule, Size},
    opening::{OpeningRule, Seat},
};

const FORMAT: &str = "pentad-game";
/// Versions 1 and 2 are those of the position. This one adds rungs and the game's clock.
const LATEST: u64 = 3;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    header: Header,
    rule: Rule,
    size: Size,
    opening: Option<OpeningRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Stones>,
    /// The moves that were made before the game.
    start: Vec<Move>,
    human: Seat,
    #[serde(flatten)]
    terms: Terms,
    actions: Vec<String>,
    ending: Option<Ending>,
}

impl Game {
    pub fn to_json(&self) -> Result<String> {
        let Conditions { ref start, opening, human } = *self.conditions();
        let saved = Saved {
            header: Header { format: FORMAT.into(), version: self.version() },
            rule: start.rule(),
            size: start.size(),
            opening,
            setup: Stones::of(start),
            start: start.history(),
            human,
            terms: self.terms,
            actions: self.actions().map(ToString::to_string).collect(),
            ending: self.ending,
        };
        Ok(serde_json::to_string_pretty(&saved)? + "\n")
    }

    /// The first version that can hold this game.
    fn version(&self) -> u64 {
        let is_new = matches!(self.terms.level, Level::Rung(_)) || self.terms.clock.is_some();
        if is_new { LATEST } else { place::version(self.position()) }
    }

    pub fn from_json(text: &str) -> Result<Self> {
        const ALIEN: &str = "it is not a game that pentad play saved";
        let Header { format, version } = serde_json::from_str(text).context(ALIEN)?;
        ensure!(format == FORMAT, ALIEN);
        if version != LATEST {
            place::check_version(version)?;
        }
        let saved: Saved = serde_json::from_str(text)?;
        let start = place::stored(version, (saved.rule, saved.size), saved.setup, &saved.start)?;
        let conditions = Conditions { start, opening: saved.opening, human: saved.human };
        let mut game = Self::new(conditions, saved.terms)?;
        for (number, action) in (1..).zip(&saved.actions) {
            let mut replay = || game.apply(action.parse()?);
            replay().with_context(|| format!("action {number}"))?;
        }
        game.ending = saved.ending;
        Ok(game)
    }
}

//! The fields that many tasks share: a position, and the limits of thinking about it.

use std::{num::NonZero, time::Duration};

use pentad_core::{
    engine::Query,
    game::{self, Position},
};
use pentad_records::Reader;
use serde::{Deserialize, Serialize};

use crate::{
    answer::{Blame, Fault},
    words::{Colour, Moves, Point, Rule, Size, values},
};

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Place {
    rule: Rule,
    size: Size,
    setup: Option<Setup>,
    /// The moves since the setup, or since the empty board.
    position: Moves,
}

/// Any stones, and the side to move.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(default)]
    black: Vec<Point>,
    #[serde(default)]
    white: Vec<Point>,
    /// Stones that belong to neither side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Point>,
    to_move: Colour,
}

impl Place {
    pub fn position(self) -> Result<Position, Fault> {
        let mut start = game::Setup::new(self.rule.0, self.size.0);
        if let Some(Setup { black, white, dead, to_move }) = self.setup {
            [start.black, start.white, start.dead] = [black, white, dead].map(values);
            start.to_move = to_move.0;
        }
        if self.position.0.len() > Reader::MAX_DEPTH {
            let cause = format!("over the limit of {} moves", Reader::MAX_DEPTH);
            return Err(Fault::in_field("position", cause));
        }
        let mut position = start.position().blame("setup")?;
        self.position.0.into_iter().try_for_each(|turn| position.make(turn)).blame("position")?;
        Ok(position)
    }

    /// The position, unless the game is over.
    pub fn open_position(self) -> Result<Position, Fault> {
        let position = self.position()?;
        match position.game_result() {
            None => Ok(position),
            Some(_) => Err(Fault::in_field("position", "the game is over")),
        }
    }
}

/// The fields by which a result names its position's start.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct About {
    /// The version of this object, as the commands write it: 2 with a setup or a pass, or else 1.
    version: u32,
    rule: Rule,
    size: Size,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    setup: Option<Setup>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Limits {
    /// The most milliseconds to think. With no limit at all, 1000.
    time_ms: Option<u64>,
    /// The most nodes, on each thread.
    pub nodes: Option<NonZero<u64>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Depth {
    /// The last iteration of a search.
    depth: Option<NonZero<u32>>,
}

impl Limits {
    const USUAL_MS: u64 = 1000;
    const YEAR_MS: u64 = 365 * 86_400_000;

    pub fn time(&self) -> Option<Duration> {
        self.time_unless(self.nodes.is_some())
    }

    pub fn query(&self, Depth { depth }: Depth) -> Query {
        let mut query = Query::default();
        query.clock.turn = self.time_unless(self.nodes.is_some() || depth.is_some());
        (query.nodes, query.depth) = (self.nodes.map(NonZero::get), depth.map(NonZero::get));
        query
    }

    fn time_unless(&self, has_other_limit: bool) -> Option<Duration> {
        let time_ms = self.time_ms.or((!has_other_limit).then_some(Self::USUAL_MS));
        time_ms.map(|time_ms| Duration::from_millis(time_ms.min(Self::YEAR_MS)))
    }
}

use std::collections::BTreeMap;

use pentad_core::score;
use serde::{Deserialize, Serialize};

use super::recast;
use crate::{
    answer::Fault,
    handler::{Caller, Handler},
    place::Place,
    words::{Colour, Move, Point, Rule, Size},
};

/// The object of `pentad book show --json`, with win chances. All scores are for `to_move`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BookResult {
    version: u32,
    rule: Rule,
    size: Size,
    to_move: Colour,
    /// Whether the position itself is in the book. Its moves may be, though it is not.
    known: bool,
    #[serde(flatten)]
    knowledge: Knowledge,
    /// The most that a move without a score is worth, if the position has been searched.
    rest: Option<i32>,
    /// The texts on points.
    labels: BTreeMap<String, String>,
    /// The known moves, best first.
    moves: Vec<BookMove>,
    best_line: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BookMove {
    #[serde(rename = "move")]
    turn: Move,
    /// Its mirror images.
    twins: Vec<Point>,
    label: Option<String>,
    #[serde(flatten)]
    knowledge: Knowledge,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Knowledge {
    score: Option<i32>,
    win_chance: Option<f64>,
    result: Option<Fate>,
    /// The plies to that result.
    plies: Option<u32>,
    standing: Option<Standing>,
    depth: u32,
    nodes: u64,
    /// The checksum of the network that searched.
    network: Option<String>,
    /// The letter by which a person or another program claimed a result.
    mark: Option<String>,
    games: Games,
    comment: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Fate {
    Win,
    Draw,
    Loss,
}

/// How sure a score is.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Standing {
    Estimated,
    Believed,
    Proved,
}

/// How the games through a position ended.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Games {
    count: u32,
    black: u32,
    draws: u32,
    white: u32,
}

pub fn run(handler: &mut Handler, _: &mut Caller, place: Place) -> Result<BookResult, Fault> {
    let position = place.position()?;
    let Some(book) = &handler.book else {
        return Err(Fault::in_field("task", "there is no book: start Pentad with --book FILE"));
    };
    let mut page: BookResult = recast(book.page(&position).map_err(Fault::failed)?)?;
    let of_moves = page.moves.iter_mut().map(|known| &mut known.knowledge);
    for knowledge in of_moves.chain([&mut page.knowledge]) {
        let chance = knowledge.score.map(|value| score::of_value(value).win_chance());
        knowledge.win_chance = chance.map(|chance| (chance * 1e3).round() / 1e3);
    }
    Ok(page)
}

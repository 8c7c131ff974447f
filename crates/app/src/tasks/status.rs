use pentad_core::game;
use serde::Serialize;

use crate::{
    answer::Fault,
    handler::{Caller, Handler},
    place::Place,
    words::{Colour, Outcome, Point, Word, words},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StatusResult {
    to_move: Colour,
    /// Also a draw when Black has only forbidden points left.
    outcome: Option<Outcome>,
    /// The stones that won, from end to end.
    winning_row: Vec<Point>,
    /// Where the side to move may play: nowhere, once the game is over.
    legal: Vec<Point>,
    /// The points that Black may not play, whoever is to move.
    forbidden: Vec<Forbidden>,
    /// Where the side to move wins at once.
    fives: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Forbidden {
    point: Point,
    foul: Foul,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

pub fn run(_: &mut Handler, _: &mut Caller, place: Place) -> Result<StatusResult, Fault> {
    let position = place.position()?;
    let (to_move, outcome) = (position.to_move(), position.game_result());
    let is_legal = |&point: &_| outcome.is_none() && position.is_legal(point);
    let legal: Vec<_> = position.free_points().filter(is_legal).collect();
    let forbidden = position.free_points().filter_map(|point| {
        let foul = match position.foul(point)? {
            game::Foul::Overline => Foul::Overline,
            game::Foul::DoubleFour => Foul::DoubleFour,
            game::Foul::DoubleThree => Foul::DoubleThree,
        };
        Some(Forbidden { point: Word(point), foul })
    });
    Ok(StatusResult {
        to_move: Word(to_move),
        outcome: outcome.map(Outcome::from),
        winning_row: words(position.winning_row().unwrap_or_default()),
        forbidden: forbidden.collect(),
        fives: words(legal.iter().copied().filter(|&point| position.wins(point, to_move))),
        legal: words(legal),
    })
}

//! What the rules say of a position.

use pentad_core::game::{Colour, Foul, Outcome, Point, Position};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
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

#[derive(Serialize, JsonSchema)]
struct Forbidden {
    point: Point,
    foul: Foul,
}

impl StatusResult {
    pub fn of(position: &Position) -> Self {
        let (to_move, outcome) = (position.to_move(), position.game_result());
        let is_legal = |&point: &_| outcome.is_none() && position.is_legal(point);
        let legal: Vec<_> = position.free_points().filter(is_legal).collect();
        let forbidden = |point| Some(Forbidden { point, foul: position.foul(point)? });
        Self {
            to_move,
            outcome,
            winning_row: position.winning_row().unwrap_or_default(),
            forbidden: position.free_points().filter_map(forbidden).collect(),
            fives: legal.iter().copied().filter(|&point| position.wins(point, to_move)).collect(),
            legal,
        }
    }
}

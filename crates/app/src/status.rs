//! What the rules say of a position.

use pentad_core::game::{Colour, DIRECTIONS, Foul, Outcome, Point, Position, Run, Stone};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct StatusResult {
    to_move: Colour,
    /// Also a draw when Black has only forbidden points left.
    outcome: Option<Outcome>,
    /// The stones that won, from end to end.
    winning_row: Vec<Point>,
    /// The unbroken rows of five or more stones that do not win under this rule.
    non_winning_rows: Vec<NonWinningRow>,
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

/// An unbroken row of five or more stones that does not win.
#[derive(PartialEq, Serialize, JsonSchema)]
pub struct NonWinningRow {
    pub colour: Colour,
    /// From end to end.
    pub stones: Vec<Point>,
    pub reason: RowFlaw,
}

/// `sealed` by opposing stones at both ends, or an `overline` of more than five.
#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RowFlaw {
    Sealed,
    Overline,
}

impl NonWinningRow {
    pub fn all(position: &Position) -> Vec<Self> {
        let rule = position.rule();
        let starting_at = |first: Point, direction| {
            let stone @ Stone::Live(colour) = position.stone(first)? else { return None };
            let (run, _) = position.run(first, colour, direction);
            let before = first.step(direction, -1).and_then(|point| position.stone(point));
            if run.len < 5 || before == Some(stone) || rule.wins(run) {
                return None;
            }
            let would_win_unsealed = rule.wins(Run { sealed: false, ..run });
            let reason = if would_win_unsealed { RowFlaw::Sealed } else { RowFlaw::Overline };
            let stones = (0..run.len as i8).filter_map(|steps| first.step(direction, steps));
            Some(Self { colour, stones: stones.collect(), reason })
        };
        let lines = position.moves().iter().flat_map(|&stone| DIRECTIONS.map(|line| (stone, line)));
        lines.filter_map(|(stone, direction)| starting_at(stone, direction)).collect()
    }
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
            non_winning_rows: NonWinningRow::all(position),
            forbidden: position.free_points().filter_map(forbidden).collect(),
            fives: legal.iter().copied().filter(|&point| position.wins(point, to_move)).collect(),
            legal,
        }
    }
}

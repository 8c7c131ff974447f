//! Where a game was lost, by what the brains reported and by the rules. Nothing is searched.

use std::time::Duration;

use anyhow::Result;
use pentad_core::game::{Colour, Point, Position};
use pentad_results::{MatchConditions, PlayedGame, SearchInfo, TimedMove};
use schemars::JsonSchema;
use serde::Serialize;

/// A score from which a brain counts on winning. To Pentad and Rapfi it means about 88%.
const CLEAR_LEAD: i32 = 400;

/// The turning move of a lost game.
#[derive(Serialize, JsonSchema)]
pub struct PostMortem {
    pub basis: Basis,
    /// The loser's move, from 1, unless the opening was to blame.
    pub number: Option<usize>,
    /// `null` also where a fault took the place of the move.
    #[serde(rename = "move")]
    pub point: Option<Point>,
    /// A sentence on it.
    pub story: String,
    pub loser: Viewpoint,
    pub winner: Viewpoint,
}

/// What shows the turning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// After it, one brain's scores all give the game to the winner.
    Scores,
    /// After it, the loser always faced a four.
    Fours,
    /// One of those held before the loser's first move.
    Opening,
    /// The loser failed to make it.
    Fault,
}

/// One brain around the turning move. Its scores are for itself.
#[derive(Serialize, JsonSchema)]
pub struct Viewpoint {
    pub brain: usize,
    /// Its last report up to the turning move.
    pub before: Option<SearchInfo>,
    /// Its first report after that.
    pub after: Option<SearchInfo>,
    /// The time of its last move up to the turning move.
    pub ms: Option<u32>,
    /// What that left of its time for the game, under a limit on that.
    pub left_ms: Option<u64>,
}

impl PostMortem {
    pub fn of(
        game: &PlayedGame,
        course: &[TimedMove],
        conditions: &MatchConditions,
    ) -> Result<Option<Self>> {
        let Some(winner) = game.winner else { return Ok(None) };
        let (basis, number) = turning_move(game, winner, course, conditions)?;
        let point = number.and_then(|number| game.moves.get(number - 1).copied());
        let story = match (basis, number, point) {
            (Basis::Scores, Some(number), Some(point)) => {
                format!("It turned at move {number}, {point}")
            }
            (_, Some(number), Some(point)) => {
                format!("After move {number}, {point}, there was always a four to block")
            }
            (_, Some(number), None) => format!("It failed at move {number}"),
            (Basis::Fault, None, _) => "It failed out of its turn, or in the opening".into(),
            (_, None, _) => "It was lost from the opening".into(),
        };
        let moment =
            number.unwrap_or(if basis == Basis::Fault { usize::MAX } else { game.opening });
        let [loser, winner] = [!winner, winner].map(|colour| {
            let own = || course.iter().filter(move |timed| mover(timed.number) == colour);
            let before = own().rfind(|timed| timed.number <= moment);
            Viewpoint {
                brain: game.brain(colour),
                before: before.map(|timed| timed.claim),
                after: own().find(|timed| timed.number > moment).map(|timed| timed.claim),
                ms: before.map(|timed| timed.ms),
                left_ms: before.and_then(|timed| timed.left_ms),
            }
        });
        Ok(Some(Self { basis, number, point, story, loser, winner }))
    }
}

impl Viewpoint {
    /// Such as `score -35 → -M12, depth 9, 41 ms, 1.2s left`, or nothing.
    pub fn words(&self) -> Option<String> {
        let scores = match [self.before, self.after].map(|claim| claim?.score_text()) {
            [Some(before), Some(after)] => Some(format!("score {before} → {after}")),
            [Some(before), None] => Some(format!("score {before}")),
            [None, after] => after.map(|after| format!("score {after} next")),
        };
        let parts = [
            scores,
            self.before.and_then(|claim| claim.depth).map(|depth| format!("depth {depth}")),
            self.ms.map(|ms| format!("{ms} ms")),
            self.left_ms.map(|ms| format!("{:?} left", Duration::from_millis(ms))),
        ];
        parts.into_iter().flatten().reduce(|all, part| format!("{all}, {part}"))
    }
}

fn mover(number: usize) -> Colour {
    Colour::after(number - 1)
}

/// The loser's last move before anything showed, for good, that the game was lost.
fn turning_move(
    game: &PlayedGame,
    winner: Colour,
    course: &[TimedMove],
    conditions: &MatchConditions,
) -> Result<(Basis, Option<usize>)> {
    let next = game.moves.len() + 1;
    if game.ending.is_fault() {
        return Ok((Basis::Fault, Some(next).filter(|&next| mover(next) != winner)));
    }
    let losers_move_before =
        |number: usize| (game.opening + 1..number).rfind(|&earlier| mover(earlier) != winner);
    let by_fours = losers_move_before(fours_from(game, winner, conditions)?.unwrap_or(next));
    let sure_from = Colour::BOTH.into_iter().filter_map(|it| sure_from(course, it, winner)).min();
    Ok(match (sure_from.map(losers_move_before), by_fours) {
        (Some(None), _) | (_, None) => (Basis::Opening, None),
        (Some(by_scores), _) if by_scores <= by_fours => (Basis::Scores, by_scores),
        _ => (Basis::Fours, by_fours),
    })
}

/// The number of the move from which one side's scores all give the game to the winner.
fn sure_from(course: &[TimedMove], side: Colour, winner: Colour) -> Option<usize> {
    let sign = if side == winner { 1 } else { -1 };
    let is_sure = |claim: SearchInfo| {
        let by_mate = claim.mate.map(|plies| sign * i64::from(plies) >= 0);
        by_mate.or(claim.score.map(|score| sign * i64::from(score) >= CLEAR_LEAD.into()))
    };
    let own = course.iter().rev().filter(|timed| mover(timed.number) == side);
    // Many brains play a forced move without a word.
    let reports = own.filter_map(|timed| Some((timed.number, is_sure(timed.claim)?)));
    reports.take_while(|&(_, is_sure)| is_sure).last().map(|(number, _)| number)
}

/// The number of the move from which the loser always faced a four.
fn fours_from(
    game: &PlayedGame,
    winner: Colour,
    conditions: &MatchConditions,
) -> Result<Option<usize>> {
    let mut position = Position::from_moves(conditions.rule, conditions.size, &game.moves)?;
    let mut first = None;
    // The last stone may be the five itself.
    if position.outcome().is_some() {
        position.undo();
    }
    while position.moves().len() >= game.opening {
        if position.to_move() != winner {
            if !position.free_points().any(|point| position.wins(point, winner)) {
                break;
            }
            first = Some(position.moves().len() + 1);
        }
        if position.undo().is_none() {
            break;
        }
    }
    Ok(first)
}

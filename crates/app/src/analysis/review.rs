//! A whole game, move by move.
//!
//! The review runs from the last move to the first. The move played takes its score from the
//! position after it, which is known by then, so each search need only find the best other move.

use pentad_core::{
    engine::Control,
    game::{Colour, GameError, Move, Outcome, Position},
};
use pentad_records::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Variation, Verdict, judge::Judge};
use crate::{Fault, Limits, Listener, Session, fault::Blame, place::About};

/// Which moves to review.
#[derive(Default, Deserialize, JsonSchema)]
pub struct ReviewOptions {
    /// The number of the first one.
    pub from: Option<usize>,
}

/// The object of `pentad analyze --review --json`.
#[derive(Serialize, JsonSchema)]
pub struct ReviewResult {
    #[serde(flatten)]
    about: About,
    moves: Vec<Move>,
    black: Option<String>,
    white: Option<String>,
    result: Option<Outcome>,
    review: Vec<ReviewedMove>,
}

/// A game and the engine's opinion of its moves.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game, up to the move that ended it.
    pub record: Record,
    /// The moves reviewed, in order. They run to the game's end.
    pub moves: Vec<ReviewedMove>,
}

/// One move, beside the best one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ReviewedMove {
    /// The move's number, from 1. Passes and a setup's stones have none.
    pub number: usize,
    /// Who played it.
    pub colour: Colour,
    /// The move, and best play after it.
    pub played: Variation,
    /// The best move, which may be the one played.
    pub best: Variation,
    /// What was wrong with the move, if anything.
    pub verdict: Option<Verdict>,
    /// Whether the move wins, but the best one wins much faster.
    pub slow_win: bool,
}

impl ReviewedMove {
    /// The line that should have been played, where the difference is worth a remark.
    pub fn better(&self) -> Option<&Variation> {
        let matters = self.verdict.is_some() || self.slow_win;
        Some(&self.best).filter(|best| matters && best.point() != self.played.point())
    }
}

impl Session {
    /// Reviews a game. The limits hold for each search, and each move is progress, from the last.
    pub fn review(
        &mut self,
        mut record: Record,
        limits: Limits,
        options: &ReviewOptions,
        control: &Control,
        mut listener: Listener<ReviewedMove>,
    ) -> Result<Review, Fault> {
        let (first, last) = (options.from.unwrap_or(1).max(1), record.moves.len());
        if first > last {
            let field = if options.from.is_some() { "from" } else { "position" };
            let cause = format!("nothing to review from move {first}: the game has {last} moves");
            return Err(Fault::in_field(field, cause));
        }
        let mut position = play_to_the_end(&record).blame("position")?;
        let Record { moves, passes, .. } = Record::from(&position);
        (record.moves, record.passes) = (moves, passes);
        let mut judge = Judge { searcher: self.analyst(), query: limits.query(), control };
        let mut reply = judge.best(&position, &[]);
        let (mut moves, mut number) = (Vec::new(), record.moves.len());
        while number >= first
            && let Some(turn) = position.take_back()
        {
            let Move::Play(point) = turn else {
                reply = judge.best(&position, &[]);
                continue;
            };
            let reviewed = judge.review(&position, number, point, reply.as_ref());
            Fault::if_stopped(control)?; // A search that was cut short gives a false verdict.
            reply = Some(reviewed.best.clone());
            listener.iter_mut().for_each(|hear| hear(&reviewed));
            moves.push(reviewed);
            number -= 1;
        }
        moves.reverse();
        Ok(Review { record, moves })
    }
}

impl Review {
    /// The move with this number, if it was reviewed.
    pub fn numbered(&self, number: usize) -> Option<&ReviewedMove> {
        self.moves.iter().find(|reviewed| reviewed.number == number)
    }

    /// The review as data for other programs.
    pub fn to_result(&self) -> ReviewResult {
        let game = self.record.position().expect("a reviewed game has been played through");
        let Record { black, white, outcome: result, .. } = self.record.clone();
        let (about, moves, review) = (About::of(&game), game.history(), self.moves.clone());
        ReviewResult { about, moves, black, white, result, review }
    }
}

/// The position at the first winning row: moves that a file has after it mean nothing.
fn play_to_the_end(record: &Record) -> Result<Position, GameError> {
    let mut position = record.start().position()?;
    for turn in record.history() {
        let colour = position.to_move();
        position.make(turn)?;
        if turn.point().is_some_and(|point| position.wins(point, colour)) {
            break;
        }
    }
    Ok(position)
}

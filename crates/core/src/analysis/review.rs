//! A whole game, move by move.
//!
//! The review runs from the last move to the first. The move played takes its score from the
//! position after it, which is known by then, so each search need only find the best other move.

use serde::Serialize;

use super::{Variation, Verdict, confirm::is_confirmed};
use crate::engine::{Engine, Query};
use crate::game::{Colour, GameError, Outcome, Point, Position};
use crate::records::Record;
use crate::score::WIN;

/// The most better-looking moves that are tried before the last one's score is taken as it is.
const RIVALS: usize = 4;

/// A game and the engine's opinion of its moves.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game, up to the move that ended it.
    pub record: Record,
    /// The moves reviewed, in order. They run to the game's end.
    pub moves: Vec<ReviewedMove>,
}

/// One move, beside the best one.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewedMove {
    /// The move's number, from 1.
    pub number: usize,
    /// Who played it.
    pub colour: Colour,
    /// The move, and best play after it.
    pub played: Variation,
    /// The best move, which may be the one played.
    pub best: Variation,
    /// What was wrong with the move, if anything.
    pub verdict: Option<Verdict>,
}

impl Review {
    /// Reviews the moves from number `first` on. `query` limits each search, and `progress` hears
    /// of each move done.
    pub fn new(
        mut record: Record,
        first: usize,
        engine: &mut Engine,
        query: &Query,
        mut progress: impl FnMut(),
    ) -> Result<Self, GameError> {
        let mut position = play_to_the_end(&record)?;
        record.moves.truncate(position.moves().len());
        let mut judge = Judge { engine, query };
        let mut reply = judge.best(&position, &[]);
        let mut moves = Vec::new();
        while position.moves().len() >= first
            && let Some(point) = position.undo()
        {
            let reviewed = judge.review(&position, point, reply.as_ref());
            reply = Some(reviewed.best.clone());
            moves.push(reviewed);
            progress();
        }
        moves.reverse();
        Ok(Self { record, moves })
    }

    /// The review as data for other programs.
    pub fn to_json(&self) -> serde_json::Value {
        let Record { rule, size, black, white, moves, outcome, .. } = &self.record;
        let result = outcome.map(|outcome| match outcome {
            Outcome::Win(Colour::Black) => "black",
            Outcome::Win(Colour::White) => "white",
            Outcome::Draw => "draw",
        });
        serde_json::json!({
            "version": 1, "rule": rule, "size": size, "black": black, "white": white,
            "result": result, "moves": moves, "review": self.moves,
        })
    }
}

/// The position at the first winning row: moves that a file has after it mean nothing.
fn play_to_the_end(record: &Record) -> Result<Position, GameError> {
    let mut position = Position::new(record.rule, record.size);
    for &point in &record.moves {
        let colour = position.to_move();
        position.play(point)?;
        if position.wins(point, colour) {
            break;
        }
    }
    Ok(position)
}

struct Judge<'a> {
    engine: &'a mut Engine,
    query: &'a Query,
}

impl Judge<'_> {
    fn review(
        &mut self,
        position: &Position,
        point: Point,
        reply: Option<&Variation>,
    ) -> ReviewedMove {
        let mut played = appraise(position, point, reply);
        confirm(position, &mut played);
        let rival = if played.score.win_in().is_some() {
            self.prove(position, &mut played);
            None
        } else {
            self.rival(position, &played)
        };
        let mut better = rival.filter(|rival| rival.score > played.score);
        if let Some(better) = &mut better {
            confirm(position, better);
        }
        let best = better.unwrap_or_else(|| played.clone());
        let verdict = match position.is_legal(point) {
            true => Verdict::of(played.score, best.score),
            false => Some(Verdict::Forbidden),
        };
        let (number, colour) = (position.moves().len() + 1, position.to_move());
        ReviewedMove { number, colour, played, best, verdict }
    }

    /// Swaps a believed win for a proved one, if the engine has a proof that starts the same way.
    fn prove(&mut self, position: &Position, played: &mut Variation) {
        if !played.proved
            && let Some(best) = self.best(position, &[])
            && best.proved
            && best.point() == played.point()
        {
            *played = best;
        }
    }

    /// The best move but the one played. The played move's score has the rest of the game behind
    /// it, so a move that would shame it must first stand up to a search of the reply.
    fn rival(&mut self, position: &Position, played: &Variation) -> Option<Variation> {
        let mut tried = vec![played.point()];
        let mut best: Option<Variation> = None;
        while tried.len() <= RIVALS
            && let Some(mut rival) = self.best(position, &tried)
        {
            let shames = |rival: &Variation| Verdict::of(played.score, rival.score).is_some();
            let seemed_to = shames(&rival);
            if seemed_to && !rival.proved {
                rival = self.second_look(position, rival);
            }
            let is_settled = !seemed_to || shames(&rival);
            tried.push(rival.point());
            best = best.into_iter().chain([rival]).max_by_key(|variation| variation.score);
            if is_settled {
                break;
            }
        }
        best
    }

    fn second_look(&mut self, position: &Position, rival: Variation) -> Variation {
        let mut after = position.clone();
        let reply = after.play(rival.point()).ok().and_then(|()| self.best(&after, &[]));
        appraise(position, rival.point(), reply.as_ref())
    }

    /// The best move that is not excluded, unless the game is over or no such move is left.
    fn best(&mut self, position: &Position, excluded: &[Point]) -> Option<Variation> {
        if position.outcome().is_some() {
            return None;
        }
        let query =
            Query { lines: 1, excluded: excluded.to_vec(), analysis: true, ..self.query.clone() };
        let report = self.engine.search(position, &query).ok()?;
        Some(Variation::from(&report.lines[0])).filter(|best| !excluded.contains(&best.point()))
    }
}

fn confirm(position: &Position, line: &mut Variation) {
    line.proved = line.proved || is_confirmed(position, line.point(), line.score);
}

/// A move's worth by the rules if it ends the game, or else by the best reply.
fn appraise(position: &Position, point: Point, reply: Option<&Variation>) -> Variation {
    match reply {
        _ if position.wins(point, position.to_move()) => Variation::ending(point, WIN - 1),
        _ if !position.is_legal(point) => Variation::ending(point, 1 - WIN),
        Some(reply) => reply.answering(point),
        None => Variation::ending(point, 0),
    }
}

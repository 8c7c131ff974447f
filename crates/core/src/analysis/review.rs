//! A whole game, move by move.
//!
//! The review runs from the last move to the first. The move played takes its score from the
//! position after it, which is known by then, so each search need only find the best other move.

use serde::Serialize;
use serde_json::json;

use super::{Variation, Verdict, confirm::is_confirmed};
use crate::engine::{Engine, Query, Report};
use crate::game::{Colour, GameError, Move, Outcome, Point, Position};
use crate::score::WIN;
use pentad_records::Record;

/// The most better-looking moves that are tried before the last one's score is taken as it is.
const RIVALS: usize = 4;
/// A win is much faster if it saves this many plies, and a third of the other's.
const PLIES_SAVED: u32 = 4;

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

impl Review {
    /// Reviews the moves from number `first` on. `query` limits each search, and `progress` hears
    /// of each move done.
    pub fn new(
        record: Record,
        first: usize,
        engine: &mut Engine,
        query: &Query,
        mut progress: impl FnMut(),
    ) -> Result<Self, GameError> {
        let search = &mut |position: &_, query: &_| engine.search(position, query).ok();
        Self::by(record, first, search, query, |_| progress())
    }

    /// Like [`new`](Self::new), with any way to search, such as one that keeps a book.
    pub fn by(
        mut record: Record,
        first: usize,
        search: &mut Search,
        query: &Query,
        mut progress: impl FnMut(&ReviewedMove),
    ) -> Result<Self, GameError> {
        let mut position = play_to_the_end(&record)?;
        let Record { moves, passes, .. } = Record::from(&position);
        (record.moves, record.passes) = (moves, passes);
        let mut judge = Judge { search, query };
        let mut reply = judge.best(&position, &[]);
        let (mut moves, mut number) = (Vec::new(), record.moves.len());
        while number >= first.max(1)
            && let Some(turn) = position.take_back()
        {
            let Move::Play(point) = turn else {
                reply = judge.best(&position, &[]);
                continue;
            };
            let reviewed = judge.review(&position, number, point, reply.as_ref());
            reply = Some(reviewed.best.clone());
            progress(&reviewed);
            moves.push(reviewed);
            number -= 1;
        }
        moves.reverse();
        Ok(Self { record, moves })
    }

    /// The move with this number, if it was reviewed.
    pub fn numbered(&self, number: usize) -> Option<&ReviewedMove> {
        self.moves.iter().find(|reviewed| reviewed.number == number)
    }

    /// The review as data for other programs.
    pub fn to_json(&self) -> serde_json::Value {
        let Record { black, white, outcome, .. } = &self.record;
        let result = outcome.map(|outcome| match outcome {
            Outcome::Win(Colour::Black) => "black",
            Outcome::Win(Colour::White) => "white",
            Outcome::Draw => "draw",
        });
        let game = self.record.position().expect("a reviewed game has been played through");
        let mut object = crate::json::about(&game);
        (object["black"], object["white"]) = (json!(black), json!(white));
        (object["result"], object["review"]) = (json!(result), json!(self.moves));
        object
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

type Search<'a> = dyn FnMut(&Position, &Query) -> Option<Report> + 'a;

struct Judge<'a> {
    search: &'a mut Search<'a>,
    query: &'a Query,
}

impl Judge<'_> {
    fn review(
        &mut self,
        position: &Position,
        number: usize,
        point: Point,
        reply: Option<&Variation>,
    ) -> ReviewedMove {
        let mut played = appraise(position, point, reply);
        confirm(position, &mut played);
        let rival = if played.score.win_in().is_some() {
            self.fastest_win(position, &mut played)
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
        let lengths = played.score.win_in().zip(best.score.win_in());
        let slow_win =
            lengths.is_some_and(|(slow, fast)| slow - fast >= PLIES_SAVED.max(slow.div_ceil(3)));
        ReviewedMove { number, colour: position.to_move(), played, best, verdict, slow_win }
    }

    /// The shortest proved win by another move. The win `played` is first made as short as it can
    /// be, so that the two compare fairly.
    fn fastest_win(&mut self, position: &Position, played: &mut Variation) -> Option<Variation> {
        if played.score.win_in() == Some(1) {
            return None;
        }
        let mut best = self.best(position, &[])?;
        confirm(position, &mut best);
        let own = if best.point() == played.point() {
            Some(best.clone())
        } else if best.score > played.score {
            self.search(position, Query { only: vec![played.point()], ..self.query.clone() })
        } else {
            None
        };
        if let Some(mut own) =
            own.filter(|own| own.point() == played.point() && own.score.win_in().is_some())
        {
            confirm(position, &mut own);
            if (own.proved, own.score) > (played.proved, played.score) {
                *played = own;
            }
        }
        Some(best).filter(|best| best.proved && best.point() != played.point())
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
        let query = Query { excluded: excluded.to_vec(), ..self.query.clone() };
        self.search(position, query).filter(|best| !excluded.contains(&best.point()))
    }

    fn search(&mut self, position: &Position, query: Query) -> Option<Variation> {
        if position.outcome().is_some() {
            return None;
        }
        let query = Query { lines: 1, analysis: true, shortest: true, ..query };
        Some(Variation::from(&(self.search)(position, &query)?.lines[0]))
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

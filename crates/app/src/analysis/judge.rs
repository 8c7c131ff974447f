//! One move of a game beside the best other move.

use pentad_core::{
    engine::{Control, Query},
    game::{Point, Position},
    score::WIN,
};

use super::{ReviewedMove, Variation, Verdict, confirm::is_confirmed};
use crate::session::Searcher;

/// The most better-looking moves that are tried before the last one's score is taken as it is.
const RIVALS: usize = 4;
/// A win is much faster if it saves this many plies, and a third of the other's.
const PLIES_SAVED: u32 = 4;

pub struct Judge<'a> {
    pub searcher: Searcher<'a>,
    /// The limits of each search.
    pub query: Query,
    pub control: &'a Control,
}

impl Judge<'_> {
    pub fn review(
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
            self.search(position, &[played.point()], &[])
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
    pub fn best(&mut self, position: &Position, excluded: &[Point]) -> Option<Variation> {
        self.search(position, &[], excluded).filter(|best| !excluded.contains(&best.point()))
    }

    fn search(
        &mut self,
        position: &Position,
        only: &[Point],
        excluded: &[Point],
    ) -> Option<Variation> {
        if position.outcome().is_some() || self.control.is_stopped() {
            return None;
        }
        let mut query = self.query.clone();
        (query.only, query.excluded) = (only.into(), excluded.into());
        (query.analysis, query.shortest) = (true, true);
        // Only a full board has no report, and that has an outcome.
        let report = self.searcher.search(position, &query, self.control, &mut |_| {}).ok()?;
        Some(Variation::from(&report.lines[0]))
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

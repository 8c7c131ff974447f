//! One move of a game beside the best other move.

use pentad_core::{
    engine::{Control, Query, Score},
    game::{Point, Position, Symmetry},
    score::{WIN, rounded},
};

use super::{
    Reason, ReasonKind, ReviewedMove, Standing, Variation, Verdict, confirm::is_confirmed, threats,
    verdict::HOPELESS,
};
use crate::session::Searcher;

/// The most better-looking moves that are tried before the last one's score is taken as it is.
const RIVALS: usize = 4;
/// A game ends much sooner only if this many plies are saved.
const PLIES_SAVED: u32 = 4;
/// The search that ranks a move gets the limits divided by this.
const RANKING_PART: u32 = 4;
/// Is added to both win chances in a move's accuracy, since tiny ones are known only roughly.
const CUSHION: f64 = 0.02;
/// An open three that is left alone wins within this many plies.
const PLAIN_THREAT: u32 = 4;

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
        let (colour, forced) = (position.to_move(), threats::is_only_block(position, point));
        let rival = match played.score.win_in() {
            _ if forced => None,
            Some(_) => self.fastest_win(position, &mut played),
            None => self.rival(position, &played),
        };
        let mut reviewed = ReviewedMove::unmarked(number, colour, played);
        if let Some(mut better) = rival.filter(|rival| rival.score > reviewed.played.score) {
            confirm(position, &mut better);
            reviewed.best = better;
        }
        mark(position, &mut reviewed);
        let ReviewedMove { played, best, verdict, slow_win, .. } = &reviewed;
        let (kept, chance) = (played.score.win_chance(), best.score.win_chance());
        let is_choice = !forced && chance >= HOPELESS && played.score.win_in() != Some(1);
        let is_bettered = best.point() != point;
        let shows_best = is_bettered && (verdict.is_some() || *slow_win);
        ReviewedMove {
            rank: if is_bettered { self.rank(position, &reviewed) } else { 1 },
            given_away: chance - kept,
            accuracy: is_choice.then(|| rounded((kept + CUSHION) / (chance + CUSHION))),
            forced,
            standing: Standing::of(best),
            better: if shows_best { best.moves.clone() } else { Vec::new() },
            ..reviewed
        }
    }

    /// The place of a move that is not the best, by one short search of many.
    fn rank(&mut self, position: &Position, reviewed: &ReviewedMove) -> usize {
        let mut query = self.query.clone();
        query.clock.turn = query.clock.turn.map(|time| time / RANKING_PART);
        query.nodes = query.nodes.map(|nodes| nodes.div_ceil(RANKING_PART.into()));
        query.depth = query.depth.map(|depth| depth.div_ceil(2));
        (query.lines, query.distinct) = (ReviewedMove::LAST_RANK - 1, true);
        let (lines, played) = (self.lines(position, query), &reviewed.played);
        let images = with_images(position, played.point());
        let Some(place) = lines.iter().position(|it| images.contains(&it.point())) else {
            return ReviewedMove::LAST_RANK;
        };
        // So short a search may not see what is wrong with a marked move.
        let is_better = |line: &&Variation| reviewed.verdict.is_some() && line.score > played.score;
        (1 + place + lines[place + 1..].iter().filter(is_better).count()).max(2)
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
        let images = with_images(position, played.point());
        Some(best).filter(|best| best.proved && !images.contains(&best.point()))
    }

    /// The best move but the one played. The played move's score has the rest of the game behind
    /// it, so a move that would shame it must first stand up to a search of the reply.
    fn rival(&mut self, position: &Position, played: &Variation) -> Option<Variation> {
        let mut tried = with_images(position, played.point());
        let mut best: Option<Variation> = None;
        for _ in 0..RIVALS {
            let Some(mut rival) = self.best(position, &tried) else { break };
            let shames = |rival: &Variation| {
                Verdict::of(played.score, rival.score, rival.proved).is_some()
                    || loses_much_faster(played.score, rival.score)
            };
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
        let mut query = self.query.clone();
        (query.only, query.excluded, query.shortest) = (only.into(), excluded.into(), true);
        self.lines(position, query).into_iter().next()
    }

    /// The best moves, unless the game is over or the review has been stopped.
    pub fn lines(&mut self, position: &Position, mut query: Query) -> Vec<Variation> {
        if position.outcome().is_some() || self.control.is_stopped() {
            return Vec::new();
        }
        query.analysis = true;
        // Only a full board has no report, and that has an outcome.
        let report = self.searcher.search(position, &query, self.control, &mut |_| {});
        report.iter().flat_map(|report| &report.lines).map(Variation::from).collect()
    }
}

/// Gives a move its verdict and the reason, once the best move is known.
fn mark(position: &Position, reviewed: &mut ReviewedMove) {
    let ReviewedMove { played, best, verdict, reason, .. } = reviewed;
    let point = played.point();
    if !position.is_legal(point) {
        (*verdict, *reason) = (Some(Verdict::Forbidden), Reason::foul(position, point));
        return;
    }
    *verdict = Verdict::of(played.score, best.score, best.proved);
    let is_bettered = best.score > played.score;
    let loses_at_once = is_bettered && played.score.loss_in().is_some_and(|it| it <= PLAIN_THREAT);
    let unblocked = loses_at_once.then(|| Reason::unblocked(position, point)).flatten();
    // With little to lose, a move in a corner costs little, and is a mistake all the same.
    let gives_up = is_bettered && played.score.loss_in().is_some();
    let far_away = Reason::far_away(position, point);
    let is_plainly_bad = unblocked.is_some() || gives_up && far_away.is_some();
    let is_faster = loses_much_faster(played.score, best.score);
    *verdict = verdict.or((is_plainly_bad || is_faster).then_some(Verdict::Mistake));
    reviewed.fast_loss = verdict.is_some() && best.score.loss_in().is_some();
    reviewed.slow_win = match (played.score.win_in(), best.score.win_in()) {
        (Some(slow), Some(fast)) => slow - fast >= PLIES_SAVED.max(slow.div_ceil(3)),
        (None, Some(_)) => best.proved && verdict.is_none(),
        _ => false,
    };
    if verdict.is_none() {
        return;
    }
    // Only a five is plainer to see than a four.
    let ignores_four = unblocked.as_ref().is_some_and(|it| it.kind == ReasonKind::UnblockedFour);
    if *verdict == Some(Verdict::MissedWin) && (!ignores_four || best.score.win_in() == Some(1)) {
        *reason = Reason::missed(position, point, best);
    }
    if reason.is_none() {
        *reason = unblocked.or_else(|| Reason::allowed(position, played, best)).or(far_away);
    }
}

/// Whether both moves lose, and the one played in half the time.
fn loses_much_faster(played: Score, best: Score) -> bool {
    let lengths = played.loss_in().zip(best.loss_in());
    lengths.is_some_and(|(fast, slow)| slow >= fast + PLIES_SAVED.max(fast))
}

/// A move and its mirror images, which are just as good.
fn with_images(position: &Position, point: Point) -> Vec<Point> {
    [vec![point], Symmetry::mirror_images(position, point)].concat()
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

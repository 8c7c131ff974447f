//! The first five moves under an opening rule, where the strongest move is seldom the best.
//!
//! A record does not say who swapped or how many fifth moves were offered. So a move is judged
//! under each reading that the rule allows, and the kindest one counts.

use std::iter;

use pentad_core::{
    game::{Point, Position, Symmetry},
    opening::{Opening, OpeningRule},
};

use super::{Phase, Reason, ReasonKind, ReviewedMove, Variation, Verdict, judge::Judge};

/// The moves that an opening rule governs.
pub const MOVES: usize = 5;

/// What a move gave away under one reading, and any move that would not have.
struct Lapse {
    given_away: f64,
    better: Option<Variation>,
    kind: Option<ReasonKind>,
}

impl Judge<'_> {
    /// Judges a move anew, which has been reviewed as if there were no opening rule.
    pub fn under_rule(
        &mut self,
        rule: OpeningRule,
        position: &Position,
        plain: &ReviewedMove,
    ) -> ReviewedMove {
        let mut reviewed = plain.excused(Phase::Opening);
        let lapses = self.lapses(rule, position, plain).into_iter();
        let kindest = lapses.min_by(|one, other| one.given_away.total_cmp(&other.given_away));
        let Some(Lapse { given_away, better, kind }) = kindest else { return reviewed };
        if better.as_ref().is_none_or(|better| better.point() != plain.played.point()) {
            reviewed.given_away = given_away.max(0.0);
            reviewed.verdict = Verdict::by_chance(given_away);
        }
        if reviewed.verdict.is_some() {
            reviewed.reason = kind.map(|kind| Reason::new(kind, vec![plain.played.point()]));
            if let Some(better) = better {
                (reviewed.better, reviewed.best) = (better.moves.clone(), better);
            }
        }
        reviewed
    }

    /// A lapse for each reading, or none where the next stones can still level the game.
    fn lapses(
        &mut self,
        rule: OpeningRule,
        position: &Position,
        plain: &ReviewedMove,
    ) -> Vec<Lapse> {
        use OpeningRule::{Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};

        let (played, best) = (&plain.played, &plain.best);
        // The fewest and the most fifth moves that Black may have to offer.
        let (least, most) = match rule {
            Rif => (2, 2),
            Soosorv8 => (1, 8),
            Yamaguchi => (1, 12),
            _ => (10, 10),
        };
        match (rule, plain.number) {
            (Swap2, 3) => {
                // One player has placed all three, so it is no excuse that no third stone levels the game.
                let Lapse { better, kind, .. } = self.before_swap(rule, position, played);
                let better = better.filter(|better| 2.0 * tilt(better) < tilt(played));
                vec![Lapse { given_away: tilt(played), better, kind }]
            }
            (Swap2, 5) => {
                let as_play =
                    Lapse { given_away: plain.given_away, better: Some(best.clone()), kind: None };
                vec![self.before_swap(rule, position, played), as_play]
            }
            (Soosorv8 | Taraguchi10, 4) => {
                vec![self.fourth_before_swap(rule, position, plain, most)]
            }
            (Rif | Yamaguchi, 4) => {
                let [own, other] = [played, best].map(|it| self.fifths_after(position, it, most));
                let lapse = |(own, other): (&f64, f64)| Lapse {
                    given_away: own - other,
                    better: Some(best.clone()),
                    kind: None,
                };
                own.iter().zip(other).skip(least - 1).map(lapse).collect()
            }
            (Rif | Soosorv8 | Yamaguchi, 5) => self.as_offer(position, played, least, most),
            (Taraguchi10, 5) => {
                let placed = self.before_swap(rule, position, played);
                iter::once(placed).chain(self.as_offer(position, played, least, most)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The opponent will take the better colour, so the best move leaves the game level.
    fn before_swap(&mut self, rule: OpeningRule, position: &Position, played: &Variation) -> Lapse {
        let better = self.level_move(rule, position);
        let given_away = tilt(played) - tilt(better.as_ref().unwrap_or(played));
        Lapse { given_away, better, kind: Some(ReasonKind::Unbalanced) }
    }

    /// The game can still be levelled if Black's best fifth move is good, and the last offer bad.
    fn fourth_before_swap(
        &mut self,
        rule: OpeningRule,
        position: &Position,
        plain: &ReviewedMove,
        offers: usize,
    ) -> Lapse {
        let tilt_left = |judge: &mut Self, fourth: &Variation| match judge
            .fifths_after(position, fourth, offers)[..]
        {
            [first, .., last] => (0.5 - first).max(last - 0.5).max(0.0),
            _ => 0.0,
        };
        let own = tilt_left(self, &plain.played);
        let kind = Some(ReasonKind::Unbalanced);
        let mut lapse = Lapse { given_away: 0.0, better: None, kind };
        if own > 0.0 {
            let strongest = self.in_square(rule, position, None);
            for better in strongest.into_iter().chain(self.level_move(rule, position)) {
                let given_away = own - tilt_left(self, &better);
                if given_away > lapse.given_away {
                    lapse = Lapse { given_away, better: Some(better), kind };
                }
            }
        }
        lapse
    }

    /// Of `n` offers, White chooses the worst, so the fifth move should be Black's `n`th best.
    fn as_offer(
        &mut self,
        position: &Position,
        played: &Variation,
        least: usize,
        most: usize,
    ) -> Vec<Lapse> {
        let fifths = self.fifths(position, most);
        let is_own =
            |it: &&Variation| Symmetry::are_symmetric(position, it.point(), played.point());
        let chance = fifths.iter().find(is_own).unwrap_or(played).score.win_chance();
        let lapse = |better: Variation| Lapse {
            given_away: (chance - better.score.win_chance()).abs(),
            better: Some(better),
            kind: Some(ReasonKind::WrongFifth),
        };
        fifths.into_iter().skip(least - 1).map(lapse).collect()
    }

    /// Black's win chance with each of the best fifth moves after a fourth.
    fn fifths_after(&mut self, position: &Position, fourth: &Variation, count: usize) -> Vec<f64> {
        let mut after = position.clone();
        let fifths = after.play(fourth.point()).map(|()| self.fifths(&after, count));
        fifths.iter().flatten().map(|fifth| fifth.score.win_chance()).collect()
    }

    /// Black's best moves, no two of them symmetric.
    fn fifths(&mut self, position: &Position, count: usize) -> Vec<Variation> {
        let mut query = self.query.clone();
        let mut points: Vec<Point> = position.free_points().collect();
        // Twins are equally far from the stones.
        let distance = |point: &Point| -> u32 {
            position.moves().iter().map(|stone| u32::from(stone.steps_to(*point))).sum()
        };
        points.sort_by_cached_key(distance);
        for ring in points.chunk_by(|one, other| distance(one) == distance(other)) {
            for (index, &point) in ring.iter().enumerate() {
                if ring[..index].iter().any(|&twin| Symmetry::are_symmetric(position, twin, point))
                {
                    query.excluded.push(point);
                }
            }
        }
        query.lines = count;
        self.lines(position, query)
    }

    fn level_move(&mut self, rule: OpeningRule, position: &Position) -> Option<Variation> {
        self.in_square(rule, position, Some(0))
    }

    /// The best move where the rule lets the next stone go, or the one nearest to an `aim`.
    fn in_square(
        &mut self,
        rule: OpeningRule,
        position: &Position,
        aim: Option<i32>,
    ) -> Option<Variation> {
        let opening = Opening::new(rule, position.rule(), position.size()).ok()?;
        let mut query = self.query.clone();
        query.aim = aim;
        if let Some([corner, _]) = opening.central_square(position.moves().len() + 1) {
            let centre = position.size().centre();
            let is_outside = |point: &Point| point.steps_to(centre) > corner.steps_to(centre);
            query.excluded = position.free_points().filter(is_outside).collect();
        }
        self.lines(position, query).into_iter().next()
    }
}

/// How far a move leaves the game from level.
fn tilt(line: &Variation) -> f64 {
    (line.score.win_chance() - 0.5).abs()
}

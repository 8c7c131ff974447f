//! Random starts for training games.

use std::ops::RangeInclusive;

use pentad_core::{
    engine::{Engine, Query},
    game::{Point, Position, Rule, Size},
    search::Tunables,
};
use rand::{Rng, RngExt, seq::IndexedRandom};

/// The rule and board to play on. What is left open varies from game to game.
#[derive(Clone, Copy, Debug, Default)]
pub struct League {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

impl League {
    /// The search's defaults, with the offsets of the rule if there is only one.
    pub fn tunables(self) -> Tunables {
        self.rule.map_or_else(Tunables::default, |rule| Tunables::default().under(rule))
    }

    /// Rules and boards come about as often as tournaments play them, counted in positions.
    fn empty_board(self, rng: &mut impl Rng) -> Position {
        use Rule::*;
        const RULES: [(Rule, u32); 5] =
            [(Freestyle, 15), (Standard, 4), (Renju, 4), (Caro, 3), (CaroExact, 2)];
        let usual_rule =
            RULES.choose_weighted(rng, |&(_, weight)| weight).map_or(Freestyle, |pick| pick.0);
        let rule = self.rule.unwrap_or(usual_rule);
        let (width, height) = match (rule, rng.random_range(0..20)) {
            (_, 0) => (rng.random_range(8..=26), rng.random_range(8..=26)),
            (Freestyle, ..=11) => (20, 20),
            (Caro, ..=13) => (19, 15),
            _ => (15, 15),
        };
        Position::new(rule, self.size.or(Size::new(width, height).ok()).unwrap_or_default())
    }

    /// Random stones that `engine` scores within `balance` of level.
    pub fn opening(
        self,
        engine: &mut Engine,
        balance: i32,
        nodes: u64,
        rng: &mut impl Rng,
    ) -> Position {
        let empty = self.empty_board(rng);
        // A looser bound each time ends the hunt even where no start is level.
        for bound in balance.. {
            let position = start(empty.clone(), rng);
            // Glances turn most starts down for a fraction of the cost.
            let looks = [(nodes / 128, 3 * bound), (nodes / 16, 2 * bound), (nodes, bound)];
            let is_level =
                looks.into_iter().skip(usize::from(nodes < 10_000)).all(|(nodes, bound)| {
                    let mut query = Query::nodes(nodes);
                    query.analysis = true;
                    engine
                        .search(&position, &query)
                        .is_ok_and(|report| report.score().value().abs() <= bound)
                });
            if is_level {
                return position;
            }
        }
        empty
    }
}

/// Mostly one cluster of stones. Tournaments also start from a few that lie far apart.
fn start(empty: Position, rng: &mut impl Rng) -> Position {
    if rng.random_ratio(4, 5) {
        return cluster(empty, 2..=9, rng);
    }
    (0..rng.random_range(2..=4)).fold(empty, |position, _| cluster(position, 1..=3, rng))
}

/// Adds stones around a point. Like tournaments, it favours the edges and corners.
fn cluster(mut position: Position, stones: RangeInclusive<usize>, rng: &mut impl Rng) -> Position {
    let size = position.size();
    let [x, y] = [size.width(), size.height()].map(|side| match rng.random_range(0..8) {
        0 => rng.random_range(0..4),
        1 => rng.random_range(side - 4..side),
        _ => rng.random_range(0..side),
    });
    let radius = rng.random_range(2..=4);
    let is_near = |point: &Point| point.x().abs_diff(x).max(point.y().abs_diff(y)) <= radius;
    let near: Vec<_> = size.points().filter(is_near).collect();
    let count = rng.random_range(stones);
    for &point in near.sample(rng, count) {
        if position.is_legal(point) && !position.wins(point, position.to_move()) {
            position.play(point).expect("a legal point is free");
        }
    }
    position
}

//! Game pairs between two settings of this engine, in one process.

use std::time::{Duration, Instant};

use anyhow::Result;
use pentad_core::{
    board::scramble,
    engine::{Engine, Network, Query},
    game::{Outcome, Position},
    parallel,
    search::Tunables,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{League, selfplay::settings_for};
use crate::arena::stats::{Pairs, Points, Sprt};

const BALANCE: i32 = 120;
const OPENING_NODES: u64 = 2000;
/// Games this long are nearly always drawn, and are counted so.
const MAX_STONES: usize = 130;

/// A game is won once both players give one side this score, a chance of 99%.
const DECIDED: i32 = 900;

/// A sequential test, with how often it may pass a change that is no better than its first bound,
/// and fail one that is as good as its second.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub sprt: Sprt,
    pub false_pass: f64,
    pub false_fail: f64,
}

impl Trial {
    /// `None` while the test needs more games.
    pub fn passes(&self, pairs: &Pairs) -> Option<bool> {
        let (llr, Self { false_pass, false_fail, .. }) = (self.sprt.llr(pairs), *self);
        let passes = llr >= ((1.0 - false_fail) / false_pass).ln();
        (passes || llr <= (false_fail / (1.0 - false_pass)).ln()).then_some(passes)
    }
}

/// How much the players may think.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    NodesAMove(u64),
    TimeAGame(Duration),
}

#[derive(Clone, Debug)]
pub struct Player {
    pub network: Network,
    pub tunables: Tunables,
}

#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub league: League,
    pub effort: Effort,
    pub seed: u64,
}

impl Duel {
    /// Plays up to `count` pairs, while `goes_on` says so, and returns the first player's results.
    pub fn run(
        &self,
        players: &[Player; 2],
        count: u64,
        jobs: usize,
        mut goes_on: impl FnMut(&Pairs) -> bool,
    ) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        parallel::in_order(
            0..count,
            jobs,
            || (),
            |(), number| self.pair(players, number),
            |[first, second]| {
                pairs.add(first, second);
                Ok(goes_on(&pairs))
            },
        )?;
        Ok(pairs)
    }

    /// The first player's points from each side of one opening.
    pub fn pair(&self, players: &[Player; 2], number: u64) -> [Points; 2] {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(!self.seed) ^ number);
        let mut judge = Engine::new(settings_for(&players[1].network));
        let opening = self.league.opening(&mut judge, BALANCE, OPENING_NODES, &mut rng);
        let (mover, [first, second]) = (opening.to_move(), players);
        [
            Points::of(self.game(opening.clone(), [first, second]), mover),
            Points::of(self.game(opening, [second, first]), !mover),
        ]
    }

    fn game(&self, mut position: Position, in_turn: [&Player; 2]) -> Outcome {
        let query = match self.effort {
            Effort::NodesAMove(nodes) => Query::nodes(nodes),
            Effort::TimeAGame(time) => {
                let mut query = Query::default();
                query.clock.left = Some(time);
                query
            }
        };
        let mut sides = in_turn
            .map(|player| (player.tunables.engine(settings_for(&player.network)), query.clone()));
        let mut last_score = 0;
        while position.moves().len() < MAX_STONES {
            let ((engine, query), began) = (&mut sides[0], Instant::now());
            let Ok(report) = engine.search(&position, query) else { break };
            query.clock.left = query.clock.left.map(|left| left.saturating_sub(began.elapsed()));
            // Playing on would only cost time: a found win is converted.
            if report.score().win_in().is_some() {
                return Outcome::Win(position.to_move());
            }
            let score = report.score().value();
            if score >= DECIDED && last_score <= -DECIDED {
                return Outcome::Win(position.to_move());
            }
            last_score = score;
            position.play(report.best_move()).expect("the engine picks a free point");
            sides.swap(0, 1);
        }
        Outcome::Draw
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trial_that_may_err_more_on_one_side_decides_sooner_on_that_side() {
        let pairs_until = |verdict, false_pass, false_fail| {
            let trial = Trial { sprt: Sprt::new(0.0, 15.0).unwrap(), false_pass, false_fail };
            let mut pairs = Pairs::default();
            while trial.passes(&pairs).is_none() {
                pairs.add(Points::Draw, if verdict { Points::Win } else { Points::Loss });
                pairs.add(Points::Win, Points::Loss);
            }
            assert_eq!(trial.passes(&pairs), Some(verdict));
            pairs.count()
        };
        assert!(pairs_until(true, 0.2, 0.01) < pairs_until(true, 0.01, 0.2));
        assert!(pairs_until(false, 0.2, 0.01) > pairs_until(false, 0.01, 0.2));
    }
}

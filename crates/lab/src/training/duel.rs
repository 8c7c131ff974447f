//! Game pairs between two settings of this engine, in one process.

use std::time::{Duration, Instant};

use anyhow::Result;
use pentad_core::{
    board::scramble,
    engine::{Engine, Network, Query},
    game::{Outcome, Position},
    search::Tunables,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{League, parallel, selfplay::settings_for};
use crate::arena::stats::{Pairs, Points};

const BALANCE: i32 = 120;
const OPENING_NODES: u64 = 2000;
/// Games this long are nearly always drawn, and are counted so.
const MAX_STONES: usize = 130;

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
        mut goes_on: impl FnMut(&Pairs) -> bool + Send,
    ) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        parallel::for_each(
            0..count,
            jobs,
            |number| self.pair(players, number),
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
        while position.moves().len() < MAX_STONES {
            let ((engine, query), began) = (&mut sides[0], Instant::now());
            let Ok(report) = engine.search(&position, query) else { break };
            query.clock.left = query.clock.left.map(|left| left.saturating_sub(began.elapsed()));
            // Playing on would only cost time: a found win is converted.
            if report.score().win_in().is_some() {
                return Outcome::Win(position.to_move());
            }
            position.play(report.best_move()).expect("the engine picks a free point");
            sides.swap(0, 1);
        }
        Outcome::Draw
    }
}

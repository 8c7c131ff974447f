//! Game pairs between two settings of this engine, in one process.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use pentad_core::{
    board::scramble,
    engine::{Control, Engine, Network, Query, Report},
    game::{Outcome, Position, Rule},
    limits::paced_control,
    parallel,
    search::Tunables,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{League, selfplay::settings_for};
use pentad_results::stats::{Pairs, Points, Sprt};

/// An opening is level if a search as deep as the players' scores it within this.
const BALANCE: i32 = 100;
const OPENING_NODES: [u64; 2] = [2000, 100_000];
/// Games this long are nearly always drawn, and are counted so.
const MAX_STONES: usize = 130;

/// A game is won once both players give one side this score, a chance of 97%.
const DECIDED: i32 = 700;
/// A game is drawn once both players have expected that for so many plies.
const DEAD_PLIES: usize = 8;
/// What the engine takes a clock of nodes for. Its margins for a manager's delays are small in this.
const NODE_CLOCK: Duration = Duration::from_secs(4);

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
    /// A clock that counts nodes.
    NodesAGame(u32),
}

#[derive(Clone, Debug)]
pub struct Player {
    pub network: Network,
    pub tunables: Tunables,
}

/// The nodes that a player has searched, and the processor time that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub nodes: u64,
    time: Duration,
}

impl Work {
    /// Above zero, even for no work.
    pub fn seconds_a_node(self) -> f64 {
        self.time.as_secs_f64().max(1e-9) / self.nodes.max(1) as f64
    }
}

/// The two games of one opening.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub rule: Rule,
    /// The first player's, from each side.
    pub points: [Points; 2],
    /// Each player's, in both games.
    pub work: [Work; 2],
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
            |(), number| self.pair(players, number).points,
            |[first, second]| {
                pairs.add(first, second);
                Ok(goes_on(&pairs))
            },
        )?;
        Ok(pairs)
    }

    /// Plays one opening from each side.
    pub fn pair(&self, players: &[Player; 2], number: u64) -> Pair {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(!self.seed) ^ number);
        let mut judge = Engine::new(settings_for(&players[1].network));
        let nodes = match self.effort {
            Effort::NodesAMove(nodes) => nodes,
            // A move gets about a twentieth of a clock, and a node takes a microsecond.
            Effort::NodesAGame(nodes) => u64::from(nodes) / 20,
            Effort::TimeAGame(time) => (time.as_micros() / 20).try_into().unwrap_or(u64::MAX),
        };
        let nodes = nodes.clamp(OPENING_NODES[0], OPENING_NODES[1]);
        let opening = self.league.opening(&mut judge, BALANCE, nodes, &mut rng);
        let (mover, mut work) = (opening.to_move(), [Work::default(); 2]);
        let points = [
            Points::of(self.game(opening.clone(), players, 0, &mut work), mover),
            Points::of(self.game(opening.clone(), players, 1, &mut work), !mover),
        ];
        Pair { rule: opening.rule(), points, work }
    }

    fn game(
        &self,
        mut position: Position,
        players: &[Player; 2],
        first: usize,
        work: &mut [Work; 2],
    ) -> Outcome {
        let (mut query, mut control) = (Query::default(), Control::new());
        match self.effort {
            Effort::NodesAMove(nodes) => query.nodes = Some(nodes),
            Effort::TimeAGame(time) => query.clock.left = Some(time),
            Effort::NodesAGame(nodes) => {
                let time_a_node = (NODE_CLOCK / nodes.max(1)).max(Duration::from_nanos(1));
                (query.clock.left, control) =
                    (Some(time_a_node * nodes), paced_control(time_a_node));
                query.nodes = Some(u64::from(nodes / 4).max(1)); // This sizes the table.
            }
        }
        let mut sides = (players.each_ref())
            .map(|player| (player.tunables.engine(settings_for(&player.network)), query.clone()));
        let (mut last_score, mut dead_plies) = (0, 0);
        for side in [first, 1 - first].into_iter().cycle() {
            if position.moves().len() >= MAX_STONES || dead_plies >= DEAD_PLIES {
                break;
            }
            let ((engine, query), began) = (&mut sides[side], ThreadTime::now());
            let Ok(report) = engine.search_with(&position, query, &control, |_| {}) else { break };
            work[side].time += began.elapsed();
            work[side].nodes += report.nodes;
            query.clock.left = query.clock.left.map(|left| left.saturating_sub(report.elapsed));
            // Playing on would only cost time: a found win is converted.
            let score = report.score().value();
            if report.score().win_in().is_some() || (score >= DECIDED && last_score <= -DECIDED) {
                return Outcome::Win(position.to_move());
            }
            last_score = score;
            dead_plies = if expects_a_draw(&report) { dead_plies + 1 } else { 0 };
            position.play(report.best_move()).expect("the engine picks a free point");
        }
        Outcome::Draw
    }
}

fn expects_a_draw(report: &Report) -> bool {
    report.draw_chance().is_some_and(|chance| chance >= 0.9)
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

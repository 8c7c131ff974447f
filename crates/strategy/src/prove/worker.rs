//! One thread of a proof. Its methods are spread over the files of this folder, by job.

use std::time::Duration;

use pentad_core::{
    engine::{Engine, Settings},
    finder::WinFinder,
    game::Move,
};

use super::{Proving, choose::Demand, efforts::FOURS, team::Team};
use crate::{
    Strategy,
    check::{Checker, Lemma},
    leaves::Leaves,
    plan::Plan,
};

/// A plan that the checker has accepted.
#[derive(Clone)]
pub struct Won {
    pub plan: Plan,
    pub lemma: Lemma,
}

pub enum Failure {
    /// No win was found at the end of this line.
    Unbeaten(Vec<Move>),
    /// All that is missing belongs to other shards.
    Elsewhere,
    Stopped,
    Archive(anyhow::Error),
}

pub struct Worker<'a> {
    pub team: &'a Team<'a>,
    pub checker: Checker<Leaves>,
    pub engine: Engine,
    pub round: u8,
    /// For each position under way that took a search: the length of its line, and when it began.
    pub searches: Vec<(usize, Duration)>,
}

impl<'a> Worker<'a> {
    pub fn new(team: &'a Team) -> Self {
        // Larger tables lose more to cache misses than they gain.
        let bytes = (team.proving.memory / 4 / team.proving.threads.max(1)).min(64 << 20);
        let mut leaves = Leaves::new(team.root, Some(&team.proving.network), bytes);
        leaves.solver.limit(team.time_left(), &team.halt);
        leaves.nodes = FOURS[0];
        let mut settings = Settings::default();
        (settings.network, settings.table_bytes) = (team.proving.network.clone(), bytes);
        Self {
            team,
            checker: Checker::new(team.root, leaves, team.memo.clone()),
            engine: Engine::new(settings),
            round: 0,
            searches: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Strategy, Failure> {
        loop {
            match self.win(&[], &[], Demand::at_the_root(self.round)) {
                Ok(won) => return Ok(self.strategy_of(&won)),
                Err(Failure::Unbeaten(_))
                    if self.round + 1 < self.team.proving.rounds.min(Proving::MAX_ROUNDS) =>
                {
                    self.round += 1;
                }
                Err(failure) => return Err(failure),
            }
        }
    }

    pub fn strategy_of(&self, Won { plan, lemma }: &Won) -> Strategy {
        Strategy { root: self.checker.position().clone(), plan: plan.clone(), plies: lemma.plies }
    }

    pub fn after<T>(&mut self, turn: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        self.checker.make(turn);
        let result = work(self);
        self.checker.take_back();
        result
    }

    pub fn solver(&mut self) -> &mut WinFinder {
        let (leaves, line) = self.checker.finder_and_line();
        leaves.solver_at(line)
    }

    pub fn forget(&mut self) {
        self.engine.clear();
        self.checker.finder.forget();
    }

    pub fn check(&mut self, plan: &Plan) -> Option<Won> {
        Some(Won { lemma: self.checker.attack(plan).ok()?, plan: plan.clone() })
    }

    /// Lets the checker look long for wins by fours, in a plan that is expected to hold.
    pub fn in_earnest<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.checker.finder.nodes, FOURS[1]);
        let result = work(self);
        self.checker.finder.nodes = usual;
        result
    }

    /// The failure of this line. A search that was stopped does not count against the position.
    pub fn unbeaten(&self) -> Failure {
        match self.team.must_stop() {
            true => Failure::Stopped,
            false => Failure::Unbeaten(self.checker.line().to_vec()),
        }
    }

    /// The longest start of the line that has taken a twentieth of the time.
    pub fn hardest_line(&self) -> Vec<Move> {
        let latest = self.team.elapsed() * 19 / 20;
        let hard = self.searches.iter().rfind(|&&(_, began)| began <= latest);
        self.checker.line()[..hard.map_or(0, |&(length, _)| length)].to_vec()
    }
}

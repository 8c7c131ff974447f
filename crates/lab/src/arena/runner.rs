//! Plays a list of games on several threads.

use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Result};
use pentad_core::{engine::Control, game::Position};
use pentad_results::{Fixture, MatchConditions, PlayedGame};
use rayon::{ThreadPoolBuilder, prelude::*};

use super::{Openings, brain::ChildBrain, referee::Referee};

/// The brains that a thread keeps running between games. More would only hold memory.
const IDLE_BRAINS: usize = 4;

/// News from a running tournament.
#[derive(Debug)]
pub enum RunnerEvent {
    /// A game ended.
    Finished(PlayedGame),
    /// The brain with this number answered an option with this error.
    Complaint(usize, String),
}

/// How to play a tournament's games.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    /// Who plays what.
    pub conditions: &'a MatchConditions,
    /// Where each round starts.
    pub openings: &'a Openings,
    /// The games to play at a time.
    pub jobs: usize,
    /// Whether each game gets new processes, and so cannot depend on the games before it.
    pub fresh: bool,
    /// Ends the run. Games in progress are dropped.
    pub stop: &'a Control,
}

impl Runner<'_> {
    /// Plays the fixtures until all are done, the run is stopped or an error occurs.
    pub fn play(
        self,
        fixtures: &[Fixture],
        mut report: impl FnMut(RunnerEvent) -> Result<()>,
    ) -> Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(self.jobs.min(fixtures.len())).build();
        let (sender, events) = mpsc::channel();
        pool.context("cannot start that many jobs")?.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let table = || Table { runner: self, events: sender.clone(), idle: Vec::new() };
                // The bridge hands games out in order, so that pairs end together.
                let fixtures = fixtures.iter().take_while(|_| !self.stop.is_stopped()).par_bridge();
                let played = fixtures.try_for_each_init(table, |table, &fixture| {
                    table.play(fixture).inspect_err(|_| self.stop.stop())
                });
                if let Err(error) = played {
                    let _ = sender.send(Err(error)); // An earlier one may have ended the run.
                }
            });
            events
                .into_iter()
                .try_for_each(|event| report(event?))
                .inspect_err(|_| self.stop.stop())
        })
    }
}

/// One thread's place to play.
struct Table<'a> {
    runner: Runner<'a>,
    events: Sender<Result<RunnerEvent>>,
    /// Running brains by their number, the longest idle first.
    idle: Vec<(usize, ChildBrain)>,
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, brain)| brain.dismiss());
    }
}

impl Table<'_> {
    fn play(&mut self, fixture: Fixture) -> Result<()> {
        let Runner { conditions, openings, fresh, .. } = self.runner;
        let position = Position::from_moves(
            conditions.rule,
            conditions.size,
            &openings.of_round(fixture.round)?,
        )?;
        let mut brains = [self.fetch(fixture.seats[0])?, self.fetch(fixture.seats[1])?];
        let referee = Referee::new(conditions, fixture, brains.each_mut(), position);
        let Some(game) = referee.play() else { return Ok(()) };
        let culprit = game.culprit();
        self.tell(RunnerEvent::Finished(game));
        for (entrant, mut brain) in fixture.seats.into_iter().zip(brains) {
            brain
                .complaints
                .drain(..)
                .for_each(|text| self.tell(RunnerEvent::Complaint(entrant, text)));
            if culprit != Some(entrant) {
                self.idle.push((entrant, brain));
            }
        }
        let surplus = self.idle.len().saturating_sub(if fresh { 0 } else { IDLE_BRAINS });
        self.idle.drain(..surplus).for_each(|(_, brain)| brain.dismiss());
        Ok(())
    }

    /// A brain that cannot start another game is replaced, and not blamed.
    fn fetch(&mut self, entrant: usize) -> Result<ChildBrain> {
        let Runner { conditions, stop, .. } = self.runner;
        if let Some(index) = self.idle.iter().position(|(idle, _)| *idle == entrant) {
            let (_, mut brain) = self.idle.remove(index);
            if brain.new_game(conditions).is_ok() {
                return Ok(brain);
            }
        }
        ChildBrain::launch(conditions, entrant, stop)
    }

    fn tell(&self, event: RunnerEvent) {
        let _ = self.events.send(Ok(event)); // An error may have ended the run.
    }
}

//! A deep search of one position on several cores: the solver on one, and the prover on the rest.
//!
//! The solver misses no win and finds the short ones, but searches each reply to a quiet move on its
//! own. The prover has zones and threads, but tries only the engine's moves.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use pentad_core::{
    engine::{Control, Network, Settings},
    game::Position,
    solver::{Kind, Limit, Solution, SolveError, Solver, Task},
};
use pentad_strategy::{Checking, Proving, ProvingOutcome};

use super::Inquiry;

/// The solver works alone for this long, so that an easy position always gets the same answer.
const HEAD_START: Duration = Duration::from_millis(500);
/// How often the caller's control is looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

impl Inquiry<'_> {
    /// Looks for a [deep](Kind::Deep) win on at least two threads. The first to finish stops the other.
    pub fn race(
        &mut self,
        position: &Position,
        threads: usize,
        memory: usize,
        network: Network,
    ) -> Result<Solution, SolveError> {
        let (time, callers, race) = (self.time_left(), self.control, &Control::new());
        let proving = Proving {
            network: network.clone(),
            threads: (threads - 1).min(Settings::MAX_THREADS),
            memory: memory / 4,
            time: time.map(|time| time.saturating_sub(HEAD_START)),
            rounds: Proving::MAX_ROUNDS,
            ..Proving::default()
        };
        let mut solver = Solver::new(memory / 4 * 3).network(network.clone());
        let (solution, strategy) = thread::scope(|scope| {
            let ((solving, solved), (_racing, raced)) =
                (mpsc::channel::<()>(), mpsc::channel::<()>());
            scope.spawn(move || {
                while raced.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if callers.is_stopped() {
                        race.stop();
                    }
                }
            });
            let prover = scope.spawn(move || {
                _ = solved.recv_timeout(HEAD_START);
                let outcome = (!race.is_stopped()).then(|| proving.run(position, race, |_| {}))?;
                let (ProvingOutcome::Proved(strategy), _) = outcome.ok()? else { return None };
                race.stop();
                Some(strategy)
            });
            let solution = solver.solve(position, &Task::new(Kind::Deep).time(time).control(race));
            if solver.limit() != Some(Limit::Memory) || solution != Ok(Solution::Unknown) {
                race.stop();
            }
            drop(solving);
            (solution, prover.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        (self.nodes, self.limit) = (solver.nodes(), solver.limit());
        drop(solver);
        let Some(strategy) = strategy.filter(|_| solution == Ok(Solution::Unknown)) else {
            return solution;
        };
        let (time, control) = (self.time_left(), callers.clone());
        let win = strategy.to_win(&Checking { memory, time, control, ..Checking::default() });
        Ok(win.map_err(|limit| self.limit = limit).map_or(Solution::Unknown, Solution::Win))
    }
}

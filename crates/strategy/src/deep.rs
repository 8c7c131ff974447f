//! A deep search of one position on several cores: the solver on one, and the prover on the rest.
//!
//! The solver misses no win and finds the short ones, but searches each reply to a quiet move on its
//! own. The prover has zones and threads, but tries only the engine's moves.

use std::{sync::mpsc, thread, time::Duration};

use anyhow::Result;
use pentad_core::{
    engine::Control,
    game::Position,
    puzzle::{Answer, Batch, Finding, Goal, Question},
    solver::{Kind, Limit, Solution, Solver},
    time::Instant,
};

use crate::{Checking, Proving, ProvingOutcome};

/// The solver works alone for this long, so that an easy position always gets the same answer.
const HEAD_START: Duration = Duration::from_millis(500);

/// Looks for a [deep](Kind::Deep) win with at least two of the batch's jobs.
pub fn solve_deep(position: &Position, time: Option<Duration>, batch: &Batch) -> Result<Answer> {
    let (began, control) = (Instant::now(), &Control::new());
    let time_left = || time.map(|time| time.saturating_sub(began.elapsed()));
    let prove = || {
        let proving = Proving {
            network: batch.network.cloned().unwrap_or_default(),
            threads: batch.jobs.saturating_sub(1).clamp(1, Batch::MAX_JOBS),
            memory: batch.memory / 4,
            time: time_left(),
            rounds: Proving::MAX_ROUNDS,
            ..Proving::default()
        };
        let (ProvingOutcome::Proved(strategy), _) = proving.run(position, control, |_| {}).ok()?
        else {
            return None;
        };
        control.stop();
        Some(strategy)
    };
    let (answer, strategy) = thread::scope(|scope| {
        let (solving, solved) = mpsc::channel::<()>();
        let prover = scope.spawn(move || {
            _ = solved.recv_timeout(HEAD_START);
            (!control.is_stopped()).then(prove).flatten()
        });
        let question = Question { goal: Goal::Win, kind: Kind::Deep, time, nodes: None };
        let solver = &mut Solver::new(batch.memory / 4 * 3).network(batch.network.cloned());
        let answer = question.answer(solver, position.clone(), control);
        if !matches!(answer, Ok(Answer { limit: Some(Limit::Memory), .. })) {
            control.stop();
        }
        drop(solving);
        (answer, prover.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let mut answer = answer?;
    if let Some(strategy) = strategy.filter(|_| answer.limit.is_some()) {
        let limits = Checking { memory: batch.memory, time: time_left(), ..Checking::default() };
        match strategy.to_win(&limits) {
            Ok(win) => (answer.finding, answer.limit) = (Finding::Attack(Solution::Win(win)), None),
            Err(limit) => answer.limit = limit,
        }
    }
    Ok(Answer { elapsed: began.elapsed(), ..answer })
}

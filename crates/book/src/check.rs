//! Trying to prove the results that a book only believes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pentad_core::{
    engine::Control,
    game::Position,
    solver::{Defence, Kind, Solution, Solver, Task},
};

use crate::{
    Book, Claim, Evaluation, Standing, evaluation::DISTANT_WIN, key::Key, node::Facts,
    proofs::CheckedWin,
};

/// What became of a believed result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is now proved.
    Proved,
    /// Another result is proved.
    Refuted,
    /// The solver found no proof either way.
    Open,
}

/// A believed result that has been looked into.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The position, by the moves that entered it if they are known.
    pub position: Position,
    /// What was believed for the side to move.
    pub believed: Evaluation,
    /// What the book says now.
    pub verdict: Evaluation,
}

impl Checked {
    /// How the two compare.
    pub fn ruling(&self) -> Ruling {
        match self.verdict.standing {
            Standing::Proved if self.verdict.value.signum() == self.believed.value.signum() => {
                Ruling::Proved
            }
            Standing::Proved => Ruling::Refuted,
            _ => Ruling::Open,
        }
    }
}

impl Book {
    /// Fails if SQLite finds the file damaged.
    pub fn check_file(&self) -> Result<()> {
        let sql = "PRAGMA quick_check(1)";
        let finding: String =
            self.read(|| Ok(self.connection.query_one(sql, [], |row| row.get(0))?))?;
        ensure!(finding == "ok", "the book {} is damaged: {finding}", self.name);
        Ok(())
    }

    /// Gives the solver and the checker `time` for each believed result, the latest positions first,
    /// and stores what they prove. `report` hears of each, and of how many there are. Returns how
    /// many were left unchecked when `control` was stopped.
    pub fn check(
        &self,
        kind: Kind,
        time: Duration,
        control: &Control,
        mut report: impl FnMut(&Checked, usize) -> Result<()>,
    ) -> Result<usize> {
        self.check_writable()?;
        let (beliefs, mut solver) = (self.read(|| self.beliefs())?, Solver::default());
        for (earlier, (key, believed)) in beliefs.iter().enumerate().rev() {
            let position = self.read(|| self.as_entered(key))?;
            let verdict = || -> Result<Evaluation> {
                Ok(self.entry(&position)?.and_then(|entry| entry.verdict).unwrap_or(*believed))
            };
            if verdict()?.standing != Standing::Proved {
                let task = Task::new(kind).time(time).control(control);
                let mut trial = Trial { solver: &mut solver, position: &position, task, time };
                if let Some(win) = trial.win(kind) {
                    self.keep_win(&position, &win)?;
                } else if let Some(value) = trial.loss() {
                    let facts = Facts { proved: Some(value), ..Facts::default() };
                    self.write(|| self.absorb([(key.clone(), facts)]))?;
                }
            }
            if control.is_stopped() {
                return Ok(earlier + 1);
            }
            let verdict = verdict()?;
            report(&Checked { position, believed: *believed, verdict }, beliefs.len())?;
        }
        Ok(0)
    }

    /// The results that are claimed or found, unless a proof bears them out.
    fn beliefs(&self) -> Result<Vec<(Key, Evaluation)>> {
        let mut beliefs = Vec::new();
        self.scan(&[], |key, node| {
            let found =
                node.facts.finding.as_ref().map(|it| Evaluation::unproved(it.value, it.effort));
            let mut words = node.facts.claim.and_then(Claim::verdict).into_iter().chain(found);
            let proved = node.verdict(&key).filter(|verdict| verdict.standing == Standing::Proved);
            let is_open =
                |it: &Evaluation| proved.is_none_or(|p| p.value.signum() != it.value.signum());
            beliefs.extend(words.find(|it| it.is_decided()).filter(is_open).map(|it| (key, it)));
            Ok(())
        })?;
        Ok(beliefs)
    }
}

struct Trial<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    task: Task,
    time: Duration,
}

impl Trial<'_> {
    fn win(&mut self, kind: Kind) -> Option<CheckedWin> {
        let Ok(Solution::Win(win)) = self.solver.solve(self.position, &self.task) else {
            return None;
        };
        CheckedWin::new(self.position, kind, win, Some(self.time)).ok()
    }

    /// The value of a position in which the checker accepts a win against every legal move.
    fn loss(&mut self) -> Option<i16> {
        let defence =
            self.solver.defend(self.position, &self.task.clone().refutations(true)).ok()?;
        let Defence::Needed { stops, unknown, refutations, .. } = defence else { return None };
        if !stops.is_empty() || !unknown.is_empty() || refutations.is_empty() {
            return None;
        }
        let began = Instant::now();
        for point in self.position.free_points().filter(|&point| self.position.is_legal(point)) {
            let refutation = refutations.iter().find(|refutation| refutation.mistake == point)?;
            let mut after = self.position.clone();
            after.play(point).ok()?;
            refutation.proof.check(&after, Some(self.time.checked_sub(began.elapsed())?)).ok()?;
        }
        Some(-DISTANT_WIN)
    }
}

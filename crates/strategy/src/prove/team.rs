//! What the threads share. All walk the same tree, and defer the replies that another has taken, as
//! in ABDADA.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use pentad_core::{
    engine::Control,
    game::{Move, Point, Position},
    time::Instant,
};

use super::{Proving, ProvingProgress, choose::MoveToTry};
use crate::{check::Memo, plan::Plan};

pub struct Team<'a> {
    pub proving: &'a Proving<'a>,
    pub root: &'a Position,
    pub memo: Arc<Memo>,
    /// Stops the engines and the solvers.
    pub halt: Control,
    control: &'a Control,
    watch: &'a (dyn Fn(&ProvingProgress) + Sync),
    began: Instant,
    notes: Mutex<SharedResults>,
}

/// Results by the hash of their position. A collision costs only time, since every plan is checked where it is used.
#[derive(Default)]
pub struct SharedResults {
    pub progress: ProvingProgress,
    /// Plans that took a search, or that another thread may be waiting for.
    pub won: HashMap<u64, Plan>,
    /// By round: the line that was not beaten.
    pub failed: HashMap<(u64, u8), Vec<Move>>,
    /// By round: the moves that have been tried, in order, so that a second thread makes the same.
    pub choices: HashMap<(u64, u8), Vec<MoveToTry>>,
    /// The replies that a thread is working on.
    pub taken: HashSet<(u64, Point)>,
}

impl<'a> Team<'a> {
    pub fn new(
        proving: &'a Proving,
        root: &'a Position,
        control: &'a Control,
        watch: &'a (dyn Fn(&ProvingProgress) + Sync),
    ) -> Self {
        let memo = Arc::new(Memo::new(proving.memory / 2));
        let (halt, began, notes) = (Control::new(), Instant::now(), Mutex::default());
        Self { proving, root, memo, halt, control, watch, began, notes }
    }

    pub fn notes(&self) -> MutexGuard<'_, SharedResults> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self) -> ProvingProgress {
        ProvingProgress { elapsed: self.elapsed(), ..self.notes().progress.clone() }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.proving.time?.saturating_sub(self.elapsed()))
    }

    pub fn must_stop(&self) -> bool {
        if self.control.is_stopped() || self.time_left() == Some(Duration::ZERO) {
            self.disband();
        }
        self.halt.is_stopped()
    }

    pub fn disband(&self) {
        self.halt.stop();
    }

    /// Reports progress, unless that has just been done.
    pub fn report(&self, hardest: impl FnOnce() -> Vec<Move>) {
        const INTERVAL: Duration = Duration::from_millis(200);
        let (progress, elapsed) = (&mut self.notes().progress, self.elapsed());
        if elapsed >= progress.elapsed + INTERVAL {
            (progress.elapsed, progress.hardest) = (elapsed, hardest());
            (self.watch)(progress);
        }
    }
}

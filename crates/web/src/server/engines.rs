//! Gives each request a session, so that neither a quick request nor another tab waits for a search.

use std::{
    ops::RangeInclusive,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{Result, ensure};
use pentad_app::{Knowledge, Session, service::Request};
use pentad_core::engine::{Control, Settings};

/// A page cancels one search as it asks for the next, which is worth waiting for the warm engine.
const PATIENCE: Duration = Duration::from_millis(250);

const MEGABYTES: RangeInclusive<usize> = 16..=16_384;

pub struct Engines {
    quick: Mutex<Session>,
    /// The one that thought last, while it is idle, and what it was made with.
    warm: Mutex<Option<(Resources, Session)>>,
    returned: Condvar,
    settings: Mutex<Settings>,
    knowledge: Knowledge,
}

/// The threads, and the table's megabytes.
type Resources = (usize, usize);

fn resources(settings: &Settings) -> Resources {
    (settings.threads, settings.table_bytes >> 20)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engines {
    pub fn new(settings: Settings, knowledge: Knowledge) -> Self {
        let session = || Session::new(settings.clone(), knowledge.clone());
        let (quick, warm) =
            (Mutex::new(session()), Mutex::new(Some((resources(&settings), session()))));
        Self { quick, warm, returned: Condvar::new(), settings: Mutex::new(settings), knowledge }
    }

    /// Changes what later searches may use, and gives that.
    pub fn resize(&self, threads: Option<usize>, megabytes: Option<usize>) -> Result<Resources> {
        let most = Settings::MAX_THREADS;
        ensure!(threads.is_none_or(|it| (1..=most).contains(&it)), "threads are 1 to {most}");
        ensure!(megabytes.is_none_or(|it| MEGABYTES.contains(&it)), "megabytes are {MEGABYTES:?}");
        let mut settings = lock(&self.settings);
        settings.threads = threads.unwrap_or(settings.threads);
        settings.table_bytes = megabytes.map_or(settings.table_bytes, |megabytes| megabytes << 20);
        Ok(resources(&settings))
    }

    /// As [`Session::answer`].
    pub fn answer(
        &self,
        request: Request,
        control: &Control,
        say: &mut dyn FnMut(String),
    ) -> String {
        if !request.thinks() {
            return lock(&self.quick).answer(request, control, say);
        }
        let settings = lock(&self.settings).clone();
        let wanted = resources(&settings);
        let mut session = match self.take_warm() {
            Some((had, session)) if had == wanted => session,
            _ => Session::new(settings, self.knowledge.clone()),
        };
        let answer = session.answer(request, control, say);
        // One that was only made to be cancelled must not push out the warm one.
        lock(&self.warm).get_or_insert((wanted, session));
        self.returned.notify_one();
        answer
    }

    fn take_warm(&self) -> Option<(Resources, Session)> {
        let warm = lock(&self.warm);
        let waited = self.returned.wait_timeout_while(warm, PATIENCE, |warm| warm.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }
}

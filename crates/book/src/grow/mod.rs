//! Growing a book: workers search, and the caller's thread chooses the searches and stores them.

mod frontier;

use std::{
    collections::{HashSet, VecDeque},
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use frontier::Frontier;
pub use frontier::{Goal, cost_of};
use pentad_core::{
    engine::{Control, Engine, Report, Settings},
    shard::Shard,
};

use crate::{Book, key::Key, learn::Lesson, proofs::CheckedWin};

/// How a book grows, and for how long. The first limit that is reached ends it.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The nodes of each search.
    pub effort: u64,
    /// The searches that run at once.
    pub jobs: usize,
    /// The most time.
    pub time: Option<Duration>,
    /// The most nodes, of all searches together.
    pub nodes: Option<u64>,
    /// The most searches.
    pub searches: Option<u64>,
    /// The share of the lines that this run takes.
    pub shard: Shard,
    /// The engine of each job.
    pub settings: Settings,
}

/// What a growth has stored so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The searches.
    pub searches: u64,
    /// Their nodes.
    pub nodes: u64,
    /// The time since the growth began.
    pub elapsed: Duration,
    /// Whether it ended because every line is decided or searched to its end.
    pub is_exhausted: bool,
}

struct Finished {
    key: Key,
    lesson: Lesson,
    report: Result<Report>,
    win: Option<CheckedWin>,
}

impl Growth {
    /// The nodes of each search, unless another number is asked for.
    pub const DEFAULT_EFFORT: u64 = 250_000;

    /// Grows the book until a limit is reached or `control` is stopped, which this does at its end.
    ///
    /// `plan` says where, and is asked again as the scores change. `progress` hears of each search
    /// once it is safely stored.
    pub fn run(
        &self,
        book: &Book,
        control: &Control,
        mut plan: impl FnMut(&Book) -> Result<Vec<Goal>>,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Progress> {
        book.check_writable()?;
        let (to_workers, lessons) = mpsc::channel();
        let (to_book, finished) = mpsc::channel();
        let lessons = &Mutex::new(lessons);
        thread::scope(|scope| {
            for _ in 0..self.jobs.max(1) {
                let to_book = to_book.clone();
                let work = move || self.work(lessons, &to_book, control);
                thread::Builder::new().spawn_scoped(scope, work).context("cannot start a job")?;
            }
            drop(to_book);
            let result =
                self.direct(book, control, to_workers, &finished, &mut plan, &mut progress);
            control.stop();
            result
        })
    }

    fn direct(
        &self,
        book: &Book,
        control: &Control,
        to_workers: mpsc::Sender<(Key, Lesson)>,
        finished: &mpsc::Receiver<Finished>,
        plan: &mut dyn FnMut(&Book) -> Result<Vec<Goal>>,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Progress> {
        let (began, jobs) = (Instant::now(), self.jobs.max(1));
        let effort = self.effort.min(self.nodes.unwrap_or(u64::MAX));
        let mut frontier = Frontier { book, effort, shard: self.shard, begun: HashSet::new() };
        let (mut waiting, mut running) = (VecDeque::new(), HashSet::new());
        let mut done = Progress::default();
        loop {
            let time_left = self.time.map(|time| time.saturating_sub(began.elapsed()));
            if time_left == Some(Duration::ZERO) {
                control.stop();
            }
            let is_wanted =
                !control.is_stopped() && self.allows(&done, running.len() as u64, effort);
            if is_wanted && running.len() < jobs {
                if waiting.is_empty() {
                    let goals = plan(book)?;
                    waiting = book.read(|| frontier.next(&goals, jobs))?.into();
                    waiting.retain(|(key, _)| !running.contains(key));
                }
                if let Some((key, lesson)) = waiting.pop_front() {
                    frontier.begun.insert((key.clone(), lesson.query.excluded.len()));
                    running.insert(key.clone());
                    to_workers.send((key, lesson)).ok().context("the jobs have ended")?;
                    continue;
                }
            }
            if running.is_empty() {
                return Ok(Progress { elapsed: began.elapsed(), is_exhausted: is_wanted, ..done });
            }
            let patience = time_left.filter(|left| !left.is_zero()).unwrap_or(Duration::MAX);
            let Finished { key, lesson, report, win } = match finished.recv_timeout(patience) {
                Err(mpsc::RecvTimeoutError::Timeout) => continue,
                finished => finished.context("the jobs have ended")?,
            };
            running.remove(&key);
            let report = report?;
            if report.depth > 0 {
                book.learn(&lesson, &report, win.as_ref(), &self.settings)?;
                done.searches += 1;
            }
            (done.nodes, done.elapsed) = (done.nodes + report.nodes, began.elapsed());
            progress(&done);
        }
    }

    /// Whether the limits leave room for one more search.
    fn allows(&self, done: &Progress, running: u64, effort: u64) -> bool {
        let nodes = done.nodes.saturating_add(running.saturating_mul(effort));
        self.searches.is_none_or(|most| done.searches + running < most)
            && self.nodes.is_none_or(|most| nodes < most)
    }

    fn work(
        &self,
        lessons: &Mutex<mpsc::Receiver<(Key, Lesson)>>,
        to_book: &mpsc::Sender<Finished>,
        control: &Control,
    ) {
        const TIME_TO_PROVE: Duration = Duration::from_millis(100);
        let mut engine = Engine::new(self.settings.clone());
        while let Some((key, lesson)) = lessons.lock().ok().and_then(|queue| queue.recv().ok()) {
            let report = engine.search_with(&lesson.position, &lesson.query, control, |_| {});
            let win = report.as_ref().ok().and_then(|report| {
                lesson.proof_of(report, report.elapsed.max(TIME_TO_PROVE), control)
            });
            // Nobody listens once storing has failed.
            let _ = to_book.send(Finished { key, lesson, report: report.map_err(Into::into), win });
        }
    }
}

impl Default for Growth {
    fn default() -> Self {
        Self {
            effort: Self::DEFAULT_EFFORT,
            jobs: 1,
            time: None,
            nodes: None,
            searches: None,
            shard: Shard::WHOLE,
            settings: Settings::default(),
        }
    }
}

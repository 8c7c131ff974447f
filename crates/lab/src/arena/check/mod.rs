//! Whether Gomocup would admit a brain, and what else it gets wrong.
//!
//! As under the judge, each trial gets a new process. Unlike there, a move gets a fraction of a
//! second, so that all trials fit in a minute.

mod findings;
mod manners;
mod play;
mod positions;

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
pub use findings::{Admission, CheckResult, Finding, Grade};
use pentad_core::engine::Control;
use pentad_results::{Entrant, MatchConditions, OpeningSource, TimeControl, table::megabytes};

use super::{League, brain::Halt};

/// What to examine, and how patiently.
pub struct Check {
    pub brain: Entrant,
    pub leagues: Vec<League>,
    /// The time for a move, in place of the leagues' own.
    pub turn_ms: u64,
    pub tolerance_ms: u64,
    /// For all trials together.
    pub time: Duration,
}

/// Why a trial did not pass.
enum Setback {
    /// The brain did this.
    Wrong(String),
    /// The dialogue could not go on.
    Halted(Halt),
}

impl From<Halt> for Setback {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

type Trial<T = ()> = Result<T, Setback>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Trial {
    if holds { Ok(()) } else { Err(Setback::Wrong(complaint())) }
}

/// A check in progress.
struct Examiner<'a> {
    check: &'a Check,
    stop: Control,
    deadline: Instant,
    tell: &'a mut dyn FnMut(&Finding),
    findings: Vec<Finding>,
    /// Whether the time ran out before the last trial had ended.
    is_cut_short: bool,
    /// The longest that the brain has taken to start, and to move.
    start_up: Duration,
    slowest_ms: u64,
    peak_memory: Option<u64>,
}

impl Check {
    /// Runs the trials, and tells each finding as it is made.
    pub fn run(&self, tell: &mut dyn FnMut(&Finding)) -> Result<CheckResult> {
        let stop = Control::new();
        let mut examiner = Examiner {
            check: self,
            stop: stop.clone(),
            deadline: Instant::now() + self.time,
            tell,
            findings: Vec::new(),
            is_cut_short: false,
            start_up: Duration::ZERO,
            slowest_ms: 0,
            peak_memory: None,
        };
        let went_through = thread::scope(|scope| {
            let (_until_done, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                if done.recv_timeout(self.time) == Err(RecvTimeoutError::Timeout) {
                    stop.stop();
                }
            });
            examiner.examine()
        })?;
        let is_complete = went_through && !examiner.is_cut_short;
        Ok(CheckResult::new(&self.leagues, examiner.findings, is_complete))
    }
}

impl Examiner<'_> {
    /// Returns whether it came to the end.
    fn examine(&mut self) -> Result<bool> {
        let mut boards = Vec::new();
        let mut leagues = self.check.leagues.clone();
        leagues.sort_by_key(|league| League::ALL.iter().position(|it| it == league));
        for (index, &league) in leagues.iter().enumerate() {
            let is_new = leagues[..index].iter().all(|it| it.board() != league.board());
            if is_new && self.try_start(league)? {
                boards.push(league);
            }
        }
        let Some(&first) = boards.first() else { return Ok(true) };
        if !self.try_judges_opening(first)? {
            return Ok(false);
        }
        self.try_manners(first)?;
        self.try_low_clock(first)?;
        self.try_little_memory(first)?;
        let mut playable = Vec::new();
        for league in boards {
            playable.extend(self.try_positions(league)?.then_some(league));
        }
        for (index, &league) in playable.iter().enumerate() {
            self.try_game(league, playable.len() - index)?;
        }
        self.sum_up_limits();
        Ok(true)
    }

    fn sum_up_limits(&mut self) {
        let (slowest, turn) = (self.slowest_ms, self.check.turn_ms);
        let in_time = require(slowest <= turn, || {
            format!("a move took {slowest} ms of {turn}, and only the tolerance saved it")
        });
        self.note(None, "keeps to timeout_turn", Grade::Warning, in_time);
        if let Some(peak) = self.peak_memory {
            self.note(None, "keeps to 350 MB", Grade::Failure, within(peak, League::MEMORY));
        }
    }

    /// Records a trial, under this grade unless it passed, and returns what it gave if it did.
    /// Without a league, it concerns all.
    fn note<T>(
        &mut self,
        league: Option<League>,
        trial: &'static str,
        grade: Grade,
        outcome: Trial<T>,
    ) -> Option<T> {
        let (grade, detail, value) = match outcome {
            Ok(value) => (Grade::Pass, String::new(), Some(value)),
            Err(Setback::Wrong(detail)) => (grade, detail, None),
            Err(Setback::Halted(Halt::Fault(ending, detail))) => {
                (grade, format!("{ending}: {detail}"), None)
            }
            Err(Setback::Halted(Halt::Stopped)) => {
                self.is_cut_short = true;
                return None;
            }
        };
        let finding = Finding { board: league.map(League::board), trial, grade, detail };
        (self.tell)(&finding);
        self.findings.push(finding);
        value
    }

    /// The league's, with the brain on both sides and the short time for a move.
    fn conditions(&self, league: League) -> Result<MatchConditions> {
        let Check { brain, turn_ms, tolerance_ms, .. } = self.check;
        let brains = Entrant::enrol(vec![brain.clone(); 2], &League::options())?;
        Ok(MatchConditions {
            rule: league.rule,
            size: league.size(),
            brains,
            gauntlet: false,
            limits: TimeControl { turn_ms: Some(*turn_ms), ..league.limits(*tolerance_ms) },
            openings: OpeningSource::Seed(0),
            draw_after: None,
        })
    }

    /// How long a reply may take.
    fn patience(&self) -> Duration {
        Duration::from_millis(self.check.turn_ms + self.check.tolerance_ms)
    }
}

fn within(peak: u64, most: u64) -> Trial {
    require(peak <= most, || {
        format!("it took {} MB when max_memory was {} MB", megabytes(peak), megabytes(most))
    })
}

//! Commands wait here for their turn, and some act at once on the search that is running.
//!
//! In a script, a command acts only on the last search before it, however far the reading is ahead.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use super::{
    command::Command,
    database::Request,
    info::{Info, Time},
    timekeeper::Timekeeper,
};
use crate::engine::{Clock, Control};

/// The bytes of input that may wait. Past this the listener pauses, so a flood takes no more
/// memory. It is roomy because a paused listener hears no `STOP`, and Yixin-Board sends a whole
/// comment for every key that is pressed.
const CAPACITY: usize = 16 << 20;
/// What a short command counts as, which keeps the queue quick to look through.
const LEAST_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Waiting>,
    /// The sum of the queue's bytes.
    bytes: usize,
    work: Work,
    /// Whether a live `END` has cut a search short.
    ended: bool,
    closed: bool,
}

struct Waiting {
    command: Command,
    /// Whether it was sent during a search rather than along with it.
    live: bool,
    bytes: usize,
}

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    Pondering(Control),
    Searching {
        control: Control,
        began: Instant,
        time: Timekeeper,
        bounded: bool,
    },
}

impl Work {
    /// Lets a waiting command act on this work, and returns whether it ends the session.
    fn heed(&mut self, command: &Command, live: bool) -> bool {
        match (self, command) {
            (Self::Pondering(control), _) | (Self::Searching { control, .. }, Command::Stop) => {
                control.stop();
            }
            (Self::Searching { control, .. }, Command::End) if live => {
                control.stop();
                return true;
            }
            (
                Self::Searching { control, began, time, bounded },
                &Command::Info(Info::Time(limit)),
            ) if live => {
                time.set(match limit {
                    // A search's clock counts from its start.
                    Time::Left(left) if !left.is_zero() => Time::Left(left + began.elapsed()),
                    limit => limit,
                });
                control.set_clock(time.clock(*bounded));
            }
            _ => {}
        }
        false
    }
}

impl Inbox {
    /// Queues a command made of so many bytes, and returns whether anyone is left to take it.
    pub fn push(&self, command: Command, bytes: usize, live: bool) -> bool {
        let mut state = self.wait_while(|state| state.bytes >= CAPACITY && !state.closed);
        if live || !state.queue.iter().any(|waiting| waiting.command.is_search()) {
            state.ended |= state.work.heed(&command, live);
        }
        let bytes = bytes.max(LEAST_BYTES);
        state.bytes += bytes;
        state.queue.push_back(Waiting { command, live, bytes });
        self.changed.notify_all();
        !state.closed
    }

    /// Acts as a live `END`, however full the queue is.
    pub fn end(&self) {
        let mut state = self.lock();
        state.ended |= state.work.heed(&Command::End, true);
        state.queue.push_back(Waiting { command: Command::End, live: true, bytes: 0 });
        self.changed.notify_all();
    }

    pub fn is_empty(&self) -> bool {
        self.lock().queue.is_empty()
    }

    /// Waits for the next command.
    pub fn pop(&self) -> Command {
        self.take(&mut self.wait_while(|state| state.queue.is_empty()), 0)
    }

    /// The next request to the database, if it need not wait for the running search.
    ///
    /// In a script it does wait. A GUI, though, sends one along with the command to search.
    pub fn pop_request(&self, is_from_gui: bool) -> Option<Request> {
        let mut state = self.lock();
        let may_be_passed = |waiting: &Waiting| match &waiting.command {
            Command::Info(info) => !matches!(info, Info::Rule(_) | Info::RuleBits(_)),
            command => matches!(command, Command::Stop | Command::ShowForbidden),
        };
        let index = state.queue.iter().position(|waiting| !may_be_passed(waiting))?;
        let Command::Database(request) = state.queue[index].command.clone() else { return None };
        let last = state.queue.back()?;
        (last.live || (is_from_gui && last.command != Command::End)).then(|| {
            self.take(&mut state, index);
            request
        })
    }

    /// Turns the listener away.
    pub fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_all();
    }

    /// A control that commands steer, those already waiting too, until [`rest`](Self::rest).
    pub fn search(&self, time: Timekeeper, bounded: bool) -> Control {
        let control = Control::new();
        self.begin(Work::Searching {
            control: control.clone(),
            began: Instant::now(),
            time,
            bounded,
        });
        control
    }

    /// A control that any command stops.
    pub fn ponder(&self) -> Control {
        let control = Control::new();
        self.begin(Work::Pondering(control.clone()));
        control
    }

    pub fn rest(&self) {
        self.lock().work = Work::Idle;
    }

    /// The running search's clock, with the limits that arrived since it began.
    pub fn clock(&self) -> Clock {
        match &self.lock().work {
            Work::Searching { time, bounded, .. } => time.clock(*bounded),
            _ => Clock::default(),
        }
    }

    /// Whether `END` has cut a search short, after which nothing may be printed.
    pub fn has_ended(&self) -> bool {
        self.lock().ended
    }

    fn take(&self, state: &mut State, index: usize) -> Command {
        let next = state.queue.remove(index).expect("the caller has seen a command");
        state.bytes -= next.bytes;
        self.changed.notify_all();
        next.command
    }

    fn begin(&self, mut work: Work) {
        let state = &mut *self.lock();
        let mut is_for_a_later_search = false;
        for Waiting { command, live, .. } in &state.queue {
            if *live || !is_for_a_later_search {
                state.ended |= work.heed(command, *live);
            }
            is_for_a_later_search |= command.is_search();
        }
        state.work = work;
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, waits: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), waits).unwrap_or_else(PoisonError::into_inner)
    }
}

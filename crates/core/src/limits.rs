//! What ends a search or a solver's run: a deadline, a node budget or a stop from outside.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};
use std::time::Duration;

use crate::time::Instant;

/// The time that a move may take. The default sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The most that this move may take. Zero means "move at once".
    pub turn: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What each move adds to `left`.
    pub increment: Duration,
}

/// A handle that stops or hurries a running search from another thread. Clones act as one.
///
/// A stop is never taken back, so use a new `Control` for each search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    clock: Mutex<Option<Clock>>,
    host_has_stopped: Option<fn() -> bool>,
    time_a_node: Option<Duration>,
}

/// A control that also asks the host whether to stop, for where no other thread could tell it.
pub fn hosted_control(host_has_stopped: fn() -> bool) -> Control {
    Control(Arc::new(Signals { host_has_stopped: Some(host_has_stopped), ..Signals::default() }))
}

/// A control under which time passes only with the nodes searched, so that games on a clock repeat
/// themselves whatever the machine's load.
pub fn paced_control(time_a_node: Duration) -> Control {
    Control(Arc::new(Signals { time_a_node: Some(time_a_node), ..Signals::default() }))
}

impl Control {
    /// A handle that has not stopped anything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search, which still returns its best move so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed) || self.0.host_has_stopped.is_some_and(|ask| ask())
    }

    /// Replaces the search's clock. Its times count from the start of the search.
    pub fn set_clock(&self, clock: Clock) {
        *self.0.clock.lock().unwrap_or_else(PoisonError::into_inner) = Some(clock);
    }

    /// A new handle that has only the host in common with this one.
    pub(crate) fn sibling(&self) -> Self {
        self.0.host_has_stopped.map_or_else(Self::new, hosted_control)
    }

    fn clock(&self) -> Option<Clock> {
        *self.0.clock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Counts one thread's nodes, and says when to give up.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    started: Instant,
    control: Control,
    clock: Clock,
    /// The longest that a clock lets this work take.
    allowance: fn(&Clock) -> Option<Duration>,
    max_nodes: u64,
    nodes: u64,
    next_poll: u64,
    exhausted: bool,
}

impl Budget {
    /// Nodes between looks at the time: well under a millisecond.
    const POLL_INTERVAL: u64 = 256;

    /// A budget of `time` from now and of `nodes`.
    pub fn new(time: Option<Duration>, nodes: Option<u64>, control: &Control) -> Self {
        Self::on_clock(Clock { turn: time, ..Clock::default() }, |clock| clock.turn, nodes, control)
    }

    /// A budget whose time is the `allowance` of a clock, which `control` may replace.
    pub fn on_clock(
        clock: Clock,
        allowance: fn(&Clock) -> Option<Duration>,
        nodes: Option<u64>,
        control: &Control,
    ) -> Self {
        Self {
            started: Instant::now(),
            control: control.clone(),
            clock,
            allowance,
            max_nodes: nodes.unwrap_or(u64::MAX),
            nodes: 0,
            next_poll: 0,
            exhausted: false,
        }
    }

    /// Lets `work` spend at most `nodes` of this budget.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.max_nodes;
        self.max_nodes = whole.min(self.nodes.saturating_add(nodes));
        self.poll();
        let result = work(self);
        self.max_nodes = whole;
        self.poll();
        result
    }

    /// Counts a node, and returns whether the budget is exhausted.
    #[inline]
    pub fn spend(&mut self) -> bool {
        self.spend_many(1)
    }

    #[inline]
    pub fn spend_many(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.exhausted
    }

    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes)
    }

    /// Looks at the time and the stop flag now.
    #[cold]
    pub fn poll(&mut self) {
        self.clock = self.control.clock().unwrap_or(self.clock);
        let late = (self.allowance)(&self.clock).is_some_and(|time| self.elapsed() >= time);
        self.exhausted = late || self.nodes >= self.max_nodes || self.control.is_stopped();
        self.next_poll = self.max_nodes.min(self.nodes + Self::POLL_INTERVAL);
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn elapsed(&self) -> Duration {
        match self.control.0.time_a_node {
            Some(time) => time.saturating_mul(self.nodes.try_into().unwrap_or(u32::MAX)),
            None => self.started.elapsed(),
        }
    }
}

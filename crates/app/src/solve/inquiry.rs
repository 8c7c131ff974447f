//! The solver's tasks for one question, which share its limits.

use std::time::Duration;

use pentad_core::{
    board::Board,
    engine::Control,
    game::{Point, Position},
    solver::{Defence, Kind, Limit, Solution, SolveError, Solver, Task, Win},
    time::Instant,
};

use super::{Finding, Question, Solved};

/// One part in so many of what is left of the limits goes to each look for an own win.
const PARTS: u32 = 4;

pub struct Inquiry<'a> {
    solver: &'a mut Solver,
    kind: Kind,
    question: Question,
    pub control: &'a Control,
    started: Instant,
    pub nodes: u64,
    /// The one that the last task reached.
    pub limit: Option<Limit>,
    wins_first: Option<Win>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        solver: &'a mut Solver,
        kind: Kind,
        question: Question,
        control: &'a Control,
    ) -> Self {
        let started = Instant::now();
        Self { solver, kind, question, control, started, nodes: 0, limit: None, wins_first: None }
    }

    pub fn finish(self, position: Position, finding: Finding) -> Solved {
        let Self { kind, nodes, wins_first, .. } = self;
        let (limit, elapsed) = (self.limit.filter(|_| finding.is_open()), self.started.elapsed());
        Solved { position, kind, finding, wins_first, limit, nodes, elapsed }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.question.time.map(|all| all.saturating_sub(self.started.elapsed()))
    }

    /// Gives a task one of so many `parts` of what is left of the limits.
    pub fn run<T>(&mut self, parts: u32, work: impl FnOnce(&mut Solver, Task) -> T) -> T {
        let time = self.time_left().map(|left| left / parts);
        let nodes =
            self.question.nodes.map(|all| all.saturating_sub(self.nodes) / u64::from(parts));
        let result =
            work(self.solver, Task::new(self.kind).time(time).nodes(nodes).control(self.control));
        (self.nodes, self.limit) = (self.nodes + self.solver.nodes(), self.solver.limit());
        result
    }

    /// The defences to a threat, after a look at whether the side to move needs any.
    pub fn defend(&mut self, position: &Position, refutes: bool) -> Result<Defence, SolveError> {
        self.wins_first = self.win(position);
        let own = self.wins_first.as_ref().map(|win| win.line[0]);
        // Some of the limits must be left to tell the fours that win from those that do not.
        let parts = if own.is_some() { 2 } else { 1 };
        let mut defence =
            self.run(parts, |it, task| it.defend(position, &task.refutations(refutes)))?;
        let limit = self.limit;
        if let (Some(own), Defence::Needed { delays, .. }) = (own, &mut defence) {
            delays.retain(|&four| four != own && !self.wins_by(position, four));
        }
        self.limit = limit;
        Ok(defence)
    }

    fn win(&mut self, position: &Position) -> Option<Win> {
        position.outcome().is_none().then_some(())?;
        let solution = self.run(PARTS, |it, task| it.solve(position, &task));
        if let Ok(Solution::Win(win)) = solution { Some(win) } else { None }
    }

    /// Whether the side to move still wins after this four, however it is blocked.
    fn wins_by(&mut self, position: &Position, four: Point) -> bool {
        let mut after = position.clone();
        after.play(four).is_ok()
            && Board::from(&after).blocks().into_iter().all(|block| {
                let mut blocked = after.clone();
                blocked.play(block).is_ok() && self.win(&blocked).is_some()
            })
    }
}

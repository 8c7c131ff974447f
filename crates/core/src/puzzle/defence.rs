//! The defences to a threat, and whether the side to move needs any.

use super::{Answer, Finding, Goal, Question};
use crate::{
    board::Board,
    engine::Control,
    game::{Point, Position},
    solver::{Defence, Kind, Solution, SolveError, Solver, Task, Win},
    time::Instant,
};

/// One part in so many of what is left of the limits goes to each look for an own win.
const PARTS: u32 = 4;

/// Several tasks that share a question's limits.
struct Inquiry<'a> {
    question: &'a Question,
    solver: &'a mut Solver,
    control: &'a Control,
    started: Instant,
    nodes: u64,
}

impl Question {
    pub(super) fn defend(
        &self,
        solver: &mut Solver,
        position: Position,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        let started = Instant::now();
        let mut inquiry = Inquiry { question: self, solver, control, started, nodes: 0 };
        let wins_first = inquiry.win(&position);
        // Some of the limits must be left to tell the fours that win from those that do not.
        let task = inquiry.task(self.kind, if wins_first.is_some() { 2 } else { 1 });
        let task = task.refutations(self.goal == Goal::Refutations);
        let mut defence = inquiry.solver.defend(&position, &task)?;
        let limit = inquiry.solver.limit();
        inquiry.nodes += inquiry.solver.nodes();
        if let (Some(win), Defence::Needed { delays, .. }) = (&wins_first, &mut defence) {
            delays.retain(|&four| four != win.line[0] && !inquiry.wins_by(&position, four));
        }
        let finding = Finding::Defence(defence);
        let (limit, nodes) = (limit.filter(|_| finding.is_open()), inquiry.nodes);
        let (kind, elapsed) = (self.kind, started.elapsed());
        Ok(Answer { position, kind, finding, wins_first, limit, nodes, elapsed })
    }
}

impl Inquiry<'_> {
    fn task(&self, kind: Kind, parts: u32) -> Task {
        let Question { time, nodes, .. } = *self.question;
        let time = time.map(|all| all.saturating_sub(self.started.elapsed()) / parts);
        let nodes = nodes.map(|all| all.saturating_sub(self.nodes) / u64::from(parts));
        Task::new(kind).time(time).nodes(nodes).control(self.control)
    }

    fn win(&mut self, position: &Position) -> Option<Win> {
        let solution = self.solver.solve(position, &self.task(self.question.kind, PARTS)).ok()?;
        self.nodes += self.solver.nodes();
        if let Solution::Win(win) = solution { Some(win) } else { None }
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

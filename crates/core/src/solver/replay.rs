//! The final check of a win: its plan is played out against every legal reply. It relies on no
//! relevance zone and no list of defences.

use super::{
    hunt::Hunt,
    plan::{PlanId, Plans},
};
use crate::{
    board::{Sketch, Threat},
    game::{Colour, Point},
};

impl Hunt<'_> {
    /// Whether `plan` wins for the side to move. False also when the budget runs out.
    pub fn holds(&mut self, plan: PlanId) -> bool {
        let attacker = self.board.to_move();
        if self.board.has(attacker, Threat::Five) {
            return true;
        }
        if !self.board.is_legal(plan.attack) || self.budget.is_exhausted() {
            return false;
        }
        let is_open_four = self.board.threat(plan.attack, attacker) == Threat::OpenFour;
        (is_open_four && !self.board.has(!attacker, Threat::Five))
            || self.after(plan.attack, |hunt| hunt.meets_every_reply(plan))
    }

    pub fn meets_every_reply(&mut self, plan: PlanId) -> bool {
        let defender = self.board.to_move();
        if self.board.has(defender, Threat::Five) || !self.has_room() {
            return false;
        }
        if self.board.has(!defender, Threat::Five) {
            return self
                .board
                .blocks()
                .into_iter()
                .all(|block| self.meets(block, self.memory.plans.answer(plan, block)));
        }
        let key = self.board.hash() ^ plan.opened_by(Point::ORIGIN).key();
        if self.memory.replayed.get(key).is_some() {
            return true;
        }
        let mut sketch = Sketch::from(&*self.board);
        let mut meets = |hunt: &mut Self, reply, sequel: Option<PlanId>| {
            sequel.is_some_and(|sequel| hunt.wins_on_sketch(&mut sketch, reply, sequel))
                || hunt.meets(reply, sequel)
        };
        // Listed replies go first: they are remembered, so an interrupted replay resumes quickly.
        let mut others = self.board.free_points();
        for index in 0..self.memory.plans.replies(plan).len() {
            let (reply, sequel) = self.memory.plans.replies(plan)[index];
            others.remove(reply);
            if self.board.is_free(reply) && !meets(self, reply, Some(sequel)) {
                return false;
            }
        }
        let otherwise = self.memory.plans.otherwise(plan);
        let holds = others.iter().all(|reply| meets(self, reply, otherwise));
        if holds {
            self.memory.replayed.put(key, 0);
        }
        holds
    }

    pub fn meets(&mut self, reply: Point, sequel: Option<PlanId>) -> bool {
        !self.board.is_legal(reply)
            || sequel.is_some_and(|sequel| self.after(reply, |hunt| hunt.holds(sequel)))
    }

    /// Nearly every reply is met by plain fours, which are far cheaper to play out on a sketch.
    /// If this returns false, the full board must decide.
    #[inline]
    fn wins_on_sketch(&mut self, sketch: &mut Sketch, reply: Point, sequel: PlanId) -> bool {
        let (plans, defender) = (&self.memory.plans, self.board.to_move());
        plans.is_fours(sequel)
            && usize::from(plans.plies(sequel)) < self.board.free_count()
            && self.board.threat(reply, defender) < Threat::Foul
            && !self.budget.spend()
            && play_out(sketch, plans, defender, reply, sequel)
    }

    /// Extends `line` by a plan that holds, against the longest defence and up to the five.
    pub fn add_main_line(&mut self, plan: PlanId, line: &mut Vec<Point>) {
        if let Some(five) = self.board.five_point(self.board.to_move()) {
            return line.push(five);
        }
        self.add_attack(plan, line);
    }

    /// Like `add_main_line`, for a first move that is no five.
    pub fn add_attack(&mut self, plan: PlanId, line: &mut Vec<Point>) {
        line.push(plan.attack);
        self.after(plan.attack, |hunt| {
            if let Some(reply) = hunt.longest_defence(plan) {
                line.push(reply);
                let sequel = hunt.memory.plans.answer(plan, reply).unwrap_or(plan);
                hunt.after(reply, |hunt| hunt.add_main_line(sequel, line));
            }
        });
    }

    /// Of replies that last equally long, takes the point that the attacker wants most.
    fn longest_defence(&self, plan: PlanId) -> Option<Point> {
        let (board, plans) = (&*self.board, &self.memory.plans);
        let attacker = !board.to_move();
        let mut replies: Vec<_> = board.blocks().to_vec();
        if replies.is_empty() {
            replies.extend(board.free_points().iter().filter(|&reply| board.is_legal(reply)));
        }
        replies.into_iter().max_by_key(|&reply| {
            let plies = plans.answer(plan, reply).map(|sequel| plans.plies(sequel));
            (plies, board.threat(reply, attacker))
        })
    }
}

/// Whether `vcf` wins after a `reply` that makes no four, and no block makes one either.
fn play_out(
    sketch: &mut Sketch,
    plans: &Plans,
    defender: Colour,
    reply: Point,
    vcf: PlanId,
) -> bool {
    sketch.toggle(reply, defender);
    let wins = sketch.blocks_of_four(vcf.attack, !defender).is_some_and(|blocks| {
        blocks.into_iter().all(|block| {
            sketch.toggle(vcf.attack, !defender);
            let is_harmless = sketch.is_harmless(block, defender);
            let goes_on = |sequel| play_out(sketch, plans, defender, block, sequel);
            let wins = is_harmless && plans.answer(vcf, block).is_some_and(goes_on);
            sketch.toggle(vcf.attack, !defender);
            wins
        })
    });
    sketch.toggle(reply, defender);
    wins
}

//! A strategy as one of the solver's proofs, which list every move.

use std::{collections::HashMap, sync::Arc};

use pentad_core::{
    game::{Point, Position},
    solver::{Limit, Proof, ProofNode, Win},
};

use crate::{
    Checking, Strategy,
    check::{Checker, Memo, Scribe},
    leaves::Leaves,
    plan::{Plan, PlanStep},
};

impl Strategy {
    /// Checks the strategy on one thread, and gives all the moves that this took. The error is
    /// the limit that was reached, or none if the strategy is false.
    pub fn to_win(&self, limits: &Checking) -> Result<Win, Option<Limit>> {
        let began = pentad_core::time::Instant::now();
        let mut leaves = Leaves::new(&self.root, None, (limits.memory / 8).min(32 << 20));
        leaves.solver.limit(limits.time, &limits.control);
        let mut checker = Checker::new(&self.root, leaves, Arc::new(Memo::new(limits.memory / 4)));
        checker.scribe = Some(Scribe::new(limits.memory / 2));
        let lemma = checker.attack(&self.plan).map_err(|_| {
            let is_late = limits.time.is_some_and(|time| began.elapsed() >= time);
            limits.control.is_stopped().then_some(Limit::Stop).or(is_late.then_some(Limit::Time))
        })?;
        if checker.scribe.is_some_and(|scribe| scribe.is_full()) {
            return Err(Some(Limit::Memory));
        }
        let script = lemma.script.map_or(Plan::Fours, Plan::Step);
        let line = main_line(self.root.clone(), &script).ok_or(None)?;
        let mut proof = Proof::default();
        proof.nodes = script.step().map_or_else(|| vec![ProofNode::new(line[0])], nodes_of);
        Ok(Win::checked(line, lemma.plies.into(), proof))
    }
}

/// Numbers the steps, nearest first.
fn nodes_of<'a>(root: &'a Arc<PlanStep>) -> Vec<ProofNode> {
    let (mut order, mut numbers, mut nodes) = (vec![root], HashMap::new(), Vec::new());
    while let Some(&step) = order.get(nodes.len()) {
        let mut number = |script: &'a Plan| {
            let step = script.step()?;
            Some(*numbers.entry(step).or_insert_with(|| {
                order.push(step);
                order.len() - 1
            }))
        };
        let mut node = ProofNode::new(step.attack);
        node.replies =
            step.replies.iter().filter_map(|(at, it)| Some((*at, number(it)?))).collect();
        node.otherwise = number(&step.otherwise);
        nodes.push(node);
    }
    nodes
}

/// The attack against the longest defence, up to the five.
fn main_line(mut game: Position, mut script: &Plan) -> Option<Vec<Point>> {
    let (attacker, mut line) = (game.to_move(), Vec::new());
    loop {
        if let Some(five) = game.free_points().find(|&point| game.wins(point, attacker)) {
            line.push(five);
            return Some(line);
        }
        let step = script.step()?;
        game.play(step.attack).ok()?;
        let answer = |reply| step.listed(reply).unwrap_or(&step.otherwise);
        let legal = game.free_points().filter(|&reply| game.is_legal(reply));
        let reply = legal.max_by_key(|&reply| {
            (game.wins(reply, attacker), answer(reply).height(), step.listed(reply).is_some())
        })?;
        game.play(reply).ok()?;
        line.extend([step.attack, reply]);
        script = answer(reply);
    }
}

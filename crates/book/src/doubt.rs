//! A glance at believed wins before they are used, since a slip of the hand can store one.

use pentad_core::{
    game::Position,
    solver::{Kind, Solution, Solver, Task},
};

use crate::{Standing, Verdict, key::Place, node::Node, verdict::DISTANT_WIN};

const MEMORY: usize = 1 << 16;
const NODES: u64 = 1000;

/// Counts a believed winning move as a loss if the opponent then wins by fours.
pub fn doubt_wins(node: &mut Node, place: &Place, position: &Position) {
    let (mut solver, task) = (Solver::new(MEMORY), Task::new(Kind::Vcf).nodes(NODES));
    for link in &mut node.links {
        let is_believed = |it: &Verdict| it.wins() && it.standing == Standing::Believed;
        let Some(belief) = link.verdict.filter(is_believed) else { continue };
        let mut after = position.clone();
        if after.play(place.twins(link.spot)[0]).is_ok()
            && let Ok(Solution::Win(_)) = solver.solve(&after, &task)
        {
            link.verdict = Some(Verdict::unproved(-DISTANT_WIN, belief.effort));
        }
    }
}

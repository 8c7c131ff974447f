//! What a player of some skill does with a turn.

use pentad_core::{
    board::{Board, Threat},
    engine::Control,
    game::{Point, Position},
    score::{MAX_ESTIMATE, WIN},
};

use super::{dice::Dice, glance::Glance, reading::Reading, values::Prospects};

/// A rung's move.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// Where it plays.
    pub point: Point,
    /// A win if the move makes five, and otherwise a rough guess.
    pub score: i32,
    /// The plies that it read.
    pub depth: u32,
    /// The positions that it looked at.
    pub nodes: u64,
}

/// What sets one rung apart from the next. Chances are in a hundred.
#[derive(Clone, Copy)]
pub struct Skill {
    /// The chance of overlooking a line at a glance.
    pub oversight: i32,
    /// How far whim sways a glance.
    pub whim: i32,
    /// The chance of reading ahead, rather than playing at a glance.
    pub care: i32,
    /// How far it then reads.
    pub nodes: u64,
}

impl Skill {
    pub fn decide(
        self,
        position: &Position,
        is_allowed: &dyn Fn(Point) -> bool,
        seed: u64,
        control: &Control,
    ) -> Option<Decision> {
        let (mut board, dice) = (Board::from(position), Dice::new(seed, position));
        let is_open = |&point: &Point| board.is_legal(point) && is_allowed(point);
        let mut moves: Vec<_> = position.free_points().filter(is_open).collect();
        let makes_five = |&&point: &&Point| board.threat(point, board.to_move()) == Threat::Five;
        if let Some(&point) = moves.iter().find(makes_five) {
            return Some(Decision { point, score: WIN - 1, depth: 1, nodes: 1 });
        }

        let reads = !position.moves().is_empty() && dice.about(0).chance(self.care);
        let (oversight, whim) = if reads { (0, 0) } else { (self.oversight, self.whim) };
        let focus = position.moves().last().copied().unwrap_or(position.size().centre());
        Glance { board: &board, focus, oversight, whim, dice: dice.about(1) }.rank(&mut moves);
        let point = *moves.first()?;
        let score = Prospects::of(&board).value(board.to_move());
        let mut decision = Decision { point, score, depth: 1, nodes: 1 };
        if reads {
            let reading = Reading::new(&mut board, self.nodes, control);
            decision = reading.improve(decision, moves, dice.about(2));
        }
        // It reads too few moves to claim a forced win or loss.
        Some(Decision { score: decision.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), ..decision })
    }
}

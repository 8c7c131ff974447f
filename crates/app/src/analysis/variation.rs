use pentad_core::engine::{Line, Score};
use pentad_core::game::Point;
use pentad_core::score::{WIN, of_value, rounded};
use schemars::JsonSchema;
use serde::Serialize;

/// A move, its worth to the player who makes it, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "Written")]
#[schemars(with = "Written")]
pub struct Variation {
    /// The score for the player who makes the move.
    pub score: Score,
    /// Whether the win or loss in the score is certain, not one that pruned search believes.
    pub proved: bool,
    /// The move and its continuation; never empty.
    pub moves: Vec<Point>,
}

impl Variation {
    /// A move that ends the game, with this score.
    pub(super) fn ending(point: Point, score: i32) -> Self {
        Self { score: of_value(score), proved: score.abs() == WIN - 1, moves: vec![point] }
    }

    /// The move `point`, to which this is the best reply.
    pub(super) fn answering(&self, point: Point) -> Self {
        let is_decided = self.score.win_in().or(self.score.loss_in()).is_some();
        let one_ply = if is_decided { self.score.value().signum() } else { 0 };
        Self {
            score: of_value(one_ply - self.score.value()),
            // One winning reply refutes a move, but one losing reply proves nothing for it.
            proved: self.proved && self.score.win_in().is_some(),
            moves: [&[point], &self.moves[..]].concat(),
        }
    }

    /// The move itself.
    pub fn point(&self) -> Point {
        self.moves[0]
    }

    /// `proved win`, `believed loss` and so on, if the score is more than an estimate.
    pub fn claim(&self) -> Option<&'static str> {
        match (self.score.win_in(), self.score.loss_in(), self.proved) {
            (Some(_), _, true) => Some("proved win"),
            (Some(_), _, false) => Some("believed win"),
            (_, Some(_), true) => Some("proved loss"),
            (_, Some(_), false) => Some("believed loss"),
            _ => None,
        }
    }
}

impl From<&Line> for Variation {
    fn from(line: &Line) -> Self {
        let makes_five = line.score.win_in() == Some(1);
        Self { score: line.score, proved: line.proved || makes_five, moves: line.moves.clone() }
    }
}

/// A move, its worth to the player who makes it, and the play that is expected to follow.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Variation")]
struct Written {
    #[serde(rename = "move")]
    point: Point,
    /// 0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000.
    score: i32,
    /// From 0 to 1. A draw counts half.
    win_chance: f64,
    /// The plies to a forced win.
    win_in: Option<u32>,
    /// The plies to a forced loss.
    loss_in: Option<u32>,
    /// Whether that win or loss is proved, and not only believed.
    proved: bool,
    /// The move and its continuation.
    line: Vec<Point>,
}

impl From<Variation> for Written {
    fn from(Variation { score, proved, moves: line }: Variation) -> Self {
        let (win_chance, win_in, loss_in) =
            (rounded(score.win_chance()), score.win_in(), score.loss_in());
        Self { point: line[0], score: score.value(), win_chance, win_in, loss_in, proved, line }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_carries_back_to_the_loser_only() {
        let point = "a1".parse().unwrap();
        let loss = Variation::ending(point, WIN - 1).answering(point);
        assert_eq!((loss.score.loss_in(), loss.claim()), (Some(2), Some("proved loss")));
        let win = loss.answering(point);
        assert_eq!((win.score.win_in(), win.claim()), (Some(3), Some("believed win")));
        assert_eq!(Variation::ending(point, 70).answering(point).score, of_value(-70));
    }
}

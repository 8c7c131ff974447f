use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::engine::{Line, Score};
use crate::game::Point;
use crate::score::WIN;

/// A move, its worth to the player who makes it, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        Self { score: Score(score), proved: score.abs() == WIN - 1, moves: vec![point] }
    }

    /// The move `point`, to which this is the best reply.
    pub(super) fn answering(&self, point: Point) -> Self {
        let is_decided = self.score.win_in().or(self.score.loss_in()).is_some();
        let one_ply = if is_decided { self.score.0.signum() } else { 0 };
        Self {
            score: Score(one_ply - self.score.0),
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

impl Serialize for Variation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Variation", 7)?;
        fields.serialize_field("move", &self.point())?;
        fields.serialize_field("score", &self.score.value())?;
        fields.serialize_field("win_chance", &((self.score.win_chance() * 1e3).round() / 1e3))?;
        fields.serialize_field("win_in", &self.score.win_in())?;
        fields.serialize_field("loss_in", &self.score.loss_in())?;
        fields.serialize_field("proved", &self.proved)?;
        fields.serialize_field("line", &self.moves)?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_carries_back_to_the_loser_only() {
        let point = Point::ORIGIN;
        let loss = Variation::ending(point, WIN - 1).answering(point);
        assert_eq!((loss.score.loss_in(), loss.claim()), (Some(2), Some("proved loss")));
        let win = loss.answering(point);
        assert_eq!((win.score.win_in(), win.claim()), (Some(3), Some("believed win")));
        assert_eq!(Variation::ending(point, 70).answering(point).score, Score(-70));
    }
}

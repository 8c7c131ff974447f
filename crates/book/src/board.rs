//! What the stones alone say of a position. Nothing that a book holds can overrule it.

use pentad_core::{
    game::{Point, Position, Size, Stone},
    score::WIN,
};

use crate::key::Key;

impl Key {
    /// Whether a five stands or the board is full.
    pub fn is_over(&self) -> bool {
        self.if_decisive(5).is_some_and(|position| position.outcome().is_some())
    }

    /// The value of a finished game, or of one that the side to move ends with its next stone.
    pub fn evident_value(&self) -> Option<i16> {
        let position = self.if_decisive(4)?;
        let has_five = |side| {
            let is_in_five =
                |&at| position.stone(at) == Some(Stone::Live(side)) && position.wins(at, side);
            position.moves().iter().any(is_in_five)
        };
        // A five of the side to move is older than the last stone, so it came first.
        let value = match position.to_move() {
            us if has_five(us) => WIN,
            us if has_five(!us) => -WIN,
            _ if position.free_points().next().is_none() => 0,
            _ => fives(&position).next().map(|_| WIN - 1)?,
        };
        Some(value as i16)
    }

    /// The position, if it may be full or a side has `count` stones within five points of a line.
    /// This spares most positions of a large book the look at their board.
    fn if_decisive(&self, count: usize) -> Option<Position> {
        let blacks = self.turn_count().div_ceil(2);
        let is_near = blacks >= count
            && (self.turn_count() >= self.size().area()
                || has_row(self.turns().take(blacks).flatten(), count)
                || has_row(self.turns().skip(blacks).flatten(), count));
        is_near.then(|| self.setup().position().ok())?
    }
}

/// The points on which the side to move wins at once.
pub fn fives(position: &Position) -> impl Iterator<Item = Point> {
    position.free_points().filter(|&point| position.wins(point, position.to_move()))
}

fn has_row(stones: impl Iterator<Item = Point>, count: usize) -> bool {
    let mut rows = [0u64; Size::MAX_SIDE as usize + 4];
    stones.for_each(|stone| rows[usize::from(stone.y())] |= 1 << (stone.x() + 4));
    rows.windows(5).filter(|rows| rows[0] != 0).any(|rows| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(up, right): (usize, i32)| {
            // Bit x of `least[n]` says that the line from column x has more than n stones so far.
            let mut least = [rows[0], 0, 0, 0, 0];
            for step in 1..5 {
                let stones = rows[up * step].rotate_right((right * step as i32) as u32);
                (1..5).rev().for_each(|n| least[n] |= least[n - 1] & stones);
            }
            least[count - 1] != 0
        })
    })
}

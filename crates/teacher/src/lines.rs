//! Finished games, as a stream of numbers: the rule, the side and the count of moves, then for each
//! move its point and two bits about the position before it.

use pentad_core::game::{Point, Position, Rule, Size};

const SEARCHED: u16 = 1 << 14;
const OPEN: u16 = 1 << 15;

#[derive(Clone)]
pub struct Line {
    pub position: Position,
    /// The stones of each position that was searched, and whether it was open.
    pub searched: Vec<(usize, bool)>,
}

impl From<&Position> for Line {
    fn from(position: &Position) -> Self {
        Self { position: position.clone(), searched: Vec::new() }
    }
}

impl Line {
    pub fn is_unsearched(&self) -> bool {
        self.searched.is_empty()
    }

    pub fn mark(&mut self, stones: usize, is_open: bool) {
        self.searched.push((stones, is_open));
    }

    pub fn open(&self) -> impl Iterator<Item = usize> {
        self.searched.iter().filter(|&&(_, is_open)| is_open).map(|&(stones, _)| stones)
    }

    /// The position with its first `stones`.
    pub fn at(&self, stones: usize) -> Position {
        let (rule, size, moves) = (self.position.rule(), self.position.size(), self.position.moves());
        Position::from_moves(rule, size, &moves[..stones]).expect("these moves were played")
    }

    pub fn encode(&self) -> Vec<u16> {
        let mut moves: Vec<_> = self.position.moves().iter().map(|at| at.index() as u16).collect();
        for &(stones, is_open) in &self.searched {
            moves[stones] |= SEARCHED | if is_open { OPEN } else { 0 };
        }
        let (rule, side) = (self.position.rule() as u16, self.position.size().width().into());
        [&[rule, side, moves.len() as u16], &moves[..]].concat()
    }

    /// The line at the start of `numbers`, which then hold the rest.
    pub fn decode(numbers: &mut &[u16]) -> Option<Self> {
        let (&[rule, side, count], rest) = numbers.split_first_chunk()?;
        let (moves, rest) = rest.split_at_checked(count.into())?;
        let size = Size::new(side as u8, side as u8).ok()?;
        let mut line = Self::from(&Position::new(*Rule::ALL.get(usize::from(rule))?, size));
        for (stones, &number) in moves.iter().enumerate() {
            line.position.play(Point::from_index(usize::from(number) % Point::COUNT)).ok()?;
            if number & SEARCHED != 0 {
                line.mark(stones, number & OPEN != 0);
            }
        }
        *numbers = rest;
        Some(line)
    }
}

//! The stones of each row, column and diagonal, as two bits a point.

use super::Flank;
use crate::game::{Colour, Point, Position, Stone};

/// The edge and dead stones are 0, so that shifting a line brings in more edge.
const FREE: u64 = 0b11;
/// Edge points kept before each line's start.
const MARGIN: i32 = 5;

/// The change in a point's index for one step in each direction.
pub const STEPS: [i32; 4] =
    [1, Point::STRIDE as i32, 1 + Point::STRIDE as i32, 1 - Point::STRIDE as i32];

/// The bits that turn a free point into a stone of this colour, and back.
const fn toggle(colour: Colour) -> u64 {
    FREE ^ (1 + colour as u64)
}

/// The point `steps` away in a direction, which the caller knows to be on the board.
#[inline]
pub fn along(point: Point, direction: usize, steps: i32) -> Point {
    Point::from_index((point.index() as i32 + steps * STEPS[direction]) as usize)
}

/// The direction from one point to another, and the steps it takes, if they share a line.
#[inline]
pub fn bearing(from: Point, to: Point) -> Option<(usize, i32)> {
    let dx = i32::from(to.x()) - i32::from(from.x());
    let dy = i32::from(to.y()) - i32::from(from.y());
    match (dx, dy) {
        (_, 0) => Some((0, dx)),
        (0, _) => Some((1, dy)),
        _ if dx == dy => Some((2, dx)),
        _ if dx == -dy => Some((3, dx)),
        _ => None,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([[u64; 64]; 4]);

impl Lines {
    pub fn new(position: &Position) -> Self {
        let mut lines = Self([[0; 64]; 4]);
        for point in position.size().points() {
            match position.stone(point) {
                None => lines.flip(point, FREE),
                Some(Stone::Live(colour)) => lines.flip(point, FREE ^ toggle(colour)),
                Some(Stone::Dead) => {}
            }
        }
        lines
    }

    /// Puts a stone on a free point, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        self.flip(point, toggle(colour));
    }

    #[inline]
    fn flip(&mut self, point: Point, bits: u64) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.0[direction][line] ^= bits << (2 * (place + MARGIN as u32));
        }
    }

    #[inline]
    pub fn stretch(&self, point: Point, direction: usize) -> Stretch {
        let (line, place) = locate(point, direction);
        Stretch(self.0[direction][line].rotate_right(2 * place))
    }
}

/// Which line of a direction holds a point, and how far along.
#[inline]
fn locate(point: Point, direction: usize) -> (usize, u32) {
    let (x, y) = (usize::from(point.x()), usize::from(point.y()));
    let (line, place) = [(y, x), (x, y), (x + 31 - y, x), (x + y, x)][direction];
    (line, place as u32)
}

/// A line, turned so that its low bits hold the eleven points around a centre.
#[derive(Clone, Copy, Debug)]
pub struct Stretch(u64);

impl Stretch {
    /// The five points before the centre.
    #[inline]
    pub fn before(self) -> usize {
        (self.0 & 1023) as usize
    }

    /// The five points after the centre.
    #[inline]
    pub fn after(self) -> usize {
        (self.0 >> 12 & 1023) as usize
    }

    /// The same line around the point `steps` further on.
    #[inline]
    pub fn shifted(self, steps: i32) -> Self {
        Self(self.0.rotate_right((2 * steps) as u32))
    }

    /// The line with a stone on the free point that is `steps`, at most five, from the centre.
    #[inline]
    pub fn with(self, steps: i32, colour: Colour) -> Self {
        Self(self.0 ^ toggle(colour) << (2 * (steps + MARGIN)))
    }

    #[inline]
    pub fn holds(self, steps: i32, colour: Colour) -> bool {
        self.0 >> (2 * (steps + MARGIN)) & 3 == FREE ^ toggle(colour)
    }

    #[inline]
    pub fn is_free(self, steps: i32) -> bool {
        self.0 >> (2 * (steps + MARGIN)) & 3 == FREE
    }

    /// Bit `2 * (steps + 5)` for each free point within `reach` of the centre, but not on it.
    #[inline]
    fn free_bits(self, reach: usize) -> u64 {
        let near = if reach == 4 { 0x05_5154 } else { 0x15_5155 };
        self.0 & self.0 >> 1 & near
    }

    /// The steps to each of the [`free_bits`](Self::free_bits).
    #[inline]
    pub fn free_steps(self, reach: usize) -> impl Iterator<Item = i32> + use<> {
        steps_of(self.free_bits(reach))
    }

    /// The points at the [`free_steps`](Self::free_steps) from `centre`, each with its own stretch.
    #[inline]
    pub fn free_neighbours(
        self,
        centre: Point,
        direction: usize,
        reach: usize,
    ) -> impl Iterator<Item = (Point, Self)> {
        let step = STEPS[direction] as usize;
        let first = centre.index().wrapping_sub(step.wrapping_mul(MARGIN as usize));
        let Self(around_first) = self.shifted(-MARGIN);
        super::point_set::ones(self.free_bits(reach)).map(move |bit| {
            let index = first.wrapping_add(step.wrapping_mul(bit / 2)) % Point::COUNT;
            (Point::from_index(index), Self(around_first.rotate_right(bit as u32)))
        })
    }

    /// Those of the [`free_steps`](Self::free_steps) that are `wanted`. All are asked about first,
    /// which spares a branch for each that could not be predicted.
    #[inline]
    pub fn free_steps_where<Wanted: Fn(i32) -> bool>(
        self,
        reach: usize,
        wanted: Wanted,
    ) -> impl Iterator<Item = i32> + use<Wanted> {
        let bit = |steps: i32| u64::from(wanted(steps)) << (2 * (steps + MARGIN));
        let mut bits = [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().fold(0, |bits, at| bits | bit(at));
        if reach > 4 {
            bits |= bit(-5) | bit(5);
        }
        steps_of(bits & self.free_bits(reach))
    }
}

#[inline]
fn steps_of(bits: u64) -> impl Iterator<Item = i32> {
    super::point_set::ones(bits).map(|bit| bit as i32 / 2 - MARGIN)
}

pub fn flank_before(bits: usize) -> Flank {
    flank(bits, (0..5).rev())
}

pub fn flank_after(bits: usize) -> Flank {
    flank(bits, 0..5)
}

fn flank(bits: usize, outwards: impl Iterator<Item = usize>) -> Flank {
    let codes = outwards.map(|place| bits >> (2 * place) & 3).take_while(|&code| code != 0);
    Flank::new(codes.map(|code| Colour::BOTH.get(code - 1).copied()))
}

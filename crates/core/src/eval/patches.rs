//! Where features and patches lie.
//!
//! The board is cut into tiles of 2×2 points. A patch is 2×2 tiles, so patches overlap, and each
//! point is among the central four of just one. Patch `(i, j)` ends with tile `(i, j)`. Its centre,
//! which is a corner from each of its tiles, is added once more with a learnt weight.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{layout::Vector, weights::PATCH};
use crate::{
    board::Window,
    game::{Point, Size},
};

/// The features of every point. An odd row length spreads a board over all of the cache's sets.
#[derive(Clone, Copy, Zeroable)]
pub struct Features(pub [[Vector; Point::STRIDE + 1]; Point::STRIDE]);

impl Features {
    #[inline]
    pub fn at(&self, point: Point) -> &Vector {
        &self.0[usize::from(point.y())][usize::from(point.x())]
    }

    #[inline]
    pub fn at_mut(&mut self, point: Point) -> &mut Vector {
        &mut self.0[usize::from(point.y())][usize::from(point.x())]
    }

    /// The four points of each tile in part of a row of tiles, in reading order.
    #[inline]
    pub fn tiles(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = [&Vector; 4]> {
        let pairs = |y: usize| &self.0[y].as_chunks::<2>().0[columns.clone()];
        std::iter::zip(pairs(2 * row), pairs(2 * row + 1)).map(|([a, b], [c, d])| [a, b, c, d])
    }
}

/// The weighted sum of the first [`PATCH`] features of sixteen points, shifted up by
/// [`FINE_BITS`](super::weights::FINE_BITS).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Patch(pub [i16; PATCH]);

/// The most patches along a side.
pub const SIDE: usize = Point::STRIDE / 2 + 1;

#[derive(Clone, Copy, Zeroable)]
pub struct Patches(pub [[Patch; SIDE]; SIDE]);

impl Patches {
    #[inline]
    pub fn around(&self, point: Point) -> &Patch {
        let [column, row] = patch_around(point);
        &self.0[row][column]
    }
}

/// The column and row of the patch that has a point at its centre.
#[inline]
pub fn patch_around(point: Point) -> [usize; 2] {
    [point.x(), point.y()].map(|place| (usize::from(place) + 1) >> 1)
}

/// A rectangle that holds every point with features.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    least: [u8; 2],
    most: [u8; 2],
}

impl Extent {
    pub const EMPTY: Self = Self { least: [u8::MAX; 2], most: [0; 2] };

    pub fn with_point(self, point: Point) -> Self {
        self.with([point.x(), point.y()], [point.x(), point.y()])
    }

    /// Grown to hold the points whose windows see a stone.
    #[inline]
    pub fn with_stone(self, stone: Point, size: Size) -> Self {
        const REACH: u8 = Window::REACH as u8;
        let (x, y) = (stone.x(), stone.y());
        self.with(
            [x.saturating_sub(REACH), y.saturating_sub(REACH)],
            [(x + REACH).min(size.width() - 1), (y + REACH).min(size.height() - 1)],
        )
    }

    #[inline]
    fn with(self, least: [u8; 2], most: [u8; 2]) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(most[axis])),
        }
    }

    /// The columns and the rows of the patches that touch it.
    #[inline]
    pub fn patches(self) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let end = usize::from(self.most[axis] / 2) + 2;
            usize::from(self.least[axis] / 2).min(end)..end
        })
    }
}

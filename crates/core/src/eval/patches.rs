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

/// Half of a point's features.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Half(pub [i8; PATCH]);

/// The features of every point: those that patches sum, and apart from them the gates, which a sweep
/// then need not drag through the cache.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Features([[Half; Point::COUNT]; 2]);

impl Features {
    #[inline]
    pub fn at(&self, point: Point) -> Vector {
        bytemuck::cast([self.0[0][point.index()], self.0[1][point.index()]])
    }

    #[inline]
    pub fn set(&mut self, point: Point, features: Vector) {
        [self.0[0][point.index()], self.0[1][point.index()]] = bytemuck::cast(features);
    }

    /// What the four points of each tile in part of a row of tiles add to patches, in reading order.
    #[inline]
    pub fn tiles(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = [&Half; 4]> {
        let rows = self.0[0].as_chunks::<{ Point::STRIDE }>().0;
        let pairs = |y: usize| &rows[y].as_chunks::<2>().0[columns.clone()];
        std::iter::zip(pairs(2 * row), pairs(2 * row + 1)).map(|([a, b], [c, d])| [a, b, c, d])
    }
}

/// The weighted sum of the first [`PATCH`] features of sixteen points, shifted up by
/// [`FINE_BITS`](super::weights::FINE_BITS). Each kernel keeps them in the order that suits it.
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
        static INDICES: [u16; Point::COUNT] = {
            let (mut indices, mut index) = ([0; _], 0);
            while index < Point::COUNT {
                let [column, row] = patch_around(Point::from_index(index));
                indices[index] = (row * SIDE + column) as u16;
                index += 1;
            }
            indices
        };
        &self.0.as_flattened()[usize::from(INDICES[point.index()])]
    }
}

/// The column and row of the patch that has a point at its centre.
#[inline]
pub const fn patch_around(point: Point) -> [usize; 2] {
    [point.x().div_ceil(2) as usize, point.y().div_ceil(2) as usize]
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

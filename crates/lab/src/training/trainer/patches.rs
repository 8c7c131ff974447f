//! Tiles and patches in floats, forward and backward. `eval::patches` explains them.

use std::iter::zip;

use bytemuck::cast;
use pentad_core::{
    eval::{
        patches::{Extent, SIDE, patch_around},
        weights,
    },
    game::Point,
};

use super::{
    arithmetic::{Row, ZERO},
    examples::Site,
    rows::TILE_LIMIT,
};

/// The grid has a border, so that every tile and patch has neighbours.
const STRIDE: usize = SIDE + 2;

/// Turns both sides' features into what patches sum and the gates, or those back again.
#[inline(always)]
pub fn regroup([a, b]: [Row; 2]) -> [Row; 2] {
    cast(weights::regroup([a.0, b.0]))
}

#[inline(always)]
fn place([column, row]: [usize; 2]) -> usize {
    (row + 1) * STRIDE + column + 1
}

#[inline(always)]
fn tile_of(point: Point) -> usize {
    place([usize::from(point.x() / 2), usize::from(point.y() / 2)])
}

/// What lies at each place: the values, or their gradients.
struct Planes {
    tiles: Vec<Row>,
    centres: Vec<Row>,
    patches: Vec<Row>,
}

impl Default for Planes {
    fn default() -> Self {
        let [tiles, centres, patches] = [(); _].map(|()| vec![ZERO; STRIDE * STRIDE]);
        Self { tiles, centres, patches }
    }
}

#[derive(Default)]
pub struct PatchGrid {
    /// The places of the patches that hold any site. All other tiles and centres are zero.
    places: Vec<usize>,
    values: Planes,
    gradients: Planes,
}

impl PatchGrid {
    /// Sums the patches, and returns the sum of their squares and their peaks.
    #[inline(always)]
    pub fn sweep(&mut self, sites: &[Site], features: &[[Row; 2]], weights: Row) -> [Row; 2] {
        let Planes { tiles, centres, patches } = &mut self.values;
        for place in self.places.drain(..) {
            (tiles[place], centres[place]) = (ZERO, ZERO);
        }
        let mut extent = Extent::EMPTY;
        for (site, &features) in zip(sites, features) {
            let [summed, _] = regroup(features);
            tiles[tile_of(site.point)] += summed;
            centres[place(patch_around(site.point))] += summed;
            extent = extent.with_point(site.point);
        }
        let [columns, rows] = extent.patches();
        for row in rows {
            self.places.extend(columns.clone().map(|column| place([column, row])));
        }
        let (mut squares, mut peaks) = (ZERO, ZERO);
        for &place in &self.places {
            tiles[place] = tiles[place].clamped(0.0, TILE_LIMIT);
            centres[place] = centres[place].clamped(0.0, TILE_LIMIT);
            let pair = |end: usize| tiles[end - 1] + tiles[end];
            let patch = pair(place - STRIDE) + pair(place) + centres[place] * weights;
            patches[place] = patch;
            squares += patch * patch;
            peaks = peaks.with(patch, |peak, value| if value > peak { value } else { peak });
        }
        [squares, peaks]
    }

    #[inline(always)]
    pub fn around(&self, point: Point) -> Row {
        self.values.patches[place(patch_around(point))]
    }

    /// Starts the patches' gradients from those of what [`sweep`](Self::sweep) returned.
    #[inline(always)]
    pub fn back_to_patches(&mut self, peaks: Row, [to_squares, mut to_peaks]: [Row; 2]) {
        for &place in &self.places {
            let patch = self.values.patches[place];
            // Of several patches that reach a peak, the first gets its gradient.
            let taken = to_peaks.with(patch - peaks, |to, lag| if lag == 0.0 { to } else { 0.0 });
            to_peaks = to_peaks - taken;
            self.gradients.patches[place] = to_squares * patch * 2.0 + taken;
        }
    }

    #[inline(always)]
    pub fn gradient_around(&mut self, point: Point) -> &mut Row {
        &mut self.gradients.patches[place(patch_around(point))]
    }

    /// Returns the gradient of the centres' `weights`.
    #[inline(always)]
    pub fn back_to_tiles(&mut self, weights: Row) -> Row {
        let (Planes { tiles, centres, patches }, mut to_weights) = (&mut self.gradients, ZERO);
        for &place in &self.places {
            let pair = |start: usize| patches[start] + patches[start + 1];
            let (tile, centre) = (self.values.tiles[place], self.values.centres[place]);
            tiles[place] =
                (pair(place) + pair(place + STRIDE)).where_between(tile, 0.0, TILE_LIMIT);
            centres[place] = (patches[place] * weights).where_between(centre, 0.0, TILE_LIMIT);
            to_weights += patches[place] * centre;
        }
        to_weights
    }

    /// The gradient of what a point adds to the patches.
    #[inline(always)]
    pub fn gradient_at(&self, point: Point) -> Row {
        self.gradients.tiles[tile_of(point)] + self.gradients.centres[place(patch_around(point))]
    }
}

//! Tiles and patches in floats, forward and backward. `eval::patches` explains them.

use std::iter::zip;

use pentad_core::{
    eval::{
        patches::{Extent, SIDE, patch_around},
        weights::regroup,
    },
    game::Point,
};

use super::{
    arithmetic::{add, clamped, product, scaled, where_active},
    examples::Site,
    rows::{Row, TILE_LIMIT, ZERO},
};

/// The grids have a border, so that every tile and patch has neighbours.
const STRIDE: usize = SIDE + 2;
/// How far before a patch its four tiles lie, and so how far after a tile its four patches.
const SQUARE: [usize; 4] = [0, 1, STRIDE, STRIDE + 1];

#[inline(always)]
pub fn gates_of(features: &[Row; 2]) -> Row {
    regroup(*features)[1]
}

fn place([column, row]: [usize; 2]) -> usize {
    (row + 1) * STRIDE + column + 1
}

fn tile_of(point: Point) -> usize {
    place([point.x(), point.y()].map(|place| usize::from(place / 2)))
}

pub struct Grid {
    /// The places of the patches that hold any site. All other tiles are zero.
    places: Vec<usize>,
    tiles: Vec<Row>,
    patches: Vec<Row>,
    to_tiles: Vec<Row>,
    to_patches: Vec<Row>,
}

impl Default for Grid {
    fn default() -> Self {
        let [tiles, patches, to_tiles, to_patches] = [(); 4].map(|()| vec![ZERO; STRIDE * STRIDE]);
        Self { places: Vec::new(), tiles, patches, to_tiles, to_patches }
    }
}

impl Grid {
    /// Sums the patches, and returns the sum of their squares.
    #[inline(always)]
    pub fn sweep(&mut self, sites: &[Site], features: &[[Row; 2]]) -> Row {
        self.places.drain(..).for_each(|place| self.tiles[place] = ZERO);
        let mut extent = Extent::EMPTY;
        for (site, features) in zip(sites, features) {
            add(&mut self.tiles[tile_of(site.point)], &regroup(*features)[0]);
            extent = extent.with_point(site.point);
        }
        let [columns, rows] = extent.patches();
        for row in rows {
            self.places.extend(columns.clone().map(|column| place([column, row])));
        }
        let mut squares = ZERO;
        for &place in &self.places {
            self.tiles[place] = clamped(self.tiles[place], TILE_LIMIT);
            let mut patch = ZERO;
            for step in SQUARE {
                add(&mut patch, &self.tiles[place - step]);
            }
            self.patches[place] = patch;
            add(&mut squares, &product(&patch, &patch));
        }
        squares
    }

    #[inline(always)]
    pub fn around(&self, point: Point) -> &Row {
        &self.patches[place(patch_around(point))]
    }

    /// Starts the patches' gradients from that of the sum of their squares.
    #[inline(always)]
    pub fn back_from_squares(&mut self, to_squares: &Row) {
        let twice = scaled(to_squares, 2.0);
        for &place in &self.places {
            self.to_patches[place] = product(&twice, &self.patches[place]);
        }
    }

    #[inline(always)]
    pub fn gradient_around(&mut self, point: Point) -> &mut Row {
        &mut self.to_patches[place(patch_around(point))]
    }

    #[inline(always)]
    pub fn back_to_tiles(&mut self) {
        for &place in &self.places {
            let mut gradient = ZERO;
            for step in SQUARE {
                add(&mut gradient, &self.to_patches[place + step]);
            }
            self.to_tiles[place] = where_active(&gradient, &self.tiles[place], TILE_LIMIT);
        }
    }

    #[inline(always)]
    pub fn tile_gradient(&self, point: Point) -> &Row {
        &self.to_tiles[tile_of(point)]
    }
}

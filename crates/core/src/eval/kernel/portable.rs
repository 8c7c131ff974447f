//! The kernels in plain Rust: the definition that the vector versions must match.

use std::{iter::zip, mem::replace};

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, LAYER_BITS, Layer,
    PATCH, Patches, Point, Pool, Rows, SIDE, Summary, Vector, ones,
};

pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    for (&point, old) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let [a, b, c, d] = cell.windows.map(|window| &rows.windows[window.index()].0);
        let threats = &rows.threats[usize::from(cell.threats)].0;
        // Saturating sums depend on their order. This one is the same however the board is turned.
        let new = Vector(std::array::from_fn(|i| {
            let lines = a[i].saturating_add(b[i]).saturating_add(c[i].saturating_add(d[i]));
            lines.saturating_add(threats[i]).max(0)
        }));
        *old = features.at(point);
        features.set(point, new);
        for (sum, (new, old)) in zip(pool.iter_mut(), zip(new.0, old.0)) {
            *sum = sum.wrapping_add_signed((new - old).into());
        }
    }
}

#[inline]
pub fn restore(features: &mut Features, points: &[Point], replaced: &[Vector]) {
    zip(points, replaced).for_each(|(&point, old)| features.set(point, *old));
}

/// What a patch takes over from the one to its left, and from the one above.
#[derive(Clone, Copy, Default)]
struct Carried {
    /// From the left a tile, and from above two.
    tiles: [i16; PATCH],
    /// From the left that tile's two right points, and from above the centre's upper two together.
    corners: [[u8; PATCH]; 2],
}

pub fn sweep(
    features: &Features,
    extent: Extent,
    weights: &[i16; PATCH],
    patches: &mut Patches,
) -> Summary {
    let [columns, rows] = extent.patches();
    let ([mut squares, mut peaks], mut above) = ([[0u16; PATCH]; 2], [Carried::default(); SIDE]);
    for row in rows {
        let mut left = Carried::default();
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            for i in 0..PATCH {
                let [a, b, c, d] = points.map(|point| point.0[i] as u8);
                let tile = i16::from((a + b).saturating_add(c + d));
                let pair = tile + replace(&mut left.tiles[i], tile);
                let sum = pair + replace(&mut above.tiles[i], pair);
                let upper = a + replace(&mut left.corners[0][i], b);
                let lower = c + replace(&mut left.corners[1][i], d);
                let centre = upper.saturating_add(replace(&mut above.corners[0][i], lower));
                let sum = (sum << FINE_BITS) + times(i16::from(centre) << CENTRE_SHIFT, weights[i]);
                patch.0[i] = sum;
                squares[i] = squares[i].saturating_add(times(sum, sum) as u16);
                peaks[i] = peaks[i].max(sum.max(0) as u16);
            }
        }
    }
    [squares, peaks]
}

pub fn forward<const PAIRS: usize, const OUT: usize>(
    layer: &Layer<PAIRS, OUT>,
    input: &[[i16; 2]; PAIRS],
    active: u64,
    low: i16,
    high: i16,
) -> [i16; OUT] {
    let mut sums = layer.biases;
    for (block, sums) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        // The compiler does not find the multiplication in pairs by itself.
        let mut fours: [i32x4; 8] = cast(*sums);
        for index in ones(active) {
            let (pair, weights) = (input[index], &layer.weights[index]);
            let weights: [i16x8; 8] = cast(weights.as_chunks::<32>().0[block]);
            zip(&mut fours, weights)
                .for_each(|(sum, weights)| *sum += weights.dot(cast([pair; 4])));
        }
        *sums = cast(fours);
    }
    sums.map(|sum| (sum >> LAYER_BITS).clamp(low.into(), high.into()) as i16)
}

pub fn project(
    features: &Features,
    patches: &Patches,
    direction: &Direction,
    points: &[Point],
    out: &mut [i32],
) {
    let direction: [i16x8; 12] = cast(*direction);
    for (&point, out) in zip(points, out) {
        let (features, patch) = (features.at(point).0, &patches.around(point).0);
        let own = features.map(i16::from);
        let gated: [i16; PATCH] =
            std::array::from_fn(|i| times(own[PATCH + i] << (15 - GATE_BITS), patch[i]));
        let (own, gated): ([i16x8; 8], [i16x8; 4]) = (cast(own), cast(gated));
        let dot = |inputs: &[i16x8], weights: &[i16x8]| -> i32x4 {
            zip(inputs, weights).map(|(input, &weights)| input.dot(weights)).sum()
        };
        *out = (dot(&own, &direction[..8]) + dot(&gated, &direction[8..])).reduce_add();
    }
}

/// A product, less its lowest 15 bits, rounded to the nearest.
#[inline]
fn times(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

//! The kernels for WebAssembly with 128-bit SIMD.

use std::{arch::wasm32::*, iter::zip, mem::replace};

use bytemuck::{cast, cast_ref};

// The portable layers already multiply in pairs, by the one instruction that there is for it.
pub use super::portable::{forward, restore};
use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, PATCH, Patches, Point,
    Pool, Rows, SIDE, Summary, Vector, WIDTH,
};

/// The registers that a [`Vector`] fills.
const REGISTERS: usize = WIDTH / 16;
type Registers = [v128; REGISTERS];

#[inline]
fn registers(vector: &Vector) -> &Registers {
    cast_ref(vector)
}

#[inline]
fn widened(bytes: v128) -> [v128; 2] {
    [u16x8_extend_low_u8x16(bytes), u16x8_extend_high_u8x16(bytes)]
}

pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    let mut sums: [[v128; 2]; REGISTERS] = cast(*pool);
    for (&point, replaced) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let row = |line: usize| registers(&rows.windows[cell.windows[line].index()]);
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let threats = registers(&rows.threats[usize::from(cell.threats)]);
        let mut kept: Registers = cast(features.at(point));
        let replaced: &mut Registers = bytemuck::cast_mut(replaced);
        for i in 0..REGISTERS {
            let lines = i8x16_add_sat(i8x16_add_sat(a[i], b[i]), i8x16_add_sat(c[i], d[i]));
            let new = i8x16_max(i8x16_add_sat(lines, threats[i]), i8x16_splat(0));
            replaced[i] = replace(&mut kept[i], new);
            let ([low, high], change) = (sums[i], i8x16_sub(new, replaced[i]));
            sums[i] = [
                i16x8_add(low, i16x8_extend_low_i8x16(change)),
                i16x8_add(high, i16x8_extend_high_i8x16(change)),
            ];
        }
        features.set(point, cast(kept));
    }
    *pool = cast(sums);
}

pub fn sweep(
    features: &Features,
    extent: Extent,
    weights: &[i16; PATCH],
    patches: &mut Patches,
) -> Summary {
    let ([columns, rows], zero) = (extent.patches(), u16x8_splat(0));
    let (weights, zeros): ([v128; 4], _) = (cast(*weights), [zero; 4]);
    let (mut squares, mut peaks, mut above) = (zeros, zeros, [(zeros, [zero; 2]); SIDE]);
    for row in rows {
        let (mut left, mut corners) = (zeros, [[zero; 2]; 2]);
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            let mut sums = zeros;
            for (half, corners) in corners.iter_mut().enumerate() {
                let [a, b, c, d] = points.map(|point| cast_ref::<_, [v128; 2]>(point)[half]);
                let tiles = widened(u8x16_add_sat(u8x16_add(a, b), u8x16_add(c, d)));
                let upper = u8x16_add(a, replace(&mut corners[0], b));
                let lower = u8x16_add(c, replace(&mut corners[1], d));
                let centres = widened(u8x16_add_sat(upper, replace(&mut above.1[half], lower)));
                for part in 0..2 {
                    let (i, tile) = (2 * half + part, tiles[part]);
                    let pair = i16x8_add(tile, replace(&mut left[i], tile));
                    let sum = i16x8_add(pair, replace(&mut above.0[i], pair));
                    let centre = i16x8_shl(centres[part], CENTRE_SHIFT as u32);
                    let sum = i16x8_shl(sum, FINE_BITS as u32);
                    sums[i] = i16x8_add(sum, i16x8_q15mulr_sat(centre, weights[i]));
                    squares[i] = u16x8_add_sat(squares[i], i16x8_q15mulr_sat(sums[i], sums[i]));
                    peaks[i] = i16x8_max(peaks[i], sums[i]);
                }
            }
            *patch = cast(sums);
        }
    }
    cast([squares, peaks])
}

pub fn project(
    features: &Features,
    patches: &Patches,
    direction: &Direction,
    points: &[Point],
    out: &mut [i32],
) {
    let direction: [[v128; 2]; 6] = cast(*direction);
    let term = |[low, high]: [v128; 2], i: usize| {
        i32x4_add(i32x4_dot_i16x8(low, direction[i][0]), i32x4_dot_i16x8(high, direction[i][1]))
    };
    for (&point, out) in zip(points, out) {
        let features: Registers = cast(features.at(point));
        let own = |i: usize| widened(features[i]);
        let patch: &[[v128; 2]; 2] = cast_ref(patches.around(point));
        let times = |gate, sum| i16x8_q15mulr_sat(i16x8_shl(gate, 15 - GATE_BITS as u32), sum);
        let gated =
            |i: usize| [times(own(2 + i)[0], patch[i][0]), times(own(2 + i)[1], patch[i][1])];
        let two = |a, b, i: usize| i32x4_add(term(a, i), term(b, i + 1));
        let features = i32x4_add(two(own(0), own(1), 0), two(own(2), own(3), 2));
        let sums = i32x4_add(features, two(gated(0), gated(1), 4));
        let halves = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        *out = i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves));
    }
}

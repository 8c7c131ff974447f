//! The kernels for 64-bit ARM processors.

use std::{arch::aarch64::*, iter::zip, mem::replace};

use bytemuck::cast;

use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, LAYER_BITS, Layer,
    PATCH, Patches, Point, Pool, Rows, SIDE, Summary, Vector, WIDTH, ones,
};

/// The registers that a [`Vector`] fills.
const REGISTERS: usize = WIDTH / 16;
type Registers = [int8x16_t; REGISTERS];

#[target_feature(enable = "neon")]
pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    let mut sums: [[int16x8_t; 2]; REGISTERS] = cast(*pool);
    for (&point, replaced) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let row = |line: usize| -> Registers { cast(rows.windows[cell.windows[line].index()]) };
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let threats: Registers = cast(rows.threats[usize::from(cell.threats)]);
        let old: Registers = cast(features.at(point));
        let mut new = old;
        for i in 0..REGISTERS {
            let lines = vqaddq_s8(vqaddq_s8(a[i], b[i]), vqaddq_s8(c[i], d[i]));
            new[i] = vmaxq_s8(vqaddq_s8(lines, threats[i]), vdupq_n_s8(0));
            let change = vsubq_s8(new[i], old[i]);
            sums[i] =
                [vaddw_s8(sums[i][0], vget_low_s8(change)), vaddw_high_s8(sums[i][1], change)];
        }
        *replaced = cast(old);
        features.set(point, cast(new));
    }
    *pool = cast(sums);
}

#[target_feature(enable = "neon")]
pub fn restore(features: &mut Features, points: &[Point], replaced: &[Vector]) {
    super::portable::restore(features, points, replaced);
}

#[target_feature(enable = "neon")]
pub fn sweep(
    features: &Features,
    extent: Extent,
    weights: &[i16; PATCH],
    patches: &mut Patches,
) -> Summary {
    let [columns, rows] = extent.patches();
    let (zeros, no_bytes) = ([vdupq_n_s16(0); 4], [vdupq_n_u8(0); 2]);
    let (mut squares, mut peaks) = ([vdupq_n_u16(0); 4], zeros);
    let (weights, mut above): ([int16x8_t; 4], _) = (cast(*weights), [(zeros, no_bytes); SIDE]);
    let widened =
        |bytes| -> [int16x8_t; 2] { cast([vmovl_u8(vget_low_u8(bytes)), vmovl_high_u8(bytes)]) };
    for row in rows {
        let (mut left, mut corners) = (zeros, [no_bytes; 2]);
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            let mut sums = zeros;
            for (half, corners) in corners.iter_mut().enumerate() {
                let [a, b, c, d] = points.map(|point| cast::<_, [uint8x16_t; 2]>(*point)[half]);
                let tiles = widened(vqaddq_u8(vaddq_u8(a, b), vaddq_u8(c, d)));
                let upper = vaddq_u8(a, replace(&mut corners[0], b));
                let lower = vaddq_u8(c, replace(&mut corners[1], d));
                let centres = widened(vqaddq_u8(upper, replace(&mut above.1[half], lower)));
                for (i, (tile, centre)) in zip(2 * half.., zip(tiles, centres)) {
                    let pair = vaddq_s16(tile, replace(&mut left[i], tile));
                    let sum = vaddq_s16(pair, replace(&mut above.0[i], pair));
                    let centre = vqrdmulhq_s16(vshlq_n_s16::<CENTRE_SHIFT>(centre), weights[i]);
                    sums[i] = vaddq_s16(vshlq_n_s16::<FINE_BITS>(sum), centre);
                    squares[i] = vqaddq_u16(squares[i], cast(vqrdmulhq_s16(sums[i], sums[i])));
                    peaks[i] = vmaxq_s16(peaks[i], sums[i]);
                }
            }
            *patch = cast(sums);
        }
    }
    [cast(squares), cast(peaks)]
}

#[target_feature(enable = "neon")]
pub fn forward<const PAIRS: usize, const OUT: usize>(
    layer: &Layer<PAIRS, OUT>,
    input: &[[i16; 2]; PAIRS],
    active: u64,
    low: i16,
    high: i16,
) -> [i16; OUT] {
    let (shift, low, high) = (vdupq_n_s32(-LAYER_BITS), vdupq_n_s16(low), vdupq_n_s16(high));
    let mut out = [0; OUT];
    for (block, out) in out.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        // A pair's two products stay in neighbouring lanes until the end.
        let mut sums = [[vdupq_n_s32(0); 2]; 8];
        for index in ones(active) {
            let (pair, weights) = (input[index], &layer.weights[index]);
            let pair = vreinterpretq_s16_s32(vdupq_n_s32(cast(pair)));
            let weights: [int16x8_t; 8] = cast(weights.as_chunks::<32>().0[block]);
            for ([first, second], weight) in zip(&mut sums, weights) {
                *first = vmlal_s16(*first, vget_low_s16(weight), vget_low_s16(pair));
                *second = vmlal_high_s16(*second, weight, pair);
            }
        }
        let biases: [int32x4_t; 8] = cast(layer.biases.as_chunks::<32>().0[block]);
        let narrow = |i: usize| {
            let sum = vaddq_s32(vpaddq_s32(sums[i][0], sums[i][1]), biases[i]);
            vqmovn_s32(vshlq_s32(sum, shift))
        };
        let clamped = |i| vminq_s16(vmaxq_s16(vcombine_s16(narrow(i), narrow(i + 1)), low), high);
        *out = cast([clamped(0), clamped(2), clamped(4), clamped(6)]);
    }
    out
}

#[target_feature(enable = "neon")]
pub fn project(
    features: &Features,
    patches: &Patches,
    direction: &Direction,
    points: &[Point],
    out: &mut [i32],
) {
    let direction: [int16x8_t; 12] = cast(*direction);
    for (&point, out) in zip(points, out) {
        let features: [int8x8_t; 8] = cast(features.at(point));
        let patch: [int16x8_t; 4] = cast(*patches.around(point));
        let gated = |i: usize| {
            vqrdmulhq_s16(vshlq_n_s16::<{ 15 - GATE_BITS }>(vmovl_s8(features[4 + i])), patch[i])
        };
        let mut sums = vdupq_n_s32(0);
        for (i, &weights) in direction.iter().enumerate() {
            let input = if i < 8 { vmovl_s8(features[i]) } else { gated(i - 8) };
            sums = vmlal_s16(sums, vget_low_s16(input), vget_low_s16(weights));
            sums = vmlal_high_s16(sums, input, weights);
        }
        *out = vaddvq_s32(sums);
    }
}

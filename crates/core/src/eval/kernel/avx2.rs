//! The kernels for x86-64 processors with AVX2.
//!
//! Widening bytes in their order crosses a register's halves, which is slow. So numbers are widened
//! within each half, which swaps their middle two quarters, and patches are kept that way.

use std::{arch::x86_64::*, iter::zip, mem::replace};

use bytemuck::{cast, cast_ref};

use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, LAYER_BITS, Layer,
    PATCH, Patches, Point, Pool, Rows, SIDE, Summary, Vector, WIDTH, ones,
};
use crate::board::Window;

/// The registers that a [`Vector`] fills.
const REGISTERS: usize = WIDTH / 32;
type Registers = [__m256i; REGISTERS];

/// Each of the `low` bytes beside its `high` one, with the middle quarters swapped.
#[target_feature(enable = "avx2")]
fn zipped(low: __m256i, high: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)]
}

/// Swaps the middle quarters, or swaps them back.
#[target_feature(enable = "avx2")]
fn swapped([a, b]: [__m256i; 2]) -> [__m256i; 2] {
    [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)]
}

#[target_feature(enable = "avx2")]
pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    // Of the even features and of the odd ones.
    let mut changes = [[_mm256_setzero_si256(); 2]; REGISTERS];
    for (&point, replaced) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let windows = Window::indices(cell.windows);
        let row = |line: usize| -> Registers { cast(rows.windows[windows[line]]) };
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let threats: Registers = cast(rows.threats[usize::from(cell.threats)]);
        let old: Registers = cast(features.at(point));
        let mut new = old;
        for i in 0..REGISTERS {
            let lines =
                _mm256_adds_epi8(_mm256_adds_epi8(a[i], b[i]), _mm256_adds_epi8(c[i], d[i]));
            new[i] = _mm256_max_epi8(_mm256_adds_epi8(lines, threats[i]), _mm256_setzero_si256());
            let (change, [even, odd]) = (_mm256_sub_epi8(new[i], old[i]), changes[i]);
            changes[i] = [
                _mm256_add_epi16(even, _mm256_maddubs_epi16(_mm256_set1_epi16(1), change)),
                _mm256_add_epi16(odd, _mm256_srai_epi16::<8>(change)),
            ];
        }
        *replaced = cast(old);
        features.set(point, cast(new));
    }
    let mut sums: [[__m256i; 2]; REGISTERS] = cast(*pool);
    for (sums, [even, odd]) in zip(&mut sums, changes) {
        let changes = swapped([_mm256_unpacklo_epi16(even, odd), _mm256_unpackhi_epi16(even, odd)]);
        zip(sums, changes).for_each(|(sum, change)| *sum = _mm256_add_epi16(*sum, change));
    }
    *pool = cast(sums);
}

#[target_feature(enable = "avx2")]
pub fn restore(features: &mut Features, points: &[Point], replaced: &[Vector]) {
    super::portable::restore(features, points, replaced);
}

#[target_feature(enable = "avx2")]
pub fn sweep(
    features: &Features,
    extent: Extent,
    weights: &[i16; PATCH],
    patches: &mut Patches,
) -> Summary {
    let ([columns, rows], zero) = (extent.patches(), _mm256_setzero_si256());
    let (weights, zeros) = (swapped(cast(*weights)), [zero; 2]);
    let (mut squares, mut peaks, mut above) = (zeros, zeros, [(zeros, zero); SIDE]);
    for row in rows {
        let (mut left, mut corners) = (zero, zeros);
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            let lanes = |point: usize| cast::<_, __m256i>(*points[point]);
            let (a, b, c, d) = (lanes(0), lanes(1), lanes(2), lanes(3));
            let tile = _mm256_adds_epu8(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d));
            let upper = _mm256_add_epi8(a, replace(&mut corners[0], b));
            let lower = _mm256_add_epi8(c, replace(&mut corners[1], d));
            let centre = _mm256_adds_epu8(upper, replace(&mut above.1, lower));
            let (tiles, centre) = (zipped(tile, replace(&mut left, tile)), zipped(centre, zero));
            let mut sums = zeros;
            for i in 0..2 {
                let pair = _mm256_maddubs_epi16(tiles[i], _mm256_set1_epi8(1 << FINE_BITS));
                let sum = _mm256_add_epi16(pair, replace(&mut above.0[i], pair));
                let centre = _mm256_slli_epi16::<CENTRE_SHIFT>(centre[i]);
                sums[i] = _mm256_add_epi16(sum, _mm256_mulhrs_epi16(centre, weights[i]));
                squares[i] = _mm256_adds_epu16(squares[i], _mm256_mulhrs_epi16(sums[i], sums[i]));
                peaks[i] = _mm256_max_epi16(peaks[i], sums[i]);
            }
            *patch = cast(sums);
        }
    }
    cast([swapped(squares), swapped(peaks)])
}

#[target_feature(enable = "avx2")]
pub fn forward<const PAIRS: usize, const OUT: usize>(
    layer: &Layer<PAIRS, OUT>,
    input: &[[i16; 2]; PAIRS],
    active: u64,
    low: i16,
    high: i16,
) -> [i16; OUT] {
    let (shift, low, high) =
        (_mm_cvtsi32_si128(LAYER_BITS), _mm256_set1_epi16(low), _mm256_set1_epi16(high));
    let mut sums = layer.biases;
    let mut add = |index: usize| {
        let pair = _mm256_set1_epi32(cast(input[index % PAIRS]));
        let weights = layer.weights[index % PAIRS].as_chunks::<8>().0;
        for (sums, &weights) in zip(sums.as_chunks_mut::<8>().0, weights) {
            *sums = cast(_mm256_add_epi32(cast(*sums), _mm256_madd_epi16(pair, cast(weights))));
        }
    };
    if active == u64::MAX {
        (0..PAIRS).for_each(&mut add);
    } else {
        ones(active).for_each(&mut add);
    }
    let mut out = [0; OUT];
    for (out, &sums) in zip(out.as_chunks_mut::<32>().0, sums.as_chunks::<32>().0) {
        let sums: [__m256i; 4] = cast(sums);
        let narrow = |a, b| {
            let packed = _mm256_packs_epi32(_mm256_sra_epi32(a, shift), _mm256_sra_epi32(b, shift));
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
            _mm256_min_epi16(_mm256_max_epi16(in_order, low), high)
        };
        *out = cast([narrow(sums[0], sums[1]), narrow(sums[2], sums[3])]);
    }
    out
}

#[target_feature(enable = "avx2")]
pub fn project(
    features: &Features,
    patches: &Patches,
    direction: &Direction,
    points: &[Point],
    out: &mut [i32],
) {
    let [summed, gates, gated]: [[__m256i; 2]; 3] = cast(*direction);
    let direction = [swapped(summed), swapped(gates), swapped(gated)];
    let products = |point: Point| {
        let [summed, gates]: Registers = cast(features.at(point));
        let patch: &[__m256i; 2] = cast_ref(patches.around(point));
        let zero = _mm256_setzero_si256();
        const { assert!(15 - GATE_BITS == 8, "a byte is the shift that the rounding product wants") };
        let gated = |i: usize| _mm256_mulhrs_epi16(zipped(zero, gates)[i], patch[i]);
        let dot = |inputs: [__m256i; 2], part: usize| {
            let term = |i: usize| _mm256_madd_epi16(inputs[i], direction[part][i]);
            _mm256_add_epi32(term(0), term(1))
        };
        let features = _mm256_add_epi32(dot(zipped(summed, zero), 0), dot(zipped(gates, zero), 1));
        _mm256_add_epi32(features, dot([gated(0), gated(1)], 2))
    };
    // Adding up a register's lanes is slow, so four points share the work.
    let totals = |[a, b, c, d]: [__m256i; 4]| -> [i32; 4] {
        let halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let [low, high]: [__m128i; 2] = cast(halves);
        cast(_mm_add_epi32(low, high))
    };
    let ((fours, rest), (out_fours, out_rest)) = (points.as_chunks(), out.as_chunks_mut());
    for (&[a, b, c, d], out) in zip(fours, out_fours) {
        *out = totals([products(a), products(b), products(c), products(d)]);
    }
    zip(rest, out_rest).for_each(|(&point, out)| *out = totals([products(point); 4])[0]);
}

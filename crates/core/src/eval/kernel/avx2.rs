//! The kernels for x86-64 processors with AVX2.

use std::{arch::x86_64::*, iter::zip, mem::replace};

use bytemuck::{cast, cast_ref};

use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, LAYER_BITS, Layer,
    PATCH, Patches, Point, Pool, Rows, SIDE, Summary, Vector, WIDTH, ones,
};

/// The registers that a [`Vector`] fills.
const REGISTERS: usize = WIDTH / 32;
type Registers = [__m256i; REGISTERS];

#[target_feature(enable = "avx2")]
pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    let mut sums: [[__m256i; 2]; REGISTERS] = cast(*pool);
    for (&point, replaced) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let row = |line: usize| -> Registers { cast(rows.windows[cell.windows[line].index()]) };
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let threats: Registers = cast(rows.threats[usize::from(cell.threats)]);
        let old: Registers = cast(features.at(point));
        let mut new = old;
        for i in 0..REGISTERS {
            let lines =
                _mm256_adds_epi8(_mm256_adds_epi8(a[i], b[i]), _mm256_adds_epi8(c[i], d[i]));
            new[i] = _mm256_max_epi8(_mm256_adds_epi8(lines, threats[i]), _mm256_setzero_si256());
            let change: [__m128i; 2] = cast(_mm256_sub_epi8(new[i], old[i]));
            for (sum, change) in zip(&mut sums[i], change) {
                *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(change));
            }
        }
        *replaced = cast(old);
        features.set(point, cast(new));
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
    let (weights, zeros): ([__m256i; 2], _) = (cast(*weights), [zero; 2]);
    let (mut squares, mut peaks, mut above) = (zeros, zeros, [(zeros, zero); SIDE]);
    for row in rows {
        let (mut left, mut corners) = (zeros, zeros);
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            let lanes = |point: usize| cast::<_, __m256i>(*points[point]);
            let (a, b, c, d) = (lanes(0), lanes(1), lanes(2), lanes(3));
            let tile: [__m128i; 2] =
                cast(_mm256_adds_epu8(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d)));
            let upper = _mm256_add_epi8(a, replace(&mut corners[0], b));
            let lower = _mm256_add_epi8(c, replace(&mut corners[1], d));
            let centre: [__m128i; 2] = cast(_mm256_adds_epu8(upper, replace(&mut above.1, lower)));
            let mut sums = zeros;
            for i in 0..2 {
                let tile = _mm256_cvtepu8_epi16(tile[i]);
                let pair = _mm256_add_epi16(tile, replace(&mut left[i], tile));
                let sum = _mm256_add_epi16(pair, replace(&mut above.0[i], pair));
                let centre = _mm256_slli_epi16::<CENTRE_SHIFT>(_mm256_cvtepu8_epi16(centre[i]));
                let sum = _mm256_slli_epi16::<FINE_BITS>(sum);
                sums[i] = _mm256_add_epi16(sum, _mm256_mulhrs_epi16(centre, weights[i]));
                squares[i] = _mm256_adds_epu16(squares[i], _mm256_mulhrs_epi16(sums[i], sums[i]));
                peaks[i] = _mm256_max_epi16(peaks[i], sums[i]);
            }
            *patch = cast(sums);
        }
    }
    cast([squares, peaks])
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
    for index in ones(active) {
        let pair = _mm256_set1_epi32(cast(input[index % PAIRS]));
        let weights = layer.weights[index % PAIRS].as_chunks::<8>().0;
        for (sums, &weights) in zip(sums.as_chunks_mut::<8>().0, weights) {
            *sums = cast(_mm256_add_epi32(cast(*sums), _mm256_madd_epi16(pair, cast(weights))));
        }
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
    let direction: [__m256i; 6] = cast(*direction);
    let products = |point: Point| {
        let features: [__m128i; 4] = cast(features.at(point));
        let patch: &[__m256i; 2] = cast_ref(patches.around(point));
        let own = |i: usize| _mm256_cvtepi8_epi16(features[i]);
        let gated = |i: usize| {
            _mm256_mulhrs_epi16(_mm256_slli_epi16::<{ 15 - GATE_BITS }>(own(2 + i)), patch[i])
        };
        let term = |input, i: usize| _mm256_madd_epi16(input, direction[i]);
        let two = |a, b, i: usize| _mm256_add_epi32(term(a, i), term(b, i + 1));
        let features = _mm256_add_epi32(two(own(0), own(1), 0), two(own(2), own(3), 2));
        _mm256_add_epi32(features, two(gated(0), gated(1), 4))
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

//! The kernels for x86-64 processors with AVX-512, where a [`Vector`] is one register.

use std::{arch::x86_64::*, iter::zip, mem::replace};

use bytemuck::cast;

use super::{
    CENTRE_SHIFT, Cell, Direction, Extent, FINE_BITS, Features, GATE_BITS, LAYER_BITS, Layer,
    PATCH, Patches, Point, Pool, Rows, SIDE, Summary, Vector, WIDTH,
};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vnni")
        // Not used, but processors without it slow their clocks for these registers.
        && is_x86_feature_detected!("avx512vbmi2")
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn refresh(
    rows: &Rows,
    cells: &[Cell; Point::COUNT],
    points: &[Point],
    features: &mut Features,
    replaced: &mut [Vector],
    pool: &mut Pool,
) {
    // The changes of the even features and of the odd ones.
    let [mut even, mut odd] = [_mm512_setzero_si512(); 2];
    for (&point, replaced) in zip(points, replaced) {
        let cell = &cells[point.index()];
        let row = |line: usize| -> __m512i { cast(rows.windows[cell.windows[line].index()]) };
        let lines =
            _mm512_adds_epi8(_mm512_adds_epi8(row(0), row(1)), _mm512_adds_epi8(row(2), row(3)));
        let threats = cast(rows.threats[usize::from(cell.threats)]);
        let new = _mm512_max_epi8(_mm512_adds_epi8(lines, threats), _mm512_setzero_si512());
        // Joined by a cast, the halves would pass through memory, and stall the load after them.
        let [low, high]: [__m256i; 2] = cast(features.at(point));
        let old = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
        *replaced = cast(old);
        features.set(point, cast(new));
        let change = _mm512_sub_epi8(new, old);
        even = _mm512_add_epi16(even, _mm512_maddubs_epi16(_mm512_set1_epi16(1), change));
        odd = _mm512_add_epi16(odd, _mm512_srai_epi16::<8>(change));
    }
    const ZIP: [[u16; WIDTH / 2]; 2] = {
        let (mut places, mut index) = ([[0; _]; 2], 0);
        while index < WIDTH {
            places[index / 32][index % 32] = (index / 2 + index % 2 * 32) as u16;
            index += 1;
        }
        places
    };
    let mut sums: [__m512i; 2] = cast(*pool);
    for (sum, places) in zip(&mut sums, ZIP) {
        *sum = _mm512_add_epi16(*sum, _mm512_permutex2var_epi16(even, cast(places), odd));
    }
    *pool = cast(sums);
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn restore(features: &mut Features, points: &[Point], replaced: &[Vector]) {
    super::portable::restore(features, points, replaced);
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn sweep(
    features: &Features,
    extent: Extent,
    weights: &[i16; PATCH],
    patches: &mut Patches,
) -> Summary {
    let [columns, rows] = extent.patches();
    let (zero, no_bytes) = (_mm512_setzero_si512(), _mm256_setzero_si256());
    let (mut squares, mut peaks, mut above) = (zero, zero, [(zero, no_bytes); SIDE]);
    for row in rows {
        let (mut left, mut corners) = (zero, [no_bytes; 2]);
        let places = zip(&mut patches.0[row][columns.clone()], &mut above);
        for (points, (patch, above)) in zip(features.tiles(row, columns.clone()), places) {
            let lanes = |point: usize| cast::<_, __m256i>(*points[point]);
            let (a, b, c, d) = (lanes(0), lanes(1), lanes(2), lanes(3));
            let tile = _mm256_adds_epu8(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d));
            let tile = _mm512_cvtepu8_epi16(tile);
            let pair = _mm512_add_epi16(tile, replace(&mut left, tile));
            let sum = _mm512_add_epi16(pair, replace(&mut above.0, pair));
            let upper = _mm256_add_epi8(a, replace(&mut corners[0], b));
            let lower = _mm256_add_epi8(c, replace(&mut corners[1], d));
            let centre =
                _mm512_cvtepu8_epi16(_mm256_adds_epu8(upper, replace(&mut above.1, lower)));
            let centre = _mm512_slli_epi16::<{ CENTRE_SHIFT as u32 }>(centre);
            let sum = _mm512_slli_epi16::<{ FINE_BITS as u32 }>(sum);
            let sum = _mm512_add_epi16(sum, _mm512_mulhrs_epi16(centre, cast(*weights)));
            squares = _mm512_adds_epu16(squares, _mm512_mulhrs_epi16(sum, sum));
            peaks = _mm512_max_epi16(peaks, sum);
            *patch = cast(sum);
        }
    }
    cast([squares, peaks])
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn forward<const PAIRS: usize, const OUT: usize>(
    layer: &Layer<PAIRS, OUT>,
    input: &[[i16; 2]; PAIRS],
    active: u64,
    low: i16,
    high: i16,
) -> [i16; OUT] {
    // Separate sums let the multiplications overlap. They take all pairs in step, up to the last
    // half that is active: a finer choice would cost more in mispredicted branches than it spares.
    const CHAINS: usize = 4;
    const { assert!(PAIRS.is_multiple_of(2 * CHAINS)) };
    let input = if active >> (PAIRS / 2) == 0 { &input[..PAIRS / 2] } else { input };
    let (low, high) = (_mm512_set1_epi32(low.into()), _mm512_set1_epi32(high.into()));
    let mut out = [0; OUT];
    for (block, out) in out.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut chains = [[_mm512_setzero_si512(); 2]; CHAINS];
        chains[0] = cast(layer.biases.as_chunks::<32>().0[block]);
        let (pairs, weights) = (input.as_chunks::<CHAINS>(), layer.weights.as_chunks::<CHAINS>());
        for (pairs, weights) in zip(pairs.0, weights.0) {
            for (sums, (&pair, weights)) in zip(&mut chains, zip(pairs, weights)) {
                let pair = _mm512_set1_epi32(cast(pair));
                let weights: [__m512i; 2] = cast(weights.as_chunks::<32>().0[block]);
                for (sum, weight) in zip(sums, weights) {
                    *sum = _mm512_dpwssd_epi32(*sum, pair, weight);
                }
            }
        }
        let narrow = |half: usize| {
            let two = |chain: usize| _mm512_add_epi32(chains[chain][half], chains[chain + 1][half]);
            let sum = _mm512_srai_epi32::<{ LAYER_BITS as u32 }>(_mm512_add_epi32(two(0), two(2)));
            _mm512_cvtepi32_epi16(_mm512_min_epi32(_mm512_max_epi32(sum, low), high))
        };
        *out = cast([narrow(0), narrow(1)]);
    }
    out
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn project(
    features: &Features,
    patches: &Patches,
    direction: &Direction,
    points: &[Point],
    out: &mut [i32],
) {
    let direction: [__m512i; 3] = cast(*direction);
    let products = |point: Point| {
        let features: [__m256i; 2] = cast(features.at(point));
        let (summed, gates) =
            (_mm512_cvtepi8_epi16(features[0]), _mm512_cvtepi8_epi16(features[1]));
        let raised = _mm512_slli_epi16::<{ 15 - GATE_BITS as u32 }>(gates);
        let gated = _mm512_mulhrs_epi16(raised, cast(*patches.around(point)));
        let sum = _mm512_dpwssd_epi32(_mm512_madd_epi16(summed, direction[0]), gates, direction[1]);
        _mm512_dpwssd_epi32(sum, gated, direction[2])
    };
    // Adding up a register's lanes is slow, so four points share the work.
    let totals = |[a, b, c, d]: [__m512i; 4]| -> [i32; 4] {
        let two = |a, b| _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let (ab, cd) = (two(a, b), two(c, d));
        let all = _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
        let [low, high]: [__m256i; 2] = cast(all);
        let [low, high]: [__m128i; 2] = cast(_mm256_add_epi32(low, high));
        cast(_mm_add_epi32(low, high))
    };
    let ((fours, rest), (out_fours, out_rest)) = (points.as_chunks(), out.as_chunks_mut());
    for (&[a, b, c, d], out) in zip(fours, out_fours) {
        *out = totals([products(a), products(b), products(c), products(d)]);
    }
    zip(rest, out_rest).for_each(|(&point, out)| *out = _mm512_reduce_add_epi32(products(point)));
}

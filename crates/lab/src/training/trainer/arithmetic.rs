//! Arithmetic on rows of floats. All of it is inlined, so that it takes on the vector instructions
//! of the [`vectorised`] call around it.

use std::{
    iter::zip,
    ops::{Add, AddAssign, Deref, DerefMut, Mul, Sub},
};

use bytemuck::{Pod, Zeroable};
use pentad_core::eval::weights::HALF;
use wide::f32x4;

/// Runs `work`, which must be inlined throughout, with the widest vectors that the processor has.
/// The results are the same with any.
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_x86_feature_detected!("avx512dq") && is_x86_feature_detected!("avx512vl") {
            // SAFETY: these have just been detected, and each implies AVX-512F.
            return unsafe { with_avx512(work) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: AVX2 has just been detected.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; HALF]);

pub const ZERO: Row = Row([0.0; HALF]);

impl Row {
    #[inline(always)]
    pub fn with(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..HALF {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn each(self, change: impl Fn(f32) -> f32) -> Self {
        self.with(self, |value, _| change(value))
    }

    #[inline(always)]
    pub fn clamped(self, low: f32, high: f32) -> Self {
        self.each(|value| if value > low { value } else { low })
            .each(|value| if value < high { value } else { high })
    }

    /// A gradient passes a clamp only where the `output` lies strictly inside it.
    #[inline(always)]
    pub fn where_between(self, output: Self, low: f32, high: f32) -> Self {
        self.with(output, |gradient, x| if (x > low) & (x < high) { gradient } else { 0.0 })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let mut sums = [0.0; HALF / 2];
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum = self.0[lane] + self.0[lane + HALF / 2];
        }
        // Without `black_box`, the compiler turns the vector code before this into scalar code.
        let [a, b, c, d]: [f32x4; 4] = bytemuck::cast(std::hint::black_box(sums));
        let [a, b, c, d] = ((a + c) + (b + d)).to_array();
        (a + c) + (b + d)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, $operator::$method)
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        self.each(|value| value * scale)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Deref for Row {
    type Target = [f32; HALF];

    #[inline(always)]
    fn deref(&self) -> &[f32; HALF] {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32; HALF] {
        &mut self.0
    }
}

#[inline(always)]
pub fn lanes(rows: &[Row]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

/// `rows` holds `BLOCKS` rows of biases, then as many of weights for each input.
#[inline(always)]
pub fn layer<const BLOCKS: usize>(rows: &[Row], inputs: &[Row]) -> [Row; BLOCKS] {
    let rows = rows.as_chunks::<BLOCKS>().0;
    let mut sums = rows[0];
    for (weights, &input) in zip(&rows[1..], lanes(inputs)) {
        if input != 0.0 {
            for block in 0..BLOCKS {
                sums[block] += weights[block] * input;
            }
        }
    }
    sums
}

/// Adds to the `gradients` of a [`layer`], and returns those of its inputs that are not zero.
#[inline(always)]
pub fn layer_backward<const INPUTS: usize, const BLOCKS: usize>(
    rows: &[Row],
    gradients: &mut [Row],
    inputs: &[Row; INPUTS],
    to_outputs: [Row; BLOCKS],
) -> [Row; INPUTS] {
    let (to_biases, gradients) = gradients.as_chunks_mut::<BLOCKS>().0.split_at_mut(1);
    for block in 0..BLOCKS {
        to_biases[0][block] += to_outputs[block];
    }
    let mut to_inputs = [ZERO; INPUTS];
    let weights = zip(&rows.as_chunks::<BLOCKS>().0[1..], gradients);
    let inputs = zip(lanes(inputs), bytemuck::cast_slice_mut::<_, f32>(&mut to_inputs));
    for ((weights, gradients), (&input, to_input)) in zip(weights, inputs) {
        if input != 0.0 {
            let mut products = ZERO;
            for block in 0..BLOCKS {
                gradients[block] += to_outputs[block] * input;
                products += weights[block] * to_outputs[block];
            }
            *to_input = products.sum();
        }
    }
    to_inputs
}

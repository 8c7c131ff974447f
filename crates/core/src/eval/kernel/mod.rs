//! The network's inner loops, in a portable version and in vector versions that are chosen
//! at run time. All give identical results.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

use super::{
    layout::{Rows, Vector},
    patches::{Extent, Features, Patches, SIDE},
    weights::{
        CENTRE_BITS, FINE_BITS, GATE_BITS, LAYER_BITS, Layer, MOVE_INPUTS, PATCH, SQUARE_BITS,
        WIDTH,
    },
};
use crate::{
    board::{Cell, ones},
    game::Point,
};

// The vector units' rounding multiplication drops 15 bits.
const _: () = assert!(SQUARE_BITS + 2 * FINE_BITS == 15);
/// How far a centre is shifted up to make up for that.
const CENTRE_SHIFT: i32 = 15 + FINE_BITS - CENTRE_BITS;

/// What a move's inputs are multiplied by to give its prior.
type Direction = [i16; MOVE_INPUTS];
/// The sum of all patches' squares, and the most that any patch has of each feature.
type Summary = [[u16; PATCH]; 2];
/// The sum of all points' features. It wraps, so that updates cancel exactly.
pub type Pool = [u16; WIDTH];

/// A set of inner loops that this processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Wasm,
}

macro_rules! dispatch {
    ($kernel:ident.$function:ident($($argument:expr),*)) => {
        match $kernel.0 {
            Kind::Portable => portable::$function($($argument),*),
            // SAFETY: only `available` makes this kind, and only once it has detected AVX2.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2::$function($($argument),*) },
            // SAFETY: only `available` makes this kind, and only once it has detected its features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512::$function($($argument),*) },
            // SAFETY: only `available` makes this kind, and only once it has detected NEON.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { neon::$function($($argument),*) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Wasm => wasm::$function($($argument),*),
        }
    };
}

impl Kernel {
    /// The kernels that this processor can run, the portable one first and the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            std::arch::is_x86_feature_detected!("avx2").then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::is_supported().then_some(Kind::Avx512),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(Kind::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Kind::Wasm),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Kind::Portable))
    }

    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    /// Recomputes the features of `points` from their cells, keeps the pool their sum, and puts the
    /// old features in `replaced`.
    #[inline]
    pub(super) fn refresh(
        self,
        rows: &Rows,
        cells: &[Cell; Point::COUNT],
        points: &[Point],
        features: &mut Features,
        replaced: &mut [Vector],
        pool: &mut Pool,
    ) {
        dispatch!(self.refresh(rows, cells, points, features, replaced, pool));
    }

    /// Takes back a [`refresh`](Self::refresh), but for the pool.
    #[inline]
    pub(super) fn restore(self, features: &mut Features, points: &[Point], replaced: &[Vector]) {
        dispatch!(self.restore(features, points, replaced));
    }

    /// Sums the patches within `extent`, with these weights for their centres.
    #[inline]
    pub(super) fn sweep(
        self,
        features: &Features,
        extent: Extent,
        weights: &[i16; PATCH],
        patches: &mut Patches,
    ) -> Summary {
        dispatch!(self.sweep(features, extent, weights, patches))
    }

    /// A layer's sums, scaled back to activations and clamped to `low..=high`. `active` has a bit for
    /// each pair of inputs that may be other than zero.
    #[inline]
    pub(super) fn forward<const PAIRS: usize, const OUT: usize>(
        self,
        layer: &Layer<PAIRS, OUT>,
        input: &[[i16; 2]; PAIRS],
        active: u64,
        (low, high): (i16, i16),
    ) -> [i16; OUT] {
        const { assert!(OUT.is_multiple_of(32) && PAIRS <= 64) };
        dispatch!(self.forward(layer, input, active, low, high))
    }

    /// Each point's features, and its gates times its patch, times `direction`.
    #[inline]
    pub(super) fn project(
        self,
        features: &Features,
        patches: &Patches,
        direction: &Direction,
        points: &[Point],
        out: &mut [i32],
    ) {
        dispatch!(self.project(features, patches, direction, points, out));
    }
}

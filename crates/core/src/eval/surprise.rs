//! From moves' logits to their chances, without floats.

use super::PRIOR_SCALE;
use crate::game::Size;

/// A chance of one.
pub const CERTAIN: i32 = 1 << 20;
const LN_2: i32 = PRIOR_SCALE * 693 / 1000;

/// The chance of a move with this surprise. Powers of two and their logarithms are linear in
/// between here: exact enough, and in integers.
#[inline]
pub fn chance_of(surprise: i32) -> i32 {
    let halvings = surprise.clamp(0, 20 * LN_2) as u32 * 1024 / LN_2 as u32;
    (((2048 - halvings % 1024) << 9) >> (halvings / 1024)) as i32
}

/// Turns logits into surprises: minus the logarithm of each move's chance, in the same units.
pub fn to_surprises(logits: &mut [i32]) {
    let norm = log_sum_exp(logits.iter().copied());
    logits.iter_mut().for_each(|logit| *logit = norm - *logit);
}

/// The logit of all these moves together.
pub fn log_sum_exp(logits: impl Iterator<Item = i32> + Clone) -> i32 {
    const _: () = assert!((Size::MAX_SIDE as u64).pow(2) << 20 < 1 << 31);
    let best = logits.clone().max().unwrap_or(0);
    let total = logits.map(|logit| chance_of(best - logit)).sum::<i32>().max(CERTAIN) as u32;
    let doublings = (total.ilog2() - 20) * 1024 + (total >> (total.ilog2() - 10)) % 1024;
    best + doublings as i32 * LN_2 / 1024
}

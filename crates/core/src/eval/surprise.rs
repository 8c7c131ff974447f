//! From moves' logits to their chances, without floats.

use super::PRIOR_SCALE;
use crate::game::Size;

/// Turns logits into surprises: minus the logarithm of each move's chance, in the same units.
pub fn to_surprises(logits: &mut [i32]) {
    let norm = log_sum_exp(logits.iter().copied());
    logits.iter_mut().for_each(|logit| *logit = norm - *logit);
}

/// The logit of all these moves together.
pub fn log_sum_exp(logits: impl Iterator<Item = i32> + Clone) -> i32 {
    const _: () = assert!((Size::MAX_SIDE as u64).pow(2) << 20 < 1 << 31);
    // Powers of two and their logarithms, both linear in between: exact enough, and in integers.
    const LN_2: i32 = PRIOR_SCALE * 693 / 1000;
    let best = logits.clone().max().unwrap_or(0);
    let weight = |logit: i32| {
        let halvings = (best - logit).min(20 * LN_2) as u32 * 1024 / LN_2 as u32;
        ((2048 - halvings % 1024) << 9) >> (halvings / 1024)
    };
    let total = logits.map(weight).sum::<u32>().max(1 << 20);
    let doublings = (total.ilog2() - 20) * 1024 + (total >> (total.ilog2() - 10)) % 1024;
    best + doublings as i32 * LN_2 / 1024
}

//! What pairs of games say about a difference in strength.
//!
//! The two games of an opening are not independent: a lopsided opening gives each side a win. So
//! the unit of evidence is the pair, with its five possible totals.
//!
//! ```
//! use pentad_results::stats::{Pairs, Points, Sprt, Hypothesis};
//!
//! let mut pairs = Pairs::default();
//! for _ in 0..100 {
//!     pairs.add(Points::Win, Points::Draw);
//!     pairs.add(Points::Win, Points::Loss);
//! }
//! assert!(pairs.elo().unwrap().low > 0.0);
//! assert_eq!(Sprt::new(0.0, 10.0)?.verdict(&pairs), Some(Hypothesis::H1));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod pairs;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

pub use pairs::{Elo, Pairs, Points};
pub use ratings::{Anchor, Rating, rate};
pub use sprt::{Hypothesis, Sprt};

/// The Elo that multiply a player's odds by e.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The 97.5th percentile of the normal distribution: a 95% interval's half-width in standard errors.
pub const Z_95: f64 = 1.959_964;

/// The share of the points that a player this many Elo ahead expects.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The lead in Elo that expects this share of the points.
pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Where `holds` turns false on the way from `inside` to `outside`. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

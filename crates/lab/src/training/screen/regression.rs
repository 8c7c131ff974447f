//! Linear and logistic regression on columns of random signs.

use std::iter::zip;

use pentad_results::stats::Z_95;

/// A value with half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub margin: f64,
}

impl Estimate {
    pub(super) fn times(self, scale: f64) -> Self {
        Self { value: self.value * scale, margin: self.margin * scale }
    }
}

/// How the sum of the effects relates to the expected response.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Identity,
    Logit,
}

impl Link {
    /// The expected response, and its slope.
    fn expect(self, sum: f64) -> (f64, f64) {
        match self {
            Self::Identity => (sum, 1.0),
            Self::Logit => {
                let share = 1.0 / (1.0 + (-sum).exp());
                (share, share * (1.0 - share))
            }
        }
    }

    /// The squared residual that a fit starts with. Without that of one pair won outright, a few
    /// pairs that all split would show an effect of exactly zero.
    fn prior_square(self) -> f64 {
        match self {
            Self::Identity => 0.0,
            Self::Logit => 0.25,
        }
    }
}

/// Random columns are nearly orthogonal, so fitting one at a time converges in a few sweeps.
const SWEEPS: usize = 20;
/// A weak pull towards zero, which keeps an effect finite when one level has won every game.
const RIDGE: f64 = 0.25;

/// Each column's effect on the responses. `None` if there are too few of them to tell.
pub(super) fn fit(columns: &[Vec<f64>], responses: &[f64], link: Link) -> Option<Vec<Estimate>> {
    let count = responses.len() as f64;
    let freedom = Some(count - columns.len() as f64 - 1.0).filter(|&freedom| freedom > 0.0)?;
    let (mut effects, mut sums) = (vec![0.0; columns.len()], vec![0.0; responses.len()]);
    for _ in 0..SWEEPS {
        for (effect, column) in zip(&mut effects, columns) {
            let (mut gradient, mut curvature) = (-RIDGE * *effect, RIDGE);
            for ((&sum, response), sign) in zip(zip(&sums, responses), column) {
                let (expected, slope) = link.expect(sum);
                gradient += sign * (response - expected);
                curvature += slope;
            }
            let step = gradient / curvature;
            *effect += step;
            zip(&mut sums, column).for_each(|(sum, sign)| *sum += step * sign);
        }
    }
    // The variance comes from the residuals, since draws and lopsided openings lower it.
    let (mut squares, mut curvature) = (link.prior_square(), RIDGE);
    for (&sum, response) in zip(&sums, responses) {
        let (expected, slope) = link.expect(sum);
        squares += (response - expected).powi(2);
        curvature += slope;
    }
    let margin = Z_95 * squares.sqrt() / curvature * count / freedom;
    Some(effects.into_iter().map(|value| Estimate { value, margin }).collect())
}

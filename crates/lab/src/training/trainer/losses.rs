//! The loss functions and their gradients.

use std::{fmt, ops::AddAssign};

use super::targets::ValueTarget;

/// The weights of the other losses beside the value's.
const PRIOR_WEIGHT: f32 = 0.2;
const SWING_WEIGHT: f32 = 0.04;
/// The share of searches that should end below the fall, and the share above the rise.
const TAIL: f32 = 0.15;
/// The logit that a forced win counts as.
const MAX_LOGIT: f32 = 6.0;

/// Sums of losses, and counts to divide them by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub value: f64,
    pub swing: f64,
    /// Positions that have a target for these two.
    pub positions: u64,
    pub draw: f64,
    /// Positions whose game's result is known.
    pub results: u64,
    pub prior: f64,
    pub moves: u64,
    /// How often the policy ranked the likeliest move first.
    pub hits: u64,
}

impl Losses {
    /// What the network's play is trained to minimise.
    #[cfg(test)]
    pub fn total(&self) -> f64 {
        self.value + f64::from(SWING_WEIGHT) * self.swing + f64::from(PRIOR_WEIGHT) * self.prior
    }

    /// Adds the value's cross-entropy and the quantile losses of its fall and rise. Returns the
    /// gradients of all three.
    #[inline(always)]
    pub(super) fn judge_outputs(
        &mut self,
        outputs: [f32; 3],
        target: Option<ValueTarget>,
    ) -> [f32; 3] {
        let Some(target) = target else { return [0.0; 3] };
        let [value, fall, rise] = outputs;
        let (logit, chance) = (f64::from(value), f64::from(target.win_chance));
        self.value += logit.max(0.0) + (-logit.abs()).exp().ln_1p() - logit * chance;
        self.positions += 1;

        let gain = target.searched.clamp(-MAX_LOGIT, MAX_LOGIT) - value;
        let [to_fall, to_rise] = [fall + gain, rise - gain].map(|slack| {
            let slope = if slack > 0.0 { TAIL } else { TAIL - 1.0 };
            self.swing += f64::from(slope * slack);
            SWING_WEIGHT * slope
        });
        [(1.0 / (1.0 + (-logit).exp()) - chance) as f32 + to_rise - to_fall, to_fall, to_rise]
    }

    /// Adds the cross-entropy of the chance of a draw, and returns the gradient of its logit.
    #[inline(always)]
    pub(super) fn judge_draw(&mut self, logit: f32, target: Option<ValueTarget>) -> f32 {
        let Some(ValueTarget { win_chance, is_drawn: Some(is_drawn), .. }) = target else {
            return 0.0;
        };
        let share = 1.0 / (1.0 + (-logit.clamp(-15.0, 15.0)).exp());
        let most = (2.0 * win_chance.min(1.0 - win_chance)).clamp(1e-3, 0.999);
        let chance = most * share;
        self.draw -= f64::from(if is_drawn { chance } else { 1.0 - chance }).ln();
        self.results += 1;
        (1.0 - share) * if is_drawn { -1.0 } else { chance / (1.0 - chance) }
    }

    /// Adds the policy's cross-entropy, and puts the gradients of its logits in `errors`. The moves
    /// outside `choices` count as one, which has the rest of the chance.
    #[inline(always)]
    pub(super) fn judge_moves(
        &mut self,
        logits: &[f32],
        choices: &[(usize, f32)],
        errors: &mut Vec<f32>,
    ) {
        errors.clear();
        let Some(&(likeliest, _)) = choices.first() else { return };
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps denormal numbers, which are slow, out of the gradients.
        let odds = |logit: f32| (logit - top).max(-20.0).exp();
        errors.extend(logits.iter().map(|&logit| odds(logit)));
        let total: f32 = errors.iter().sum();
        choices.iter().for_each(|&(site, _)| errors[site] = 0.0);
        let others = errors.iter().sum::<f32>() / total;
        let listed: f32 = choices.iter().map(|&(_, chance)| chance).sum();
        let rest = if others > 0.0 { (1.0 - listed).max(0.0) } else { 0.0 };
        if others > 0.0 {
            let scale = PRIOR_WEIGHT * (listed + rest - rest / others) / total;
            errors.iter_mut().for_each(|error| *error *= scale);
            self.prior -= f64::from(rest * others.ln());
        }
        for &(site, chance) in choices {
            errors[site] = PRIOR_WEIGHT * ((listed + rest) * odds(logits[site]) / total - chance);
            self.prior += f64::from(chance * (top + total.ln() - logits[site]));
        }
        self.moves += 1;
        self.hits += u64::from(logits.iter().position(|&logit| logit == top) == Some(likeliest));
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.swing += other.swing;
        self.positions += other.positions;
        self.draw += other.draw;
        self.results += other.results;
        self.prior += other.prior;
        self.moves += other.moves;
        self.hits += other.hits;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.positions == 0 {
            return f.write_str("no positions");
        }
        let [value, swing] = [self.value, self.swing].map(|sum| sum / self.positions as f64);
        let [prior, hits] =
            [self.prior, 100.0 * self.hits as f64].map(|sum| sum / self.moves.max(1) as f64);
        write!(
            f,
            "value {value:.4}, swing {swing:.3}, priors {prior:.3}, first choice {hits:.1}%"
        )?;
        match self.results {
            0 => Ok(()),
            results => write!(f, ", draw {:.4}", self.draw / results as f64),
        }
    }
}

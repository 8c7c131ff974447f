//! Policy targets: how likely each move is to be the best, given a short search.
//!
//! The search's own choice depends on the policy, so learning it would only sharpen that. These
//! chances are instead a logistic model of what a search of 10,000 nodes plays, so on average they
//! change the policy only where the short search has found something out.

use std::iter::zip;

use pentad_core::{
    eval::PRIOR_SCALE,
    game::Point,
    score::{DECISIVE, PER_LOGIT},
    search::appraise::Weighed,
};

use super::samples::PolicyTarget;

/// Scores past this are all as good as decided.
const MAX_SCORE: i32 = 7 * PER_LOGIT;
const MAX_LAG: i32 = 300;
// What a move's logit gains.
const PER_LAG: f32 = -0.006;
const IF_BEST: f32 = 0.8;
const IF_WINNING: f32 = 1.1;
const IF_LOSING: f32 = -1.7;
const IF_UNSEARCHED: f32 = -1.5;

const MAX_CHOICES: usize = 10;
const LEAST_CHANCE: f32 = 0.015;

/// The likeliest of `points`, given their policy logits and a search's result.
pub fn likeliest(points: &[Point], priors: &[i32], weighed: &[Weighed]) -> Vec<PolicyTarget> {
    // The longer the search, the less the policy counts, and the more a move's nodes do.
    let length = (weighed.iter().map(|one| one.nodes).sum::<u64>().max(1) as f32).log2();
    let per_prior = (1.26 - 0.085 * length).clamp(0.3, 0.8) / PRIOR_SCALE as f32;
    let per_effort = (0.16 * length - 0.88).clamp(0.0, 0.75);
    let top = priors.iter().copied().max().unwrap_or(0);
    let odds = |(&point, &prior): (&Point, &i32)| {
        let evidence = weighed.iter().find(|one| one.point == point).map_or(IF_UNSEARCHED, |one| {
            per_effort * (one.nodes as f32).ln_1p() + merit(one, &weighed[0])
        });
        (point, (per_prior * (prior - top) as f32 + evidence).exp())
    };
    let mut odds: Vec<_> = zip(points, priors).map(odds).collect();
    let total: f32 = odds.iter().map(|&(_, odds)| odds).sum();
    odds.retain(|&(_, odds)| odds >= LEAST_CHANCE * total);
    odds.sort_by(|a, b| b.1.total_cmp(&a.1));
    odds.iter()
        .take(MAX_CHOICES)
        .map(|&(point, odds)| PolicyTarget::new(point, odds / total))
        .collect()
}

fn merit(one: &Weighed, best: &Weighed) -> f32 {
    if one.point == best.point {
        return IF_BEST + if best.bound >= DECISIVE { IF_WINNING } else { 0.0 };
    }
    let [score, best_score] = [one, best].map(|one| one.bound.clamp(-MAX_SCORE, MAX_SCORE));
    let loses = one.bound <= -DECISIVE && best.bound > -DECISIVE;
    PER_LAG * (best_score - score).clamp(0, MAX_LAG) as f32 + if loses { IF_LOSING } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use pentad_core::{game::parse_moves, score::WIN};

    use super::*;

    #[test]
    fn a_search_outweighs_a_prior_only_with_clear_evidence() {
        let points = parse_moves("a1b1c1").unwrap();
        let priors = [2 * PRIOR_SCALE, 0, -20 * PRIOR_SCALE];
        let ranked = |favourites_bound| {
            let weighed = [(1, 50), (0, favourites_bound)].map(|(index, bound)| Weighed {
                point: points[index],
                bound,
                nodes: 30,
            });
            let choices = likeliest(&points, &priors, &weighed);
            assert!((choices.iter().map(PolicyTarget::chance).sum::<f32>() - 1.0).abs() < 1e-3);
            choices.iter().map(|choice| choice.point).collect::<Vec<_>>()
        };
        assert_eq!(ranked(45), [points[0], points[1]]);
        assert_eq!(ranked(-200), [points[1], points[0]]);
        assert_eq!(ranked(10 - WIN), [points[1], points[0]]);
    }
}

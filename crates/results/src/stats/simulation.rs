//! Holds the arithmetic to its promises, in matches whose true difference is known.

use std::iter::zip;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Anchor, Hypothesis, Pairs, Points, Sprt, boundary, expected_score};

/// Players for whom each opening favours one colour, so that a pair's games are not independent.
struct Players {
    /// The chance to win a decisive game with the better colour, then with the worse.
    chances: [f64; 2],
    rng: StdRng,
}

impl Players {
    const DRAW_RATE: f64 = 0.1;
    const OPENING_BIAS: f64 = 200.0;

    /// Players of whom the first expects exactly the score of a lead of `elo`.
    fn apart(elo: f64) -> Self {
        let chances =
            |skill| [1.0, -1.0].map(|side| expected_score(skill + side * Self::OPENING_BIAS));
        let score =
            |[good, bad]: [f64; 2]| 0.5 + (1.0 - Self::DRAW_RATE) * (good.midpoint(bad) - 0.5);
        let skill = boundary(-2000.0, 2000.0, |skill| score(chances(skill)) < expected_score(elo));
        Self { chances: chances(skill), rng: StdRng::seed_from_u64(1) }
    }

    fn play_pair(&mut self, pairs: &mut Pairs) {
        let [first, second] = self.chances.map(|chance| {
            match (self.rng.random_bool(Self::DRAW_RATE), self.rng.random_bool(chance)) {
                (true, _) => Points::Draw,
                (_, true) => Points::Win,
                (_, false) => Points::Loss,
            }
        });
        pairs.add(first, second);
    }

    fn play_test(&mut self, test: Sprt) -> Hypothesis {
        let mut pairs = Pairs::default();
        loop {
            self.play_pair(&mut pairs);
            if let Some(verdict) = test.verdict(&pairs) {
                return verdict;
            }
        }
    }
}

fn rate(trials: u32, mut happens: impl FnMut() -> bool) -> f64 {
    (0..trials).filter(|_| happens()).count() as f64 / f64::from(trials)
}

#[test]
fn error_bars_cover_the_true_difference_95_times_in_100() {
    for (truth, length) in [(0.0, 30), (20.0, 200), (-250.0, 100)] {
        let mut players = Players::apart(truth);
        let covered = rate(2000, || {
            let mut pairs = Pairs::default();
            (0..length).for_each(|_| players.play_pair(&mut pairs));
            pairs.elo().is_some_and(|elo| (elo.low..elo.high).contains(&truth))
        });
        println!("{truth:+} Elo over {length} pairs: covered {covered}");
        assert!((0.93..0.97).contains(&covered));
    }
}

#[test]
fn the_sequential_test_errs_about_5_times_in_100() {
    let test = Sprt::new(0.0, 30.0).unwrap();
    for (truth, wrong) in [(0.0, Hypothesis::H1), (30.0, Hypothesis::H0)] {
        let mut players = Players::apart(truth);
        let errors = rate(1000, || players.play_test(test) == wrong);
        println!("{truth:+} Elo: accepted {wrong:?} {errors}");
        assert!((0.025..0.07).contains(&errors));
    }
}

/// A kind of tournament between brains of known strengths.
#[derive(Debug)]
struct Field {
    brains: usize,
    /// The range of the strengths, in Elo.
    spread: f64,
    /// The chance that two brains meet. Each also meets one before it, which links them all.
    density: f64,
    /// A pairing plays from one pair to this many, and more often few.
    most_pairs: f64,
    /// The share of games between equals that are drawn.
    draws: f64,
    /// How far an opening may favour a colour: at 1, it can decide the game.
    bias: f64,
    /// Whether the first brain is the one that each must meet, as in a gauntlet.
    has_hub: bool,
}

impl Field {
    /// The strengths, and the pairs by brain and opponent. All pairings share the openings.
    fn play(&self, rng: &mut StdRng) -> (Vec<f64>, Vec<Vec<Pairs>>) {
        let truth = Vec::from_iter((0..self.brains).map(|_| rng.random::<f64>() * self.spread));
        let edge = |_| self.bias * rng.random_range(-1.0..1.0);
        let openings: Vec<f64> = (0..self.most_pairs as usize).map(edge).collect();
        let mut table = vec![vec![Pairs::default(); self.brains]; self.brains];
        for one in 1..self.brains {
            let link = if self.has_hub { 0 } else { rng.random_range(0..one) };
            for other in 0..one {
                if other != link && !rng.random_bool(self.density) {
                    continue;
                }
                let mean = expected_score(truth[one] - truth[other]);
                let rounds = self.most_pairs.powf(rng.random::<f64>().sqrt()) as usize;
                for edge in &openings[..rounds] {
                    let shift = edge * mean.min(1.0 - mean);
                    let [first, second] = [mean + shift, mean - shift].map(|it| self.game(it, rng));
                    table[one][other].add(first, second);
                }
                table[other][one] = table[one][other].reversed();
            }
        }
        (truth, table)
    }

    fn game(&self, expected: f64, rng: &mut StdRng) -> Points {
        let half_of_draws = self.draws * expected.min(1.0 - expected);
        match rng.random::<f64>() {
            luck if luck < expected - half_of_draws => Points::Win,
            luck if luck < expected + half_of_draws => Points::Draw,
            _ => Points::Loss,
        }
    }

    /// How often an interval holds the truth, measured from an anchor and from the mean.
    fn coverage(&self, rng: &mut StdRng) -> [f64; 2] {
        let (mut covered, mut intervals) = ([0, 0], [0, 0]);
        for _ in 0..8000 / self.brains {
            let (truth, table) = self.play(rng);
            let mean = truth.iter().sum::<f64>() / self.brains as f64;
            let anchor = Anchor { brain: 0, elo: truth[0] };
            for (way, (anchor, zero)) in [(Some(anchor), 0.0), (None, mean)].into_iter().enumerate()
            {
                let all = zip(super::rate(&table, anchor), &truth);
                for (rating, truth) in all.skip(usize::from(anchor.is_some())) {
                    let holds =
                        rating.is_some_and(|it| (it.low..it.high).contains(&(truth - zero)));
                    covered[way] += u32::from(holds);
                    intervals[way] += 1;
                }
            }
        }
        [0, 1].map(|way| f64::from(covered[way]) / f64::from(intervals[way]))
    }
}

#[test]
fn ratings_from_uneven_pairings_cover_the_truth_93_to_97_times_in_100() {
    let mut rng = StdRng::seed_from_u64(1);
    let field = |(brains, spread, density, most_pairs, draws, bias)| Field {
        brains,
        spread,
        density,
        most_pairs,
        draws,
        bias,
        has_hub: false,
    };
    let fields = [
        (2, 300.0, 1.0, 100.0, 0.1, 0.5),
        (4, 400.0, 0.5, 30.0, 0.0, 0.0),
        (6, 600.0, 0.0, 100.0, 0.1, 0.5),
        (6, 200.0, 0.5, 200.0, 0.6, 1.0),
        (8, 1000.0, 0.4, 60.0, 0.1, 1.0),
        (2, 600.0, 1.0, 10.0, 0.0, 0.0),
        (2, 100.0, 1.0, 20.0, 0.5, 1.0),
        (3, 300.0, 1.0, 10.0, 0.3, 0.5),
        (5, 800.0, 0.3, 20.0, 0.0, 0.0),
        (10, 400.0, 0.1, 8.0, 0.05, 0.3),
        (4, 200.0, 1.0, 400.0, 0.1, 0.9),
        (6, 100.0, 0.3, 30.0, 0.9, 0.5),
        (12, 600.0, 0.8, 5.0, 0.2, 0.8),
    ];
    let coverages = fields.map(field).map(|field| {
        let coverage = field.coverage(&mut rng);
        println!("{field:?}: covered {coverage:.3?}");
        coverage
    });
    assert!(coverages.as_flattened().iter().all(|covered| (0.93..=0.97).contains(covered)));
}

/// `ASSUMED_PAIRS` and `BORROWED_PAIRS` were not chosen on these tournaments, and must never be.
#[test]
fn ratings_cover_the_truth_in_kinds_of_tournament_drawn_at_random() {
    let mut rng = StdRng::seed_from_u64(2);
    let coverages = Vec::from_iter((0..20).flat_map(|_| {
        let field = Field {
            brains: rng.random_range(2..=16),
            spread: rng.random_range(50.0..1000.0),
            density: rng.random::<f64>().powi(2),
            most_pairs: 10_f64.powf(rng.random_range(0.7..2.3)),
            draws: rng.random::<f64>().powi(2),
            bias: rng.random(),
            has_hub: rng.random(),
        };
        let coverage = field.coverage(&mut rng);
        println!("{field:.2?}: covered {coverage:.3?}");
        coverage
    }));
    let mean = coverages.iter().sum::<f64>() / coverages.len() as f64;
    println!("covered {mean:.3} on average");
    assert!((0.93..=0.97).contains(&mean));
}

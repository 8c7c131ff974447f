//! Holds the arithmetic to its promises, in matches whose true difference is known.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Hypothesis, Pairs, Points, Sprt, boundary, expected_score};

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

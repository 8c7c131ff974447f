use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Pairs, expected_score};

/// An SPRT of whether a player's lead is `elo0` (H0) or `elo1` (H1), written `0,10`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Hypothesis {
    /// The lead is `elo0` or less, rather than `elo1`.
    H0,
    /// The lead is `elo1` or more, rather than `elo0`.
    H1,
}

impl Sprt {
    /// How often the test accepts one hypothesis when the other is true.
    pub const ERROR_RATE: f64 = 0.05;

    /// A test between two leads in logistic Elo.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self> {
        ensure!(elo0.abs() <= 1000.0 && elo1.abs() <= 1000.0, "the bounds lie within ±1000 Elo");
        ensure!(elo0 < elo1, "the first bound must be below the second");
        Ok(Self { elo0, elo1 })
    }

    /// The leads under H0 and H1.
    pub fn hypotheses(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        let [h0, h1] = self.hypotheses().map(|elo| pairs.log_likelihood(expected_score(elo)));
        h1 - h0
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        let bound = ((1.0 - Self::ERROR_RATE) / Self::ERROR_RATE).ln();
        [-bound, bound]
    }

    /// The accepted hypothesis, or `None` while the test needs more games.
    pub fn verdict(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        match self.llr(pairs) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (elo0, elo1) = text.split_once(',')?;
            Some([elo0.trim().parse().ok()?, elo1.trim().parse().ok()?])
        };
        parse().context("write two leads in Elo, such as 0,10")?.try_into()
    }
}

impl TryFrom<[f64; 2]> for Sprt {
    type Error = Error;

    fn try_from([elo0, elo1]: [f64; 2]) -> Result<Self> {
        Self::new(elo0, elo1)
    }
}

impl From<Sprt> for [f64; 2] {
    fn from(test: Sprt) -> Self {
        test.hypotheses()
    }
}

//! Checks what a proof file claims, by the bare rules.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::json::{Case, KindName};
use crate::{
    game::{Move, Outcome, Point, Position, Rule, Size},
    json::{self, Stones},
    solver::{CheckError, Kind, Proof},
    time::Instant,
};
use pentad_records::printable;

/// One object of a proof file.
#[derive(Debug, Deserialize)]
pub struct Claim {
    version: u64,
    rule: Option<Rule>,
    size: Option<AnySize>,
    setup: Option<Stones>,
    position: String,
    kind: Option<KindName>,
    result: String,
    #[serde(default)]
    line: Vec<Point>,
    #[serde(default)]
    proof: Proof,
    #[serde(default)]
    solutions: Vec<Case>,
    #[serde(default)]
    refutations: Vec<Case>,
    #[serde(default)]
    proofs: Vec<Proof>,
}

/// Other programs may write a square board's size as a number.
#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "a size is a string such as \"15\" or \"19x15\", with sides from 5 to 26"
)]
enum AnySize {
    Text(Size),
    Side(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    Holds,
    False,
    /// The time ran out.
    Unknown,
    NoProof,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    version: u64,
    pub result: Judgement,
    /// The refutation of a false proof.
    pub line: Vec<Point>,
    pub message: String,
}

impl Verdict {
    pub fn new(result: Judgement, message: String) -> Self {
        Self { version: 1, result, line: Vec::new(), message }
    }
}

impl Claim {
    /// The objects of a file, one at least.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let objects = || serde_json::Deserializer::from_str(text);
        for object in objects().into_iter::<Versioned>() {
            json::check_version(object?.version)?;
        }
        let claims = objects().into_iter().collect::<Result<Vec<_>, _>>()?;
        ensure!(!claims.is_empty(), "it is empty");
        Ok(claims)
    }

    /// A `rule` or `size` overrides the file's, to see whether a proof survives another.
    pub fn judge(&self, rule: Option<Rule>, size: Option<Size>, time: Duration) -> Result<Verdict> {
        let position = self.position(rule, size)?;
        let result: String = printable(&self.result).chars().take(24).collect();
        let is_known = ["win", "no-win", "unknown", "threat", "no-threat"].contains(&&*self.result);
        ensure!(is_known, "{result:?} is not a result");
        let trial =
            Trial { kind: self.kind.map_or(Kind::Deep, Kind::from), time, began: Instant::now() };
        let checked = match &*self.result {
            "win" => self.check_wins(&position, &trial),
            "threat" if !self.refutations.is_empty() => self.check_refutations(&position, &trial),
            _ => {
                let message = format!("no proof: the result is {result:?}");
                return Ok(Verdict::new(Judgement::NoProof, message));
            }
        };
        let error = match checked {
            Ok(what) => {
                let message = format!("{what} ({}, size {})", position.rule(), position.size());
                return Ok(Verdict::new(Judgement::Holds, message));
            }
            Err(error) => error,
        };
        let message = format!("{error:#}");
        match error.downcast_ref() {
            Some(CheckError::Refuted { line, .. }) => {
                Ok(Verdict { line: line.clone(), ..Verdict::new(Judgement::False, message) })
            }
            Some(CheckError::OutOfTime) => Ok(Verdict::new(Judgement::Unknown, message)),
            _ => Err(error),
        }
    }

    fn position(&self, rule: Option<Rule>, size: Option<Size>) -> Result<Position> {
        json::check_setup(self.version, self.setup.as_ref())?;
        let own_size = match self.size {
            Some(AnySize::Text(size)) => size,
            Some(AnySize::Side(side)) => Size::new(side, side)?,
            None => Size::default(),
        };
        let (rule, size) = (rule.or(self.rule).unwrap_or_default(), size.unwrap_or(own_size));
        Ok(json::position(rule, size, self.setup.as_ref(), &Move::parse_line(&self.position)?)?)
    }

    /// Says what holds.
    fn check_wins(&self, position: &Position, trial: &Trial) -> Result<String> {
        let mut firsts = vec![trial.check(position, &self.proof, &self.line)?];
        for case in &self.solutions {
            let check = || {
                let first = trial.check(position, self.proof_of(case)?, &case.line)?;
                ensure!(first == case.point, "its proof starts with {first}");
                Ok(first)
            };
            let first = check().with_context(|| format!("the solution {}", case.point))?;
            firsts.extend((!firsts.contains(&first)).then_some(first));
        }
        let firsts: Vec<_> = firsts.iter().map(Point::to_string).collect();
        Ok(format!("the proof holds: {} wins with {}", position.to_move(), firsts.join(" or ")))
    }

    /// Says what holds.
    fn check_refutations(&self, position: &Position, trial: &Trial) -> Result<String> {
        for case in &self.refutations {
            let check = || {
                let mut after = position.clone();
                after.play(case.point)?;
                trial.check(&after, self.proof_of(case)?, &case.line)
            };
            check().with_context(|| format!("the refutation of {}", case.point))?;
        }
        let (us, count) = (position.to_move(), self.refutations.len());
        Ok(format!("the refutations hold: {us} loses by each of {count} moves"))
    }

    fn proof_of(&self, case: &Case) -> Result<&Proof> {
        self.proofs.get(case.proof).with_context(|| format!("there is no proof {}", case.proof))
    }
}

/// What all the proofs of one claim must keep to.
struct Trial {
    kind: Kind,
    time: Duration,
    began: Instant,
}

impl Trial {
    /// The first move of a proof that holds.
    fn check(&self, position: &Position, proof: &Proof, line: &[Point]) -> Result<Point> {
        proof.check_as(
            self.kind,
            position,
            Some(self.time.saturating_sub(self.began.elapsed())),
        )?;
        let first = proof.nodes[0].attack;
        ensure!(
            line.first().is_none_or(|&point| point == first),
            "the line does not start with the proof's first move, {first}"
        );
        ensure!(
            line.is_empty() || is_winning_line(position.clone(), line),
            "the line is not a legal way to a five"
        );
        Ok(first)
    }
}

fn is_winning_line(mut position: Position, line: &[Point]) -> bool {
    let win = Outcome::Win(position.to_move());
    let mut play = |point| {
        position.outcome().is_none() && position.is_legal(point) && position.play(point).is_ok()
    };
    line.iter().all(|&point| play(point)) && position.outcome() == Some(win)
}

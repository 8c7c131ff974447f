//! Checks what a proof file claims, by the bare rules.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentad_core::{
    game::{Move, Outcome, Point, Position, Rule, Size},
    solver::{CheckError, Kind, Proof},
    time::Instant,
};
use pentad_records::printable;
use pentad_strategy::{Checking, Strategy, Verification};
use serde::{Deserialize, Serialize};

use super::result::{Case, KindName};
use crate::{
    place::{self, Stones},
    prove::describe,
};

/// One object of a proof file.
#[derive(Debug, Deserialize)]
pub struct ProofClaim {
    version: u64,
    rule: Option<Rule>,
    size: Option<Size>,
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

/// Whether a proof or a strategy is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    /// It is.
    Holds,
    /// It is not.
    False,
    /// The check did not finish.
    Unknown,
    /// The object claims no win.
    NoProof,
}

/// The object of `pentad verify --json`.
#[derive(Debug, Serialize)]
pub struct VerifyResult {
    version: u64,
    /// What the check found.
    pub result: Judgement,
    /// The refutation of a false proof.
    line: Vec<Move>,
    /// The same in words.
    pub message: String,
}

impl VerifyResult {
    /// A result without a refutation.
    pub fn new(result: Judgement, message: impl Into<String>) -> Self {
        Self { version: 1, result, line: Vec::new(), message: message.into() }
    }

    /// Checks a strategy. `progress` hears how many of how many parts are done.
    pub fn of_strategy(
        strategy: Strategy,
        checking: &Checking,
        progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        Ok(match strategy.verify(checking, progress)? {
            Verification::Holds { plies } => {
                let summary = describe(&strategy.with_plies(plies));
                Self::new(Judgement::Holds, format!("the strategy holds: {summary}"))
            }
            Verification::Refuted(why) => {
                let message = format!("the strategy is false: {why}");
                Self { line: why.line, ..Self::new(Judgement::False, message) }
            }
            _ if checking.control.is_stopped() => {
                Self::new(Judgement::Unknown, "the check was interrupted")
            }
            _ => Self::new(Judgement::Unknown, "the time ran out; raise --time"),
        })
    }
}

impl ProofClaim {
    /// The objects of a file, one at least.
    pub fn parse_all(file: &[u8]) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        // Obeys a byte order mark, as PowerShell redirects to UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let objects = || serde_json::Deserializer::from_str(&text);
        for object in objects().into_iter::<Versioned>() {
            place::check_version(object?.version)?;
        }
        let claims = objects().into_iter().collect::<Result<Vec<_>, _>>()?;
        ensure!(!claims.is_empty(), "it is empty");
        Ok(claims)
    }

    /// A `rule` or `size` overrides the file's, to see whether a proof survives another.
    pub fn judge(
        &self,
        rule: Option<Rule>,
        size: Option<Size>,
        time: Duration,
    ) -> Result<VerifyResult> {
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
                return Ok(VerifyResult::new(Judgement::NoProof, message));
            }
        };
        let error = match checked {
            Ok(what) => {
                let message = format!("{what} ({}, size {})", position.rule(), position.size());
                return Ok(VerifyResult::new(Judgement::Holds, message));
            }
            Err(error) => error,
        };
        let message = format!("{error:#}");
        match error.downcast_ref() {
            Some(CheckError::Refuted { line, .. }) => {
                let line = line.iter().copied().map(Move::Play).collect();
                Ok(VerifyResult { line, ..VerifyResult::new(Judgement::False, message) })
            }
            Some(CheckError::OutOfTime) => Ok(VerifyResult::new(Judgement::Unknown, message)),
            _ => Err(error),
        }
    }

    fn position(&self, rule: Option<Rule>, size: Option<Size>) -> Result<Position> {
        let board =
            (rule.or(self.rule).unwrap_or_default(), size.or(self.size).unwrap_or_default());
        place::stored(self.version, board, self.setup.clone(), &Move::parse_line(&self.position)?)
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

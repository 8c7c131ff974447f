//! The JSON that `solve` writes and `verify` reads.

use pentad_core::{
    game::{Move, Point},
    solver::{Defence, Kind, Proof},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Solved};
use crate::{place::About, spaced};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Kind")]
pub enum KindName {
    /// Fours only.
    Vcf,
    /// Fours, and threats of a VCF.
    Vct,
    /// Any threats. With several threads and no limit of nodes, the prover joins in.
    Deep,
}

impl From<Kind> for KindName {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Vcf | Kind::ShortestVcf => Self::Vcf,
            Kind::Vct => Self::Vct,
            _ => Self::Deep,
        }
    }
}

impl From<KindName> for Kind {
    fn from(name: KindName) -> Self {
        match name {
            KindName::Vcf => Self::Vcf,
            KindName::Vct => Self::Vct,
            KindName::Deep => Self::Deep,
        }
    }
}

/// One of several solutions or refutations.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub(super) struct Case {
    #[serde(rename = "move")]
    pub point: Point,
    #[serde(default)]
    pub line: Vec<Point>,
    /// Its place among the object's `proofs`.
    pub proof: usize,
}

/// The object of `pentad solve --json`, which `pentad verify` checks.
#[derive(Serialize, JsonSchema)]
pub struct SolveResult {
    #[serde(flatten)]
    summary: Summary,
    result: AttackResult,
    /// The attack against the longest defence, up to the five.
    line: Vec<Point>,
    /// The first node is the move to play now.
    proof: Proof,
    /// With `all`: each first move that wins, the shortest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Case>>,
    /// With `all`: the moves that were not settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proofs: Option<Vec<Proof>>,
}

/// The object of `pentad solve --defend --json`.
#[derive(Serialize, JsonSchema)]
pub struct DefendResult {
    #[serde(flatten)]
    summary: Summary,
    result: Danger,
    /// The threat, from the opponent's first move.
    line: Vec<Point>,
    /// The line by which the side to move wins before any threat, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_first: Option<Vec<Point>>,
    /// The moves that stop it.
    defences: Vec<Point>,
    /// Those of the defences that are fours after whose block a threat stands again.
    delays: Vec<Point>,
    /// The moves that were not settled. All others lose.
    unknown: Vec<Point>,
    /// With `why`: how each of those others loses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutations: Vec<Case>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    proofs: Vec<Proof>,
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    #[serde(flatten)]
    about: About,
    position: String,
    kind: KindName,
    /// Why something is unknown: `time`, `nodes`, `memory` or `stop`.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    nodes: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Solution")]
enum AttackResult {
    Win,
    NoWin,
    Unknown,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Danger {
    Threat,
    NoThreat,
    Unknown,
}

impl Solved {
    /// The object for what was asked, without a line break.
    pub fn to_json(&self) -> serde_json::Result<String> {
        match self.finding {
            Finding::Defence(_) => serde_json::to_string(&DefendResult::from(self)),
            _ => serde_json::to_string(&SolveResult::from(self)),
        }
    }

    /// That object's `result`.
    pub fn result(&self) -> &'static str {
        match &self.finding {
            Finding::Defence(Defence::Needed { .. }) => "threat",
            Finding::Defence(Defence::NotNeeded) => "no-threat",
            finding if !finding.wins().is_empty() => "win",
            finding if finding.is_open() => "unknown",
            _ => "no-win",
        }
    }

    fn summary(&self) -> Summary {
        let history = self.position.history();
        let moves = spaced(&history);
        Summary {
            about: About::of(&self.position),
            position: if history.contains(&Move::Pass) { moves } else { moves.replace(' ', "") },
            kind: self.kind.into(),
            limit: self.limit.map(|limit| limit.to_string()),
            nodes: self.nodes,
        }
    }
}

impl From<&Solved> for SolveResult {
    fn from(solved: &Solved) -> Self {
        let (finding, wins) = (&solved.finding, solved.finding.wins());
        let result = match finding {
            _ if !wins.is_empty() => AttackResult::Win,
            _ if finding.is_open() => AttackResult::Unknown,
            _ => AttackResult::NoWin,
        };
        let (line, proof) =
            wins.first().map(|it| (it.line.clone(), it.proof.clone())).unwrap_or_default();
        let is_all = matches!(finding, Finding::AllAttacks(_));
        let all = || cases(wins.iter().map(|win| (win.line[0], &win.line, &win.proof)));
        let ((solutions, proofs), unknown) =
            (is_all.then(all).unzip(), is_all.then(|| finding.unknown().into()));
        Self { summary: solved.summary(), result, line, proof, solutions, unknown, proofs }
    }
}

impl From<&Solved> for DefendResult {
    fn from(solved: &Solved) -> Self {
        let (result, [line, defences, delays], refutations) = match &solved.finding {
            Finding::Defence(Defence::Needed { threat, stops, delays, refutations, .. }) => {
                (Danger::Threat, [threat, stops, delays].map(Vec::clone), &refutations[..])
            }
            Finding::Defence(Defence::NotNeeded) => (Danger::NoThreat, Default::default(), &[][..]),
            _ => (Danger::Unknown, Default::default(), &[][..]),
        };
        let (refutations, proofs) =
            cases(refutations.iter().map(|it| (it.mistake, &it.line, &*it.proof)));
        let (summary, unknown) = (solved.summary(), solved.finding.unknown().into());
        let wins_first = solved.wins_first.as_ref().map(|win| win.line.clone());
        Self { summary, result, line, wins_first, defences, delays, unknown, refutations, proofs }
    }
}

/// Lists each proof once, however many moves it serves.
fn cases<'a>(
    wins: impl Iterator<Item = (Point, &'a Vec<Point>, &'a Proof)>,
) -> (Vec<Case>, Vec<Proof>) {
    let (mut cases, mut proofs) = (Vec::new(), Vec::new());
    for (point, line, proof) in wins {
        let index = proofs.iter().position(|known| known == proof).unwrap_or(proofs.len());
        proofs.extend((index == proofs.len()).then(|| proof.clone()));
        cases.push(Case { point, line: line.clone(), proof: index });
    }
    (cases, proofs)
}

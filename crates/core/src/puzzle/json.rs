//! The JSON that `solve` writes and `verify` reads.

use serde::{Deserialize, Serialize};

use super::{Answer, Finding};
use crate::{
    game::{Point, Rule, Size},
    json::{Stones, moves_text, version},
    solver::{Defence, Kind, Proof, Solution, Win},
};

/// The kinds, by the names that a file has for them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum KindName {
    Vcf,
    Vct,
    Deep,
}

impl From<Kind> for KindName {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Vcf | Kind::ShortestVcf => Self::Vcf,
            Kind::Vct => Self::Vct,
            Kind::Deep => Self::Deep,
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
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Case {
    #[serde(rename = "move")]
    pub point: Point,
    #[serde(default)]
    pub line: Vec<Point>,
    /// Its place among the object's `proofs`.
    pub proof: usize,
}

#[derive(Serialize)]
struct Object<'a> {
    version: u64,
    rule: Rule,
    size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Stones>,
    position: String,
    kind: KindName,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    nodes: u64,
    line: &'a [Point],
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_first: Option<&'a [Point]>,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Evidence<'a> {
    Attack {
        proof: &'a Proof,
    },
    AllAttacks {
        proof: &'a Proof,
        solutions: Vec<Case>,
        unknown: &'a [Point],
        proofs: Vec<&'a Proof>,
    },
    Defence {
        defences: &'a [Point],
        delays: &'a [Point],
        unknown: &'a [Point],
        #[serde(skip_serializing_if = "Vec::is_empty")]
        refutations: Vec<Case>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        proofs: Vec<&'a Proof>,
    },
}

static NO_PROOF: Proof = Proof { nodes: Vec::new() };

impl Answer {
    /// One object, without a line break.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let (line, evidence) = self.finding.evidence();
        serde_json::to_string(&Object {
            version: version(&self.position),
            rule: self.position.rule(),
            size: self.position.size(),
            setup: Stones::of(&self.position),
            position: moves_text(&self.position),
            kind: self.kind.into(),
            result: self.finding.result(),
            limit: self.limit.map(|limit| limit.to_string()),
            nodes: self.nodes,
            line,
            wins_first: self.wins_first.as_ref().map(|win| &win.line[..]),
            evidence,
        })
    }
}

impl Finding {
    fn evidence(&self) -> (&[Point], Evidence<'_>) {
        let unknown = self.unknown();
        match self {
            Self::Attack(Solution::Win(win)) => (&win.line, Evidence::Attack { proof: &win.proof }),
            Self::Attack(_) => (&[], Evidence::Attack { proof: &NO_PROOF }),
            Self::AllAttacks(all) => {
                let (line, proof) =
                    all.wins.first().map_or((&[][..], &NO_PROOF), |win| (&win.line, &win.proof));
                let wins = all.wins.iter().map(|Win { line, proof, .. }| (line[0], line, proof));
                let (solutions, proofs) = cases(wins);
                (line, Evidence::AllAttacks { proof, solutions, unknown, proofs })
            }
            Self::Defence(Defence::Needed { threat, stops, delays, refutations, .. }) => {
                let (refutations, proofs) =
                    cases(refutations.iter().map(|it| (it.mistake, &it.line, &*it.proof)));
                (
                    threat,
                    Evidence::Defence { defences: stops, delays, unknown, refutations, proofs },
                )
            }
            Self::Defence(_) => {
                let (refutations, proofs) = Default::default();
                (
                    &[],
                    Evidence::Defence { defences: &[], delays: &[], unknown, refutations, proofs },
                )
            }
        }
    }
}

/// Lists each proof once, however many moves it serves.
fn cases<'a>(
    wins: impl Iterator<Item = (Point, &'a Vec<Point>, &'a Proof)>,
) -> (Vec<Case>, Vec<&'a Proof>) {
    let (mut cases, mut proofs) = (Vec::new(), Vec::new());
    for (point, line, proof) in wins {
        let index = proofs.iter().position(|&known| known == proof).unwrap_or(proofs.len());
        proofs.extend((index == proofs.len()).then_some(proof));
        cases.push(Case { point, line: line.clone(), proof: index });
    }
    (cases, proofs)
}

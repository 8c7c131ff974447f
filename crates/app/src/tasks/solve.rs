use std::{collections::BTreeMap, num::NonZero};

use pentad_core::{
    puzzle::{Goal, Question},
    solver,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    answer::{Blame, Fault},
    handler::{Caller, Handler},
    place::{About, Limits, Place},
    words::Point,
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Means {
    #[serde(default)]
    kind: Kind,
}

/// The moves that the attacker may use: fours, also threats of a VCF (the default), or any threats.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Kind {
    Vcf,
    #[default]
    Vct,
    Deep,
}

/// The object of `pentad solve --json`, which `pentad verify` checks.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SolveResult {
    #[serde(flatten)]
    effort: Effort,
    result: Solution,
    /// The attack against the longest defence, up to the five.
    line: Vec<Point>,
    /// The first node is the move to play now.
    proof: Vec<ProofNode>,
}

/// The object of `pentad solve --defend --json`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DefendResult {
    #[serde(flatten)]
    effort: Effort,
    result: Danger,
    /// The threat, from the opponent's first move.
    line: Vec<Point>,
    /// The line by which the side to move wins before any threat, if one was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wins_first: Option<Vec<Point>>,
    /// The moves that stop it.
    defences: Vec<Point>,
    /// Those of the defences that are fours after whose block a threat stands again.
    delays: Vec<Point>,
    /// The moves that were not settled. All others lose.
    unknown: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Effort {
    #[serde(flatten)]
    about: About,
    position: String,
    kind: Kind,
    /// Why something is unknown: `time`, `nodes`, `memory` or `stop`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    nodes: u64,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Solution {
    Win,
    NoWin,
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Danger {
    Threat,
    NoThreat,
    Unknown,
}

/// One attack, and the node that meets each reply. A reply that allows a five needs none.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ProofNode {
    #[serde(rename = "move")]
    attack: Point,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, usize>,
    /// The node that meets every other reply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    otherwise: Option<usize>,
}

pub fn solve(
    handler: &mut Handler,
    caller: &mut Caller,
    place: Place,
    limits: Limits,
    means: Means,
) -> Result<SolveResult, Fault> {
    answer(handler, caller, place, means.question(Goal::Win, &limits))
}

pub fn defend(
    handler: &mut Handler,
    caller: &mut Caller,
    place: Place,
    limits: Limits,
    means: Means,
) -> Result<DefendResult, Fault> {
    answer(handler, caller, place, means.question(Goal::Defences, &limits))
}

impl Means {
    fn question(self, goal: Goal, limits: &Limits) -> Question {
        let kind = match self.kind {
            Kind::Vcf => solver::Kind::Vcf,
            Kind::Vct => solver::Kind::Vct,
            Kind::Deep => solver::Kind::Deep,
        };
        Question { goal, kind, time: limits.time(), nodes: limits.nodes.map(NonZero::get) }
    }
}

fn answer<T: DeserializeOwned>(
    handler: &mut Handler,
    caller: &Caller,
    place: Place,
    question: Question,
) -> Result<T, Fault> {
    let answer = question.answer(&mut handler.solver, place.position()?, caller.control);
    let printed = answer.blame("position")?.to_json();
    printed.and_then(|json| serde_json::from_str(&json)).map_err(Fault::failed)
}

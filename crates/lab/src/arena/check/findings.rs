//! What a check has found, as JSON and as text.

use std::fmt;

use serde::Serialize;

use crate::arena::League;

/// How a trial went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Pass,
    /// Gomocup would admit the brain, but this loses games there or breaks another manager.
    Warning,
    /// Gomocup would refuse the brain, or forfeit its games.
    Failure,
}

/// One trial.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The rule and the size, unless it concerns all leagues.
    pub board: Option<String>,
    /// What a good brain does.
    pub trial: &'static str,
    pub grade: Grade,
    /// What this one did instead.
    pub detail: String,
}

/// Whether a league would take the brain.
#[derive(Clone, Debug, Serialize)]
pub struct Admission {
    pub league: &'static str,
    /// Unknown if nothing failed, but the time ran out.
    pub admitted: Option<bool>,
}

/// All that a check has found.
#[derive(Clone, Debug, Serialize)]
pub struct CheckResult {
    version: u32,
    pub findings: Vec<Finding>,
    pub leagues: Vec<Admission>,
}

impl League {
    /// Leagues that differ only in their clocks share their trials.
    pub(super) fn board(self) -> String {
        format!("{} {}", self.rule, self.size())
    }
}

impl CheckResult {
    pub(super) fn new(leagues: &[League], findings: Vec<Finding>, is_complete: bool) -> Self {
        let admission = |league: &League| {
            let mut failures = findings.iter().filter(|it| it.grade == Grade::Failure);
            let fails = failures.any(|it| it.board.as_ref().is_none_or(|it| *it == league.board()));
            Admission { league: league.name, admitted: (fails || is_complete).then_some(!fails) }
        };
        Self { version: 1, leagues: leagues.iter().map(admission).collect(), findings }
    }

    /// A line for the leagues that would admit the brain, and one for each other answer.
    pub fn verdict(&self) -> String {
        let answers = [
            (Some(true), "Admitted to"),
            (Some(false), "Not admitted to"),
            (None, "Out of time, so give one --league or more --time, for"),
        ];
        let line = |(answer, words)| {
            let leagues = self.leagues.iter().filter(|it| it.admitted == answer);
            let names = Vec::from_iter(leagues.map(|it| it.league)).join(", ");
            (!names.is_empty()).then(|| format!("{words}: {names}\n"))
        };
        answers.into_iter().filter_map(line).collect()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = match self.grade {
            Grade::Pass => "ok",
            Grade::Warning => "warn",
            Grade::Failure => "FAIL",
        };
        write!(f, "{grade:<4}  {:<13}  {}", self.board.as_deref().unwrap_or("all"), self.trial)?;
        if self.detail.is_empty() { Ok(()) } else { write!(f, "? No: {}", self.detail) }
    }
}

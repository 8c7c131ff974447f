//! What to do at a stage of an opening, as text and as JSON.

use std::fmt;

use anyhow::Result;
use pentad_core::{
    game::{Colour, Point, Rule, Size},
    opening::{Action, Choice, OpeningRule},
    score::rounded,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    stage::Stage,
    values::{Pick, Valuer},
};
use crate::{Book, Evaluation, SearchEffort};

/// The actions that are open at a stage, best first, with their scores.
#[derive(Clone, Debug)]
pub struct Advice {
    stage: Stage,
    /// Each with the actions that are expected to follow.
    picks: Vec<(Pick, Vec<Action>)>,
    fifths: Vec<(Point, i16)>,
    /// The depth of the search that matters most.
    pub(super) depth: u32,
    pub(super) nodes: u64,
}

impl Stage {
    /// What a book knows already, with at most `placements` of the stones that may be placed.
    pub fn advice(&self, book: &Book, placements: usize) -> Result<Advice> {
        book.read(|| {
            let mut valuer = Valuer::new(book);
            let (mut picks, mut placed) = (Vec::new(), 0);
            for pick in valuer.picks(self)? {
                let is_stone = matches!(pick.action, Action::Place(_));
                placed += usize::from(is_stone);
                if is_stone && placed > placements {
                    continue;
                }
                let (mut stage, mut line) = (self.then(pick.action.clone())?, Vec::new());
                while let Some(Pick { action, .. }) = valuer.picks(&stage)?.into_iter().next() {
                    stage = stage.then(action.clone())?;
                    line.push(action);
                }
                picks.push((pick, line));
            }
            let is_before_offer = self.stones() == 4 && self.opening.offers().is_empty();
            let most = if is_before_offer { self.most_offers() } else { 0 };
            let (fifths, _) = valuer.fifths(&self.position, most)?;
            Ok(Advice { stage: self.clone(), picks, fifths, depth: 0, nodes: 0 })
        })
    }
}

fn verdict(value: i16) -> Evaluation {
    Evaluation::unproved(value, SearchEffort::default())
}

fn listed<T: ToString>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

impl Advice {
    /// The best action and its score, such as `declare 3 scores -12`.
    pub fn summary(&self) -> Option<String> {
        let (best, _) = self.picks.first()?;
        Some(format!("{} scores {}", best.action, verdict(best.value)))
    }

    /// The points to mark on a diagram, best first.
    pub fn points(&self) -> Vec<Point> {
        let placed = self.picks.iter().filter_map(|(pick, _)| match &pick.action {
            Action::Place(points) if self.fifths.is_empty() => points.first().copied(),
            &Action::Choose(point) => Some(point),
            _ => None,
        });
        placed.chain(self.fifths.iter().map(|&(point, _)| point)).collect()
    }

    /// The advice as data for other programs.
    pub fn to_result(&self) -> StudyResult {
        let Stage { opening, position } = &self.stage;
        let actions = self.picks.iter().map(|(Pick { action, value }, line)| {
            let (kind, points, count) = match action {
                Action::Place(points) => ("place", Some(points.clone()), None),
                Action::Declare(count) => ("declare", None, Some(*count)),
                Action::Offer(points) => ("offer", Some(points.clone()), None),
                Action::Choose(point) => ("choose", Some(vec![*point]), None),
                _ => ("swap", None, None),
            };
            let (action, line) = (action.to_string(), line.iter().map(Action::to_string).collect());
            ScoredAction { action, kind, points, count, line, worth: Worth::of(*value) }
        });
        let fifth = |&(point, value): &_| FifthMove { point, worth: Worth::of(value) };
        StudyResult {
            version: 1,
            rule: position.rule(),
            size: position.size(),
            moves: position.moves().into(),
            opening: opening.rule(),
            declared: self.stage.declared(),
            to_act: opening.colour(self.stage.seat()),
            depth: self.depth,
            nodes: self.nodes,
            actions: actions.collect(),
            fifth_moves: self.fifths.iter().map(fifth).collect(),
        }
    }
}

/// The object of `pentad analyze --opening --json`.
#[derive(Serialize, JsonSchema)]
pub struct StudyResult {
    version: u32,
    rule: Rule,
    size: Size,
    moves: Vec<Point>,
    opening: OpeningRule,
    declared: Option<usize>,
    to_act: Colour,
    depth: u32,
    nodes: u64,
    /// The best first, each scored for the player who acts.
    actions: Vec<ScoredAction>,
    /// Before an offer: the best fifth moves, scored for Black.
    fifth_moves: Vec<FifthMove>,
}

#[derive(Serialize, JsonSchema)]
struct ScoredAction {
    action: String,
    /// `place`, `swap`, `declare`, `offer` or `choose`.
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    /// The actions that are expected to follow.
    line: Vec<String>,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize, JsonSchema)]
struct FifthMove {
    #[serde(rename = "move")]
    point: Point,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize, JsonSchema)]
struct Worth {
    score: i32,
    win_chance: f64,
}

impl Worth {
    fn of(value: i16) -> Self {
        Self { score: value.into(), win_chance: rounded(verdict(value).score().win_chance()) }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, depth, nodes, .. } = self;
        let actor = match stage.is_placing_three() {
            true => "the first player".into(),
            false => stage.opening.colour(stage.seat()).to_string(),
        };
        let (rule, choices) = (stage.opening.rule(), listed::<Choice>(&stage.choices(), " or "));
        writeln!(f, "{rule}: {actor} is to {choices}; depth {depth}, {nodes} nodes")?;
        let names: Vec<_> = self.picks.iter().map(|(pick, _)| pick.action.to_string()).collect();
        let width = names.iter().map(String::len).fold("action".len(), usize::max);
        writeln!(f, "    {:width$}   score   win  then", "action")?;
        for (rank, (name, (pick, line))) in (1..).zip(names.iter().zip(&self.picks)) {
            let (score, line) = (verdict(pick.value), listed(line, ", "));
            let percent = 100.0 * score.score().win_chance();
            let percent = if score.is_decided() { percent } else { percent.clamp(1.0, 99.0) };
            let row = format!("{rank:>2}  {name:width$} {score:>7} {percent:>4.0}%  {line}");
            writeln!(f, "{}", row.trim_end())?;
        }
        if !self.fifths.is_empty() {
            let scored = |&(point, value): &(Point, i16)| format!("{point} {}", verdict(value));
            let fifths: Vec<_> = self.fifths.iter().map(scored).collect();
            writeln!(f, "Fifth moves, for Black: {}", fifths.join(", "))?;
        }
        Ok(())
    }
}

//! What to do at a stage of an opening, as text and as JSON.

use std::fmt;

use anyhow::Result;
use pentad_core::{
    game::Point,
    opening::{Action, Choice},
};
use serde_json::{Value, json};

use super::{
    stage::Stage,
    values::{Pick, Valuer},
};
use crate::{Book, Effort, Verdict};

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

fn verdict(value: i16) -> Verdict {
    Verdict::unproved(value, Effort::default())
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
    pub fn json(&self) -> Value {
        let Stage { opening, position } = &self.stage;
        let scored = |mut object: Value, value: i16| {
            let score = verdict(value).score();
            object["score"] = json!(score.value());
            object["win_chance"] = json!((score.win_chance() * 1e3).round() / 1e3);
            object
        };
        let actions = self.picks.iter().map(|(Pick { action, value }, line)| {
            let mut object = match action {
                Action::Place(points) => json!({"kind": "place", "points": points}),
                Action::Declare(count) => json!({"kind": "declare", "count": count}),
                Action::Offer(points) => json!({"kind": "offer", "points": points}),
                Action::Choose(point) => json!({"kind": "choose", "points": [point]}),
                _ => json!({"kind": "swap"}),
            };
            object["action"] = json!(action.to_string());
            object["line"] = line.iter().map(Action::to_string).collect();
            scored(object, *value)
        });
        let fifths =
            self.fifths.iter().map(|&(point, value)| scored(json!({"move": point}), value));
        json!({
            "version": 1,
            "rule": position.rule(),
            "size": position.size(),
            "moves": position.moves(),
            "opening": opening.rule(),
            "declared": self.stage.declared(),
            "to_act": opening.colour(self.stage.seat()),
            "depth": self.depth,
            "nodes": self.nodes,
            "actions": actions.collect::<Value>(),
            "fifth_moves": fifths.collect::<Value>(),
        })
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

//! Playing other than the best move on purpose: varied first moves, and lower strengths.

use rand::{Rng, RngExt};

use super::{Query, Report, Settings};
use crate::game::Position;

/// Up to this many stones, any of several nearly equal moves may be played.
const OPENING_STONES: usize = 2;

/// How widely a move is chosen.
#[derive(Clone, Copy, Debug)]
pub struct Latitude {
    /// The best moves that take part.
    lines: usize,
    /// The most that noise adds to a move's score.
    noise: i32,
    nodes: Option<u64>,
    /// The chance of not noticing a loss that is more than one move away.
    oversight: f64,
}

impl Latitude {
    /// `None` if only the best move will do.
    pub fn of(settings: &Settings, position: &Position, query: &Query) -> Option<Self> {
        let weakness = Settings::FULL_STRENGTH.saturating_sub(settings.strength);
        if query.analysis || query.lines > 1 || query.aim.is_some() {
            None
        } else if weakness > 0 {
            Some(Self {
                lines: 2 + usize::from(weakness) / 6,
                noise: 20 + i32::from(weakness).pow(2) / 6,
                nodes: Some(100 << (settings.strength / 8)),
                oversight: f64::from(weakness.saturating_sub(70)) / 100.0,
            })
        } else {
            // On an empty board the lines are the nine central points, and all are as good.
            let (lines, noise) = if position.moves().is_empty() { (9, 1000) } else { (4, 24) };
            let opening = Self { lines, noise, nodes: None, oversight: 0.0 };
            (position.moves().len() <= OPENING_STONES).then_some(opening)
        }
    }

    pub fn widen(&self, query: &Query) -> Query {
        Query {
            lines: self.lines,
            nodes: query.nodes.into_iter().chain(self.nodes).min(),
            ..query.clone()
        }
    }

    /// Keeps one of the report's lines.
    pub fn choose(&self, report: &mut Report, rng: &mut impl Rng) {
        let overlooks = rng.random_bool(self.oversight);
        let best = report.score().value();
        let appeals = report.lines.iter().map(|line| {
            let is_unnoticed = overlooks && line.score.loss_in().is_some_and(|plies| plies > 2);
            let score = if is_unnoticed { best } else { line.score.value() };
            let is_decided = line.score.win_in().or(line.score.loss_in()).is_some();
            score + if is_decided && !is_unnoticed { 0 } else { rng.random_range(0..=self.noise) }
        });
        let chosen = appeals.enumerate().max_by_key(|&(index, appeal)| (appeal, !index));
        report.lines.swap(0, chosen.map_or(0, |(index, _)| index));
        report.lines.truncate(1);
    }
}

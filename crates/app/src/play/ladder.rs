//! A rung's move, as the report of a search.

use std::hash::{BuildHasher, RandomState};

use pentad_core::{
    engine::{Control, Line, Query, Report},
    game::Position,
    score::of_value,
    time::Instant,
};

use super::Rung;
use crate::Fault;

/// Of the query, a rung heeds only which moves to consider.
pub fn ladder_report(
    rung: Rung,
    position: &Position,
    query: &Query,
    seed: Option<u64>,
    control: &Control,
) -> Result<Report, Fault> {
    let began = Instant::now();
    let is_allowed = |point| {
        (query.only.is_empty() || query.only.contains(&point)) && !query.excluded.contains(&point)
    };
    // WebAssembly has no source of chance but the time.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(began));
    let decision = rung.decide(position, &is_allowed, seed, control);
    let decision = decision.ok_or_else(|| Fault::bad("no legal move is left to consider"))?;
    let line = Line::known(of_value(decision.score), vec![decision.point], false);
    let mut report = Report::known(vec![line], decision.depth, began.elapsed());
    report.nodes = decision.nodes;
    Ok(report)
}

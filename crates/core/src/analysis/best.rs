//! The best moves in one position.

use serde_json::{Value, json};

use super::Variation;
use crate::{
    engine::Report,
    game::{Position, Symmetry},
};

/// A search's result as data for other programs.
pub fn search_json(position: &Position, report: &Report) -> Value {
    let lines = report.lines.iter().map(|line| {
        let mut object = json!(Variation::from(line));
        object["mirrors"] = json!(Symmetry::mirror_images(position, line.moves[0]));
        object
    });
    let mut object = crate::json::about(position);
    object["to_move"] = json!(position.to_move());
    object["depth"] = json!(report.depth);
    object["selective_depth"] = json!(report.selective_depth);
    object["nodes"] = json!(report.nodes);
    object["time_ms"] = json!(report.elapsed.as_millis() as u64);
    object["draw_chance"] = json!(report.draw_chance().map(|chance| (chance * 1e3).round() / 1e3));
    object["lines"] = lines.collect();
    object
}

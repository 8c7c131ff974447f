//! The best moves in one position.

use serde_json::{Value, json};

use super::Variation;
use crate::{
    engine::Report,
    game::{Point, Position, Symmetry},
};

/// The other moves that are mirror images of `point` in this position, and so just as good.
pub fn mirrors(position: &Position, point: Point) -> Vec<Point> {
    let mut images: Vec<_> = Symmetry::keeping(position).map(|map| map.apply(point)).collect();
    images.retain(|&image| image != point);
    images.sort_unstable();
    images.dedup();
    images
}

/// A search's result as data for other programs.
pub fn search_json(position: &Position, report: &Report) -> Value {
    let lines = report.lines.iter().map(|line| {
        let mut object = json!(Variation::from(line));
        object["mirrors"] = json!(mirrors(position, line.moves[0]));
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

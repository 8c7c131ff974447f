//! The moves that a query leaves out without naming them.

use super::Query;
use crate::game::{Point, Position, Symmetry};

/// The query with all that it leaves out among its `excluded`, and the maps under which a move
/// that is left stands for others.
pub(super) fn spell_out(query: &Query, position: &Position) -> (Query, Vec<Symmetry>) {
    let symmetries: Vec<_> = match query.distinct {
        true => Symmetry::keeping(position).collect(),
        false => vec![Symmetry::identity(position.size())],
    };
    let is_wanted = |point: &Point| {
        (query.only.is_empty() || query.only.contains(point)) && !query.excluded.contains(point)
    };
    let has_earlier_image = |&point: &Point| {
        symmetries
            .iter()
            .map(|map| map.apply(point))
            .any(|image| image < point && is_wanted(&image))
    };
    let left_out = position.free_points().filter(|at| !is_wanted(at) || has_earlier_image(at));
    (Query { excluded: left_out.collect(), ..query.clone() }, symmetries)
}

//! Positions as planes, masks and maps of chances.

use pentad_core::game::{Colour, Point, Position, Size, Stone};
use pyo3::{prelude::*, types::PyDict};

use super::{Batch, Column, PLANES, Rows, Shape, arrays, positions_of};
use crate::{position::PyPosition, rules::action_of};

pub const PLANES_COLUMN: Column = ("planes", "int8", Shape::Planes);
pub const LEGAL_COLUMN: Column = ("legal", "bool", Shape::Board);
pub const POLICY_COLUMN: Column = ("policy", "float32", Shape::Board);

/// A dead stone stands in both sides' planes.
pub fn planes_of(position: &Position) -> Vec<u8> {
    let (size, us) = (position.size(), position.to_move());
    let mut planes = vec![0; PLANES * size.area()];
    for &point in position.moves() {
        let (stone, action) = (position.stone(point), action_of(point, size));
        planes[action] = (stone != Some(Stone::Live(!us))).into();
        planes[size.area() + action] = (stone != Some(Stone::Live(us))).into();
    }
    planes[2 * size.area()..].fill((us == Colour::Black).into());
    planes
}

pub fn mask_of(points: Vec<Point>, size: Size) -> Vec<u8> {
    let mut mask = vec![0; size.area()];
    points.into_iter().for_each(|point| mask[action_of(point, size)] = 1);
    mask
}

/// The chances, scaled to a sum of one if there are any.
pub fn policy_of(chances: &[(Point, f32)], size: Size) -> Vec<f32> {
    let total: f32 = chances.iter().map(|(_, chance)| chance).sum();
    let mut policy = vec![0.0; size.area()];
    for &(point, chance) in chances.iter().filter(|(_, chance)| *chance > 0.0) {
        policy[action_of(point, size)] += chance / total;
    }
    policy
}

#[pyfunction]
pub fn planes<'py>(positions: &Bound<'py, PyAny>, threads: usize) -> PyResult<Bound<'py, PyDict>> {
    of_each(positions, threads, PLANES_COLUMN, |it| planes_of(&it.position))
}

#[pyfunction]
pub fn legal_masks<'py>(
    positions: &Bound<'py, PyAny>,
    threads: usize,
) -> PyResult<Bound<'py, PyDict>> {
    of_each(positions, threads, LEGAL_COLUMN, |it| mask_of(it.legal_points(), it.position.size()))
}

fn of_each<'py>(
    positions: &Bound<'py, PyAny>,
    threads: usize,
    column: Column,
    bytes: fn(&PyPosition) -> Vec<u8>,
) -> PyResult<Bound<'py, PyDict>> {
    /// Fewer are done before a thread has started.
    const SHARE: usize = 512;
    let (py, (positions, size)) = (positions.py(), positions_of(positions)?);
    let parts = if positions.len() <= SHARE {
        let mut rows = Rows::new();
        positions.iter().for_each(|position| rows.push([&bytes(position)]));
        vec![rows]
    } else {
        Batch { items: positions.len(), share: SHARE, threads }.run(
            py,
            || (),
            move |(), index, _, rows| {
                rows.push([&bytes(&positions[index])]);
                Ok(())
            },
        )?
    };
    arrays(py, [column], size, parts)
}

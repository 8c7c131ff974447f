//! What the network, or a search, makes of many positions.

use std::{num::NonZero, time::Duration};

use anyhow::Result;
use bytemuck::{bytes_of, cast_slice};
use pentad_app::{Knowledge, Limits, Session, analysis::SearchOptions};
use pentad_core::{
    engine::{Control, Score},
    game::{Outcome, Point},
    score::{WIN, of_value},
};
use pentad_lab::training::Prediction;
use pyo3::{prelude::*, types::PyDict};

use super::{
    Batch, Column, Shape, arrays,
    boards::{POLICY_COLUMN, policy_of},
    positions_of,
};
use crate::{
    position::PyPosition,
    rules::action_of,
    session::{PyNetwork, settings_with},
};

pub const ACTION_COLUMN: Column = ("action", "int64", Shape::Number);
pub const SCORE_COLUMN: Column = ("score", "int32", Shape::Number);
pub const WIN_CHANCE_COLUMN: Column = ("win_chance", "float32", Shape::Number);

/// A search's result or, without a move, that of a game which is over.
struct Label {
    point: Option<Point>,
    score: Score,
    draw_chance: Option<f64>,
    proved: bool,
    depth: u32,
}

impl Label {
    /// Each search starts afresh, so a label depends neither on its neighbours nor on the threads.
    fn of(
        given: &PyPosition,
        session: &mut Session,
        limits: Limits,
        stop: &Control,
    ) -> Result<Self> {
        let position = &*given.position;
        if given.is_over() {
            let (value, draw_chance) = match position.game_result() {
                Some(Outcome::Win(winner)) if winner == position.to_move() => (WIN, 0.0),
                Some(Outcome::Win(_)) => (-WIN, 0.0),
                _ => (0, 1.0),
            };
            let (score, draw_chance) = (of_value(value), Some(draw_chance));
            return Ok(Self { point: None, score, draw_chance, proved: true, depth: 0 });
        }
        let options = SearchOptions { fresh: true, ..SearchOptions::default() };
        let result = session.search(position, limits, &options, stop, None)?;
        let (best, draw_chance, depth) =
            (&result.lines[0].variation, result.draw_chance, result.depth);
        Ok(Self {
            point: Some(best.point()),
            score: best.score,
            draw_chance,
            proved: best.proved,
            depth,
        })
    }
}

#[pyfunction]
#[pyo3(signature = (positions, network, threads))]
pub fn evaluate<'py>(
    positions: &Bound<'py, PyAny>,
    network: Option<&PyNetwork>,
    threads: usize,
) -> PyResult<Bound<'py, PyDict>> {
    /// Stands in for the network where that has learnt nothing.
    const SHORT_SEARCH: Limits =
        Limits { time: None, nodes: NonZero::new(1000), depth: NonZero::new(1) };
    let (py, (positions, size)) = (positions.py(), positions_of(positions)?);
    let settings = settings_with(network);
    let network = settings.network.clone();
    let parts = Batch { items: positions.len(), share: 64, threads }.run(
        py,
        move || Session::new(settings.clone(), Knowledge::default()),
        move |session, index, control, rows| {
            let given = &positions[index];
            let predicted = (!given.is_over()).then(|| Prediction::of(&given.position, &network));
            let (score, chances) = match predicted.flatten() {
                Some(Prediction { score, policy }) => (score, policy),
                None => {
                    let Label { point, score, .. } =
                        Label::of(given, session, SHORT_SEARCH, control)?;
                    (score, Vec::from_iter(point.map(|point| (point, 1.0))))
                }
            };
            rows.push([
                bytes_of(&score.value()),
                bytes_of(&(score.win_chance() as f32)),
                cast_slice(&policy_of(&chances, size)),
            ]);
            Ok(())
        },
    )?;
    arrays(py, [SCORE_COLUMN, WIN_CHANCE_COLUMN, POLICY_COLUMN], size, parts)
}

#[pyfunction]
#[pyo3(signature = (positions, limits, network, threads))]
pub fn label<'py>(
    positions: &Bound<'py, PyAny>,
    limits: (Option<u64>, Option<NonZero<u64>>, Option<NonZero<u32>>),
    network: Option<&PyNetwork>,
    threads: usize,
) -> PyResult<Bound<'py, PyDict>> {
    const COLUMNS: [Column; 6] = [
        ACTION_COLUMN,
        SCORE_COLUMN,
        WIN_CHANCE_COLUMN,
        ("draw_chance", "float32", Shape::Number),
        ("proved", "bool", Shape::Number),
        ("depth", "uint32", Shape::Number),
    ];
    let (py, (positions, size)) = (positions.py(), positions_of(positions)?);
    let (milliseconds, nodes, depth) = limits;
    let limits = Limits { time: milliseconds.map(Duration::from_millis), nodes, depth };
    let settings = settings_with(network);
    let parts = Batch { items: positions.len(), share: 1, threads }.run(
        py,
        move || Session::new(settings.clone(), Knowledge::default()),
        move |session, index, control, rows| {
            let label = Label::of(&positions[index], session, limits, control)?;
            rows.push([
                bytes_of(&label.point.map_or(-1, |point| action_of(point, size) as i64)),
                bytes_of(&label.score.value()),
                bytes_of(&(label.score.win_chance() as f32)),
                bytes_of(&label.draw_chance.map_or(f32::NAN, |chance| chance as f32)),
                &[label.proved.into()],
                bytes_of(&label.depth),
            ]);
            Ok(())
        },
    )?;
    arrays(py, COLUMNS, size, parts)
}

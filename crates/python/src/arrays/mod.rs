//! Batches as NumPy arrays. Each is a `bytearray` that NumPy wraps without a copy, so nothing here
//! is linked to NumPy.

pub mod boards;
pub mod opinions;
pub mod samples;
pub mod vector;

use std::{iter::zip, ops::Range};

use anyhow::Result;
use pentad_core::{engine::Control, game::Size, parallel};
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyByteArray, PyDict, PyTuple},
};

use crate::{
    position::PyPosition,
    values::{at_most, type_error, value_error},
    worker::interruptibly,
};

const MAX_POSITIONS: usize = 1_000_000;
/// The side to move's stones, the opponent's, and ones if Black is to move.
const PLANES: usize = 3;

/// What each position has in one array.
#[derive(Clone, Copy)]
pub enum Shape {
    Number,
    Board,
    Planes,
}

/// An array's name, its NumPy type, and its shape.
pub type Column = (&'static str, &'static str, Shape);

/// The bytes of some positions, for each of `N` arrays.
pub struct Rows<const N: usize> {
    columns: [Vec<u8>; N],
    count: usize,
}

impl<const N: usize> Rows<N> {
    fn new() -> Self {
        Self { columns: [const { Vec::new() }; N], count: 0 }
    }

    fn push(&mut self, row: [&[u8]; N]) {
        zip(&mut self.columns, row).for_each(|(column, cell)| column.extend_from_slice(cell));
        self.count += 1;
    }
}

/// How a batch is shared among threads.
pub struct Batch {
    pub items: usize,
    /// The items that a thread takes at a time.
    pub share: usize,
    pub threads: usize,
}

impl Batch {
    fn shares(&self) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let Self { items, share, .. } = *self;
        (0..items).step_by(share).map(move |start| start..items.min(start + share))
    }

    /// The rows that `add` gives each item, in order. Each thread keeps the `tools` that it made.
    fn run<Tools, const N: usize>(
        self,
        py: Python,
        tools: impl Fn() -> Tools + Send + Sync + 'static,
        add: impl Fn(&mut Tools, usize, &Control, &mut Rows<N>) -> Result<()> + Send + Sync + 'static,
    ) -> PyResult<Vec<Rows<N>>> {
        let work = move |control: &Control| {
            let (mut parts, jobs) = (Vec::new(), self.threads.min(self.shares().count()));
            let do_share = |tools: &mut Tools, share: Range<usize>| {
                let (mut rows, mut items) =
                    (Rows::new(), share.take_while(|_| !control.is_stopped()));
                items.try_for_each(|item| add(tools, item, control, &mut rows)).map(|()| rows)
            };
            let collect = |rows: Result<_>| {
                parts.push(rows?);
                Ok(!control.is_stopped())
            };
            parallel::in_order(self.shares(), jobs, tools, do_share, collect).map(|()| parts)
        };
        interruptibly(py, work)?.map_err(value_error)
    }
}

/// Copies of the positions, and their one size.
fn positions_of(given: &Bound<PyAny>) -> PyResult<(Vec<PyPosition>, Size)> {
    let copy = |item: Bound<PyAny>| match item.cast::<PyPosition>() {
        Ok(position) => Ok(position.try_borrow()?.clone()),
        Err(_) => Err(type_error("a Position", &item)),
    };
    let positions = at_most(MAX_POSITIONS, "positions", given)?.into_iter().map(copy);
    let positions = positions.collect::<PyResult<Vec<_>>>()?;
    let mut sizes = positions.iter().map(|it| it.position.size());
    let size = sizes.next().unwrap_or_default();
    match sizes.find(|&other| other != size) {
        Some(other) => {
            Err(value_error(format_args!("a batch has one size, not {size} and {other}")))
        }
        None => Ok((positions, size)),
    }
}

/// The arrays of these rows, by name.
fn arrays<'py, const N: usize>(
    py: Python<'py>,
    columns: [Column; N],
    size: Size,
    mut parts: Vec<Rows<N>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (named, count) = (PyDict::new(py), parts.iter().map(|part| part.count).sum());
    for (index, (name, dtype, shape)) in columns.into_iter().enumerate() {
        let length = parts.iter().map(|part| part.columns[index].len()).sum();
        let bytes = PyByteArray::new_with(py, length, |mut rest| {
            for piece in parts.iter_mut().map(|part| std::mem::take(&mut part.columns[index])) {
                rest[..piece.len()].copy_from_slice(&piece);
                rest = &mut rest[piece.len()..];
            }
            Ok(())
        })?;
        named.set_item(name, array(bytes, dtype, count, shape, size)?)?;
    }
    Ok(named)
}

fn array<'py>(
    bytes: Bound<'py, PyByteArray>,
    dtype: &str,
    count: usize,
    shape: Shape,
    size: Size,
) -> PyResult<Bound<'py, PyAny>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (py, height, width) = (bytes.py(), size.height().into(), size.width().into());
    let shape: &[usize] = match shape {
        Shape::Number => &[count],
        Shape::Board => &[count, height, width],
        Shape::Planes => &[count, PLANES, height, width],
    };
    NDARRAY.import(py, "numpy", "ndarray")?.call1((PyTuple::new(py, shape)?, dtype, bytes))
}

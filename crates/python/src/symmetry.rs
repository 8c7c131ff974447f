//! `pentad.Symmetry`

use pentad_core::game::{Move, Size, Symmetry};
use pyo3::prelude::*;

use crate::{
    rules::on_board,
    values::{Arg, move_object, value_error},
};

/// A turn or reflection of a board, by its place in `Position.symmetries()`. Calling it maps a move.
#[pyclass(name = "Symmetry", module = "pentad", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PySymmetry {
    pub map: Symmetry,
    pub size: Size,
}

#[pymethods]
impl PySymmetry {
    #[new]
    #[pyo3(signature = (index, size = Arg::default()), text_signature = "(index, size=15)")]
    fn new(index: isize, size: Arg<Size>) -> PyResult<Self> {
        let (mut all, size) = (Symmetry::all(size.0), size.0);
        let last = all.clone().count() - 1;
        let map = usize::try_from(index).ok().and_then(|index| all.nth(index));
        let unknown = || value_error(format_args!("this board has the symmetries 0 to {last}"));
        Ok(Self { map: map.ok_or_else(unknown)?, size })
    }

    /// 0 moves nothing. Its bits reverse the columns (1) and the rows (2), and then swap them (4).
    #[getter]
    fn index(&self) -> usize {
        Symmetry::all(self.size).take_while(|&map| map != self.map).count()
    }

    /// The symmetry that undoes this one.
    fn inverse(&self) -> Self {
        Self { map: self.map.inverse(), size: self.size }
    }

    fn __call__<'py>(
        &self,
        py: Python<'py>,
        r#move: Arg<Move>,
    ) -> PyResult<&'py Bound<'py, PyAny>> {
        r#move.0.point().map(|point| on_board(point, self.size)).transpose()?;
        move_object(py, self.map.apply_to_move(r#move.0))
    }

    fn __getnewargs__(&self) -> (usize, String) {
        (self.index(), self.size.to_string())
    }

    fn __repr__(&self) -> String {
        format!("Symmetry({}, size='{}')", self.index(), self.size)
    }
}

impl PySymmetry {
    pub fn of_board(&self, size: Size) -> PyResult<Symmetry> {
        let other =
            || value_error(format_args!("the symmetry is of size {}, not {size}", self.size));
        (size == self.size).then_some(self.map).ok_or_else(other)
    }
}

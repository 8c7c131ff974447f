//! `pentad._native`, the half of the Python package that is written in Rust. `pentad/_native.pyi`
//! has its types, and the modules beside that file check the numbers that they pass in.

mod arrays;
mod files;
mod game;
mod position;
mod rules;
mod session;
mod symmetry;
mod values;
mod worker;

use pyo3::pymodule;

// Two threads that share a position take turns by the GIL.
#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{
            boards::{legal_masks, planes},
            opinions::{evaluate, label},
            samples::{SampleFiles, selfplay},
            vector::Games,
        },
        files::{merge, parse, read, serialize, write},
        game::{Game, Node},
        position::PyPosition,
        session::{PyNetwork, PySession, Task, verify},
        symmetry::PySymmetry,
        values::{level_field, move_of, points_of, xy_of},
        worker::PentadWarning,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

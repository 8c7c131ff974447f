//! Pentad plays five-in-a-row: freestyle, standard, renju and caro, on boards from 5 to 26 a side.
//!
//! Start at [`engine`] to search, [`solver`] to prove a win, and [`records`] to read game files.
//!
//! All that this crate exports stays compatible from release to release. With
//! `default-features = false` it is the library alone, without what only the programs need.

// A brain listens on a thread of its own.
#[cfg(not(target_family = "wasm"))]
pub mod protocol;

#[doc(inline)]
pub use pentad_core::{engine, game, opening, solver};
#[doc(inline)]
pub use pentad_records as records;

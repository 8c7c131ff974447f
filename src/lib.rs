//! Pentad plays five-in-a-row: freestyle, standard, renju and caro, on boards from 5 to 26 a side.
//!
//! Start at [`engine`] to search, [`solver`] to prove a win, and [`records`] to read game files.
//!
//! What this documentation shows stays compatible from release to release. Items that are hidden
//! from it serve the programs, tests and benchmarks, and may change in any release.

pub mod engine;
pub mod game;
pub mod opening;
pub mod protocol;
pub mod records;
pub mod solver;

mod limits;
mod proof;
mod score;
mod search;

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod shard;
#[doc(hidden)]
pub mod training;

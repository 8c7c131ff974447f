//! The rules, search, network and solver of Pentad, with no terminal, process or database.
//!
//! Depend on the `pentad` crate, not on this one. It exports [`engine`], [`game`], [`opening`],
//! [`records`] and [`solver`], and whatever is public in those stays compatible from release to
//! release. The other modules serve Pentad's own crates, and may change in any release.

pub mod engine;
pub mod game;
pub mod opening;
pub mod records;
pub mod solver;

#[allow(missing_docs)]
pub mod analysis;
pub mod bench;
#[allow(missing_docs)]
pub mod board;
#[allow(missing_docs)]
pub mod eval;
pub mod files;
pub mod json;
pub mod limits;
pub mod parallel;
#[allow(missing_docs)]
pub mod play;
#[allow(missing_docs)]
pub mod puzzle;
pub mod recall;
#[allow(missing_docs)]
pub mod render;
pub mod ruling;
pub mod score;
#[allow(missing_docs)]
pub mod search;
pub mod shard;
pub mod text;
pub mod time;

mod proof;

//! The search, network and solver of Pentad, with no terminal, process or database.
//!
//! Depend on the `pentad` crate, not on this one. It exports [`engine`], [`game`], [`opening`] and
//! [`solver`], and whatever is documented in those stays compatible from release to release.
//! The other modules serve Pentad's own crates, and may change in any release.

pub mod engine;
pub mod opening;
pub mod solver;

pub mod bench;
#[allow(missing_docs)]
pub mod board;
#[allow(missing_docs)]
pub mod eval;
pub mod files;
pub mod limits;
pub mod parallel;
pub mod score;
#[allow(missing_docs)]
pub mod search;
pub mod shard;
pub mod time;

mod proof;

#[doc(inline)]
pub use pentad_game as game;
pub use solver::finder;

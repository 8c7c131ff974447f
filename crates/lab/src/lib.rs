//! Where Pentad is measured and made stronger: the arena, self-play, the trainer and the tuner.
//!
//! This crate serves the `pentad` program, and may change in any release.

#![allow(missing_docs)]

mod appending;
pub mod arena;
pub mod balanced;
pub mod training;

//! The application layer. A front end parses a request, calls a [`Session`], and prints the result.
//!
//! A session has an engine, a solver, and [`Knowledge`]: the books and strategies that `--book`
//! names. Each task's options and result are typed once, beside the method that does the task.
//! [`service`] reads and writes those types as JSON, and the schema is made from them.
//!
//! ```
//! use pentad_app::{Knowledge, Limits, Session, analysis::SearchOptions};
//! use pentad_core::engine::{Control, Settings};
//! use pentad_core::game::{Position, Rule, Size, parse_moves};
//!
//! let position = Position::from_moves(Rule::Renju, Size::default(), &parse_moves("h8i9")?)?;
//! let mut session = Session::new(Settings::default(), Knowledge::default());
//! let (limits, options) = (Limits::nodes(1000), SearchOptions::default());
//! let result = session.search(&position, limits, &options, &Control::new(), None)?;
//! assert!(position.is_legal(result.lines[0].variation.point()));
//! # Ok::<(), anyhow::Error>(())
//! ```

// WebAssembly has no files, threads or SQLite, and so lacks the modules that need them.
pub mod analysis;
#[cfg(not(target_family = "wasm"))]
pub mod book;
#[cfg(not(target_family = "wasm"))]
pub mod convert;
pub mod diagram;
#[cfg(not(target_family = "wasm"))]
pub mod gtp;
#[cfg(not(target_family = "wasm"))]
pub mod input;
pub mod opening;
#[allow(missing_docs)]
pub mod play;
pub mod prove;
pub mod render;
pub mod report;
pub mod service;
pub mod solve;

mod fault;
mod filter;
mod knowledge;
mod limits;
mod notes;
mod opening_name;
mod place;
mod played;
mod session;
mod status;

pub use fault::Fault;
pub use filter::{FilterOptions, GameFilter};
pub use knowledge::{Knowledge, Remark};
pub use limits::{Limits, parse_memory, parse_time};
pub use notes::{NoteSink, counted, name, spaced};
pub use opening_name::OpeningName;
pub use session::{Listener, Session};

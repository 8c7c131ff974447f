//! Pentad's requests and answers in JSON, the same behind standard input, HTTP and WebAssembly.
//!
//! [`Request::parse`] reads one, and a [`Handler`] answers it with any number of lines of progress
//! and one final line. `schema.json` is made from the types in `tasks/`.

mod answer;
mod fields;
mod handler;
mod lines;
mod place;
mod request;
#[cfg(test)]
mod schema;
mod tasks;
#[cfg(test)]
mod tests;
mod words;

pub use handler::{Book, Handler};
pub use lines::serve;
pub use request::Request;
pub use tasks::strategy::StrategyFile;

/// The version of the interface. New tasks and fields leave it as it is.
pub const VERSION: u32 = 1;
/// The longest request.
pub const MAX_REQUEST_BYTES: usize = 64 << 20;
/// The JSON Schema of all requests and answers.
pub const SCHEMA: &str = include_str!("../schema.json");
/// The stack for a thread that answers: the search and the solver recurse deeply.
pub const STACK_BYTES: usize = 32 << 20;

use serde::Serialize;

use super::strategy::{SolvedBoard, StrategyFile};
use crate::{
    MAX_REQUEST_BYTES, VERSION,
    answer::Fault,
    handler::{Caller, Handler},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct InfoResult {
    /// The version of the interface.
    version: u32,
    /// The version of Pentad.
    pentad: &'static str,
    /// The threads that search together.
    threads: usize,
    /// Whether there is a book.
    book: bool,
    /// Where the task `strategy` wins for Black.
    strategies: Vec<SolvedBoard>,
    max_request_bytes: usize,
}

pub fn run(handler: &mut Handler, _: &mut Caller) -> Result<InfoResult, Fault> {
    Ok(InfoResult {
        version: VERSION,
        pentad: env!("CARGO_PKG_VERSION"),
        threads: handler.engine.settings().threads,
        book: handler.book.is_some(),
        strategies: handler.strategies.iter().map(StrategyFile::board).collect(),
        max_request_bytes: MAX_REQUEST_BYTES,
    })
}

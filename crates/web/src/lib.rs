//! The two engines behind the board's page: a server on loopback, and a WebAssembly module.
//! The page of a review shares the board's graph.

#[cfg(target_family = "wasm")]
mod module;
#[cfg(not(target_family = "wasm"))]
mod review;
#[cfg(not(target_family = "wasm"))]
mod review_index;
#[cfg(not(target_family = "wasm"))]
mod server;

#[cfg(not(target_family = "wasm"))]
pub use {
    review::review_page,
    review_index::{index_row, review_index},
    server::{GivenFile, Server},
};

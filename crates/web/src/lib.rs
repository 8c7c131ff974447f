//! The two engines behind the board's page: a server on loopback, and a WebAssembly module.

#[cfg(target_family = "wasm")]
mod module;
#[cfg(not(target_family = "wasm"))]
mod server;

#[cfg(not(target_family = "wasm"))]
pub use server::{GivenFile, Server};

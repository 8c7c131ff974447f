//! `pentad serve` and the server of `pentad board`, as other programs meet them.

mod board;
mod client;
mod serve;
mod soak;

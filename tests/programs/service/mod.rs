//! `pentad serve` and the server of `pentad board`, as other programs meet them.

mod board;
mod client;
mod front_ends;
mod serve;
mod soak;

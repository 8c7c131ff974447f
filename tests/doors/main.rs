//! `pentad serve` and the server of `pentad board`, as other programs meet them.

mod board;
mod client;
mod serve;
mod soak;

use std::process::Command;

fn pentad(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentad"));
    command.args(arguments);
    command
}

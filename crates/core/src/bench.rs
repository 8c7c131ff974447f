//! Searches of fixed positions, whose node counts tell whether two builds search alike.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::{
    engine::{Engine, Query, Settings},
    eval::Kernel,
    game::{Position, Rule, Size, parse_moves},
};

/// What `pentad bench --depth 8` prints. A change that is meant to alter the search or the network
/// sets the new signature here; any other must leave it alone.
const PINNED_SIGNATURE: &str = "e88e8009";
const PINNED_DEPTH: u32 = 8;

/// Quiet and sharp starts. Stones that a smaller board lacks room for are left out.
pub const POSITIONS: [&str; 5] =
    ["b2c3d2c5", "h8i9j6g9", "c7e8d5b6e4f7", "h8h9j10i9g9i7i8j8f8g8", "m3k4l6n5j2k6l5"];

/// The totals of a run.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Totals {
    version: u32,
    /// The nodes of all searches.
    pub nodes: u64,
    /// The time that they took.
    pub milliseconds: u128,
    /// Their speed.
    pub nodes_per_second: u64,
    /// A checksum of each search's nodes, the same on every machine for one thread.
    pub signature: String,
}

/// Searches each position under each rule, and calls `searched` after each search.
pub fn run(
    engine: &mut Engine,
    rules: &[Rule],
    size: Size,
    depth: u32,
    mut searched: impl FnMut(),
) -> Result<Totals> {
    let query = Query { analysis: true, ..Query::depth(depth) };
    let (mut nodes, mut time, mut signature) = (0, Duration::ZERO, crc32fast::Hasher::new());
    for (&rule, moves) in rules.iter().flat_map(|rule| POSITIONS.map(|moves| (rule, moves))) {
        let mut moves = parse_moves(moves)?;
        moves.retain(|&point| size.contains(point));
        let report = engine.search(&Position::from_moves(rule, size, &moves)?, &query)?;
        (nodes, time) = (nodes + report.nodes, time + report.elapsed);
        signature.update(&report.nodes.to_le_bytes());
        searched();
    }
    Ok(Totals {
        version: 1,
        nodes,
        milliseconds: time.as_millis(),
        nodes_per_second: (nodes as f64 / time.as_secs_f64()) as u64,
        signature: format!("{:08x}", signature.finalize()),
    })
}

/// Holds each kernel that this processor can run to the pinned signature, and gives their names.
pub fn check_kernels() -> Result<Vec<String>> {
    let check = |kernel: Kernel| {
        let (engine, name) = (&mut kernel.engine(Settings::default()), kernel.name());
        let found = run(engine, Rule::ALL, Size::default(), PINNED_DEPTH, || {})?.signature;
        ensure!(
            found == PINNED_SIGNATURE,
            "the {name} kernel gives the signature {found}, but {} pins {PINNED_SIGNATURE}",
            file!()
        );
        Ok(name)
    };
    Kernel::available().map(check).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kernel_gives_the_pinned_signature() {
        assert_eq!(super::check_kernels().unwrap()[0], "portable");
    }
}

//! This build's nodes a second in each league, beside those of other builds of `pentad`, which are
//! given as arguments.
//!
//! Each searches the same level openings for the same nodes: at a fixed depth, another search would
//! spend its nodes in other positions. They take turns, so that a change in the machine's load
//! meets them all alike.

use std::{env, iter::zip, process::Command};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const LEAGUES: [(&str, &str); 5] = [
    ("freestyle", "20"),
    ("standard", "15"),
    ("renju", "15"),
    ("caro", "19x15"),
    ("caro-exact", "15"),
];
const OPENINGS: [&str; 7] = ["openings", "--count", "12", "--stones", "5-8", "--nodes", "10000"];
const SEARCH: [&str; 6] = ["analyze", "--lines", "1", "--nodes", "400000", "--json"];

#[derive(Clone, Copy, Default, Deserialize)]
struct Work {
    nodes: f64,
    time_ms: f64,
}

fn output_of(program: &str, arguments: &[&[&str]]) -> Result<String> {
    let output = Command::new(program).args(arguments.concat()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let others = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let programs: Vec<_> =
        [env!("CARGO_BIN_EXE_pentad").to_owned()].into_iter().chain(others).collect();
    for (rule, size) in LEAGUES {
        let league = ["--rule", rule, "--size", size];
        let mut totals = vec![Work::default(); programs.len()];
        for opening in output_of(&programs[0], &[&OPENINGS, &league])?.lines() {
            for (program, total) in zip(&programs, &mut totals) {
                let answer = output_of(program, &[&SEARCH, &league, &[opening]])?;
                let work: Work = serde_json::from_str(&answer)?;
                total.nodes += work.nodes;
                total.time_ms += work.time_ms;
            }
        }
        let speed = |work: &Work| 1000.0 * work.nodes / work.time_ms;
        print!("{rule:<10} {size:<5} {:>9.0} nodes/s", speed(&totals[0]));
        for other in totals[1..].iter().map(speed) {
            print!(", {:.2} times {other:.0}", speed(&totals[0]) / other);
        }
        println!();
    }
    Ok(())
}

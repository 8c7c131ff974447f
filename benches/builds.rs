//! This build's nodes a second beside those of other builds of `pentad`, given as arguments.
//!
//! They take turns, so that a change in the machine's load meets them all alike.

use std::{env, error::Error, process::Command};

const TURNS: usize = 9;

fn nodes_per_second(program: &str) -> Result<u64, Box<dyn Error>> {
    let output = Command::new(program).args(["bench", "--json"]).output()?;
    let totals: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(totals["nodes_per_second"].as_u64().ok_or("its answer has no speed")?)
}

fn main() -> Result<(), String> {
    // Cargo adds `--bench`.
    let others = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let programs = [env!("CARGO_BIN_EXE_pentad").to_owned()].into_iter().chain(others);
    let mut builds: Vec<_> = programs.map(|program| (program, [0; TURNS])).collect();
    for turn in 0..TURNS {
        for (program, speeds) in &mut builds {
            speeds[turn] = nodes_per_second(program)
                .map_err(|error| format!("cannot time `{program} bench`: {error}"))?;
        }
    }
    for (program, mut speeds) in builds {
        speeds.sort_unstable();
        let [least, median, most] = [0, TURNS / 2, TURNS - 1].map(|rank| speeds[rank]);
        println!("{median:>9} nodes/s, from {least} to {most}: {program}");
    }
    Ok(())
}

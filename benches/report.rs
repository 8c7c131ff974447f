//! The time and the memory that `pentad report` takes for 50,000 games and for ten times as many.
//!
//! An argument names another build of `pentad` to measure.
#![cfg_attr(not(unix), allow(unused))]

use std::{
    env,
    error::Error,
    fs::File,
    io::{BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
};

use pentad::game::{Position, Rule, Size, format_moves};
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IteratorRandom, SliceRandom},
};
use serde_json::{Value, json};

const MOVES: usize = 80;
const OPENING: usize = 4;

/// Writes a match as `pentad match` does: each pair has its own opening, and each move a thought.
fn write_match(path: &Path, games: u32) -> Result<(), Box<dyn Error>> {
    let (mut position, mut rng) =
        (Position::new(Rule::Freestyle, Size::default()), StdRng::seed_from_u64(1));
    while position.moves().len() < MOVES {
        let quiet = position.free_points().filter(|&at| !position.wins(at, position.to_move()));
        position.play(quiet.choose(&mut rng).ok_or("no quiet move is left")?)?;
    }
    let brains = ["a", "b"].map(|name| json!({"name": name, "command": [name], "info": []}));
    let limits = json!({"turn_ms": 100, "increment_ms": 0, "tolerance_ms": 1000});
    let conditions = json!({"rule": "freestyle", "size": "15", "brains": brains, "gauntlet": false,
        "limits": limits, "openings": {"seed": 0}});
    let mut file = BufWriter::new(File::create(path)?);
    let plan = json!({"format": "pentad-match", "version": 1, "conditions": conditions,
        "pairs": games / 2, "builds": [0, 0]});
    writeln!(file, "{plan}")?;
    let thoughts: Value = vec![json!({"ms": 41, "depth": 12, "score": 35}); MOVES - OPENING].into();
    let rest = json!({"winner": null, "ending": "draw", "opening": OPENING, "turns": [38, 38],
        "spent_ms": [1558, 1558], "thoughts": thoughts});
    let rest = rest.to_string();
    let mut points = position.moves().to_vec();
    for number in 0..games {
        let (round, black) = (number / 2, number % 2);
        points[if black == 0 { 0 } else { OPENING }..].shuffle(&mut rng);
        let moves = format_moves(&points);
        writeln!(
            file,
            r#"{{"round":{round},"moves":"{moves}","black":{black},"white":{},{}"#,
            1 - black,
            &rest[1..]
        )?;
    }
    Ok(file.flush()?)
}

/// The CPU seconds of all commands so far, and the most megabytes that one has taken.
#[cfg(unix)]
fn spent() -> (f64, f64) {
    // SAFETY: `rusage` is plain numbers, and `getrusage` writes only into it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    (seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss as f64 * unit / 1e6)
}

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`.
    let program = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let program = program.unwrap_or(env!("CARGO_BIN_EXE_pentad").into());
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("match.jsonl");
    for games in [50_000, 500_000] {
        write_match(&path, games)?;
        for option in ["--json", "--to=sgf"] {
            let (before, _) = spent();
            let mut report = Command::new(&program);
            if !report.args(["report", option]).arg(&path).stdout(Stdio::null()).status()?.success()
            {
                return Err("the report failed".into());
            }
            let (after, megabytes) = spent();
            let seconds = after - before;
            println!("{games:>6} games, {option:<8}: {seconds:5.2} s, at most {megabytes:.0} MB");
        }
    }
    Ok(())
}

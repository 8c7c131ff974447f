//! `pentad match` and `pentad report`, run as users run them. The mock brains are shell scripts.
#![cfg(unix)]

mod brains;
mod faults;
mod files;
mod rules;
mod tournaments;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
    thread,
    time::Duration,
};

use serde_json::Value;
use tempfile::TempDir;

const PENTAD: &str = env!("CARGO_BIN_EXE_pbrain-pentad");
/// Five in the first row, and five stones that make nothing.
const ROW: &str = "0,0 1,0 2,0 3,0 4,0";
const SCATTER: &str = "0,4 2,4 4,4 6,4 8,4";

/// The command line of a mock brain that does this when asked to move.
fn mock(name: &str, on_move: &str, moves: &str) -> String {
    format!("{name}=sh mock.sh {} {moves}", shell_words::quote(on_move))
}

fn scripted(name: &str, moves: &str) -> String {
    mock(name, "next", moves)
}

/// A folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("mock.sh", include_str!("mock.sh"));
        desk.write("empty.txt", "empty\n");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `pentad`, with the words of `flags` and then each of `more` as arguments.
    fn command(&self, flags: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pentad"));
        command.current_dir(self.0.path()).args(flags.split_whitespace()).args(more);
        command
    }

    fn run(&self, flags: &str, more: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(flags, more).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn refuse(&self, flags: &str, more: &[&str], cause: &str) {
        let Output { status, stderr, .. } = self.command(flags, more).output().unwrap();
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(
            matches!(status.code(), Some(1 | 2)) && stderr.contains(cause),
            "{flags}: {stderr}"
        );
    }

    /// Plays one pair, and returns the game in which the first brain starts, then the other.
    fn pair(&self, flags: &str, brains: [&str; 2]) -> [Value; 2] {
        let openings = if flags.contains("--opening") { "" } else { "--openings empty.txt" };
        self.run(&format!("match --pairs 1 -j 1 -o pair.jsonl {openings} {flags}"), &brains);
        self.games("pair.jsonl").try_into().unwrap()
    }

    fn games(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line.get("round").is_some()).collect()
    }

    /// What each mock process was told.
    fn heard(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names.filter(|name| name.starts_with("heard.")).map(|name| self.read(&name)).collect()
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let nap = || thread::sleep(Duration::from_millis(10));
    assert!((0..3000).inspect(|_| nap()).any(|_| holds()), "gave up waiting until {what}");
}

//! `pentad match`, `report` and `check`, run as users run them. The mock brains are shell scripts.
#![cfg(unix)]

mod brains;
mod check;
mod faults;
mod files;
mod joining;
mod limits;
mod post_mortem;
mod rules;
mod tournaments;

use std::{fs, ops::Deref, process::Command};

use serde_json::Value;

use crate::launch::{BRAIN, Folder, Launch, wait_until};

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

/// A shell command that leaves a process behind, once that holds so many megabytes.
fn hog(megabytes: u64) -> String {
    let fill = format!("dd if=/dev/zero bs={} count=1 2>/dev/null", megabytes << 20);
    format!("{{ {fill} | {{ head -c 1; sleep 600; }} & }} | head -c 1 >/dev/null")
}

/// A folder with the mock brain in it.
struct Desk(Folder);

impl Deref for Desk {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Desk {
    fn new() -> Self {
        let desk = Self(Folder::new());
        desk.write("mock.sh", include_str!("mock.sh"));
        desk.write("empty.txt", "empty\n");
        desk
    }

    /// A file that has not been written yet is empty.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `pentad`, with the words of `flags` and then each of `more` as arguments.
    fn command(&self, flags: &str, more: &[&str]) -> Command {
        let mut command = self.pentad(flags);
        command.args(more);
        command
    }

    fn run(&self, flags: &str, more: &[&str]) -> String {
        self.command(flags, more).run().success()
    }

    fn refuse(&self, flags: &str, more: &[&str], cause: &str) {
        let errors = self.command(flags, more).run().refusal();
        assert!(errors.contains(cause), "{flags}: {errors}");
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
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names.filter(|name| name.starts_with("heard.")).map(|name| self.read(&name)).collect()
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

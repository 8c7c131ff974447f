//! The program's arguments, environment and exit status.

use std::{
    fs,
    io::Write,
    process::{Command, Output, Stdio},
};

use crate::client::{PROGRAM, QUICK, board};

fn brain(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_remove("RUST_LOG").env_remove("PENTAD_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, script: &str) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn the_rule_is_an_argument_and_unknown_ones_are_ignored() {
    let script = format!("START 15\nYX{}YXSHOWFORBID", board("f8a1g8a3h8a5j8a7k8a9"));
    for arguments in [&["--force-utf8", "--rule", "renju"][..], &["--rule=4", "stray"]] {
        let output = run(&mut brain(arguments), &script);
        assert_eq!((text(&output.stdout), text(&output.stderr)), ("OK\nFORBID 0807.\n", ""));
        assert!(output.status.success());
    }
}

#[test]
fn a_bad_argument_is_named() {
    for (arguments, cause) in [
        (&["--rule", "go"][..], "not a rule"),
        (&["--threads", "0"], "from 1 to 256"),
        (&["--seed"], "needs a value"),
        (&["--network", "missing.net"], "missing.net"),
    ] {
        let output = run(&mut brain(arguments), "");
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn help_and_version_are_printed() {
    assert!(text(&run(&mut brain(&["--help"]), "").stdout).contains("--rule"));
    assert!(text(&run(&mut brain(&["-V"]), "").stdout).contains(env!("CARGO_PKG_VERSION")));
}

#[test]
#[cfg(target_os = "linux")] // Where a program holds the names of its functions.
fn the_brain_carries_no_trainer_and_no_terminal_interface() {
    let read = |path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let (brain, toolbox) = (read(PROGRAM), read(env!("CARGO_BIN_EXE_pentad")));
    for name in ["pentad_lab", "crossterm", "indicatif", "clap_builder"] {
        assert!(toolbox.contains(name) && !brain.contains(name), "{name}");
    }
}

#[test]
fn a_closed_output_ends_the_brain_quietly() {
    let mut child = brain(&[]).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"START 15\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_log_replays_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dialogue.txt");
    let played = run(brain(&[]).env("PENTAD_LOG", &path), &format!("{QUICK}BEGIN\nBEGIN\nBEGIN"));
    let log = fs::read_to_string(path).unwrap();
    let marked = |mark: &str| -> String {
        log.lines().filter_map(|line| Some(format!("{}\n", line.split_once(mark)?.1))).collect()
    };
    assert_eq!(marked(" > "), text(&played.stdout));
    let moves = |output: &Output| -> Vec<String> {
        text(&output.stdout).lines().filter(|line| line.contains(',')).map(String::from).collect()
    };
    assert_eq!(moves(&played).len(), 3);
    assert_eq!(moves(&run(&mut brain(&[]), &marked(" < "))), moves(&played));
}

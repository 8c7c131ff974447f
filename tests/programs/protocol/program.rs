//! The program's arguments, environment and exit status.

use std::{fs, io::Write, process::Stdio};

use super::client::{QUICK, board};
use crate::launch::{Ended, Launch, brain};

#[test]
fn the_rule_is_an_argument_and_unknown_ones_are_ignored() {
    let script = format!("START 15\nYX{}YXSHOWFORBID", board("f8a1g8a3h8a5j8a7k8a9"));
    for arguments in [&["--force-utf8", "--rule", "renju"][..], &["--rule=4", "stray"]] {
        let output = brain(arguments).feed(&script);
        assert_eq!((&*output.out, &*output.errors), ("OK\nFORBID 0807.\n", ""));
        assert!(output.succeeded());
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
        let output = brain(arguments).run();
        assert!(!output.succeeded() && output.errors.contains(cause), "{output:?}");
    }
}

#[test]
fn help_and_version_are_printed() {
    assert!(brain(&["--help"]).run().out.contains("--rule"));
    assert!(brain(&["-V"]).run().out.contains(env!("CARGO_PKG_VERSION")));
}

#[test]
#[cfg(target_os = "linux")] // Where a program holds the names of its functions.
fn the_brain_carries_no_trainer_and_no_terminal_interface() {
    let read = |path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let (brain, toolbox) = (read(crate::launch::BRAIN), read(crate::launch::PENTAD));
    for name in ["pentad_lab", "crossterm", "indicatif", "clap_builder"] {
        assert!(toolbox.contains(name) && !brain.contains(name), "{name}");
    }
}

#[test]
fn a_closed_output_ends_the_brain_quietly() {
    let mut child = brain(&[]).stderr(Stdio::piped()).start();
    drop(child.output());
    child.stdin.as_mut().unwrap().write_all(b"START 15\n").unwrap();
    let errors = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
    assert!(child.wait().unwrap().success() && errors.is_empty(), "{errors}");
}

#[test]
fn the_log_replays_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dialogue.txt");
    let played = brain(&[]).env("PENTAD_LOG", &path).feed(format!("{QUICK}BEGIN\nBEGIN\nBEGIN"));
    let log = fs::read_to_string(path).unwrap();
    let marked = |mark: &str| -> String {
        log.lines().filter_map(|line| Some(format!("{}\n", line.split_once(mark)?.1))).collect()
    };
    assert_eq!(marked(" > "), played.out);
    let moves = |output: &Ended| -> Vec<String> {
        output.out.lines().filter(|line| line.contains(',')).map(String::from).collect()
    };
    assert_eq!(moves(&played).len(), 3);
    assert_eq!(moves(&brain(&[]).feed(marked(" < "))), moves(&played));
}

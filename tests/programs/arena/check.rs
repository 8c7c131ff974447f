//! `pentad check` on Pentad, and on Pentad with one fault.

use std::thread;

use super::*;

/// Checks a brain, and gives whether it passed, and each finding but the passes.
fn check(flags: &str, brain: &str) -> (bool, Vec<String>) {
    let desk = Desk::new();
    desk.write("spoil.sh", include_str!("spoil.sh"));
    let flags = format!("check --turn 10ms --time 10m --json {flags}");
    let (has_passed, out, _) = desk.command(&flags, &[brain]).run().parts();
    let result = json(&out);
    let leagues = result["leagues"].as_array().unwrap();
    assert!(leagues.iter().all(|league| league["admitted"] == has_passed), "{result}");
    let findings = result["findings"].as_array().unwrap().iter();
    let words =
        |it: &Value| ["grade", "trial", "detail"].map(|key| it[key].as_str().unwrap()).join(": ");
    (has_passed, findings.filter(|it| it["grade"] != "pass").map(words).collect())
}

#[test]
fn pentad_is_admitted_to_every_league() {
    let (has_passed, mut findings) = check("--tolerance 1m", BRAIN);
    findings.retain(|finding| !finding.contains("timeout_turn")); // The machine may be slow.
    assert!(has_passed && findings.is_empty(), "{findings:?}");
}

#[test]
fn each_fault_is_named() {
    let when = |pattern: &str, deed: &str| format!("case $line in {pattern}) {deed} ;; esac");
    let hearing = |pattern, deed| [when(pattern, deed), ":".into()];
    let saying = |pattern, deed| [":".into(), when(pattern, deed)];
    let no_rule = || hearing("*rule*", "continue");
    let hog = format!("[ $fed ] || {}; fed=1", hog(400));
    // Where the fault is a silence, the check has to wait out the tolerance.
    let (usual, brief) = ("freestyle15 --tolerance 1m", "freestyle15 --tolerance 3s");
    let faults = [
        (usual, saying("OK", "line='ERROR no'"), "failure: answers START with OK: it said"),
        (brief, saying("[0-9]*", "line=H8"), "failure: moves on an empty BOARD"),
        (usual, saying("[0-9]*", "line=15,0"), "15,0 is off the board"),
        (usual, saying("[0-9]*", "line=$(echo $line; echo $line)"), "failure: gives one move"),
        (usual, saying("[0-9]*", "line=${line#*,},${line%,*}"), "played h7, not g8"),
        (usual, hearing("TURN*", "exit"), "failure: plays a game against itself: a crash"),
        (usual, hearing("TURN*", &hog), "failure: keeps to 350 MB: it took 4"),
        (brief, hearing("*left?10", "sleep 600"), "failure: hurries when time_left is low"),
        ("standard --tolerance 1m", no_rule(), "failure: knows that six do not win"),
        ("renju --tolerance 1m", no_rule(), "played f10, which is forbidden"),
        ("caro --tolerance 1m", no_rule(), "failure: knows that a sealed five does not win"),
        (usual, hearing("DONE", "sleep 0.05"), "warning: keeps to timeout_turn"),
        (usual, saying("OK", "echo Ready!"), "Piskvork would take \"Ready!\" for a reply"),
        (brief, hearing("END", "sleep 600"), "warning: exits on END"),
    ];
    thread::scope(|scope| {
        for (flags, [on_input, on_output], expected) in &faults {
            scope.spawn(move || {
                let brain = shell_words::join(["sh", "spoil.sh", BRAIN, on_input, on_output]);
                let (has_passed, findings) = check(&format!("--league {flags}"), &brain);
                let named = findings.iter().find(|finding| finding.contains(expected));
                let named = named.unwrap_or_else(|| panic!("{expected}: {findings:#?}"));
                assert!(!has_passed || named.starts_with("warning"), "{named}");
            });
        }
    });
}

#[test]
fn a_check_that_runs_out_of_time_admits_nobody() {
    let ended = Desk::new().command("check --time 50ms", &["sleep 600"]).run();
    assert!(!ended.succeeded() && ended.out.contains("Out of time"), "{ended:?}");
}

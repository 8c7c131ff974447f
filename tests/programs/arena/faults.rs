//! Broken brains lose, quirky ones do not, and none outlives the match.

use std::process::{Command, Stdio};

use super::*;

#[test]
fn a_broken_brain_loses_both_games_with_a_reason() {
    for (on_move, flags, ending, detail) in [
        ("echo out of cheese >&2; exit 3", "", "crash", "3, after \"out of cheese\""),
        ("kill -s KILL $$", "", "crash", "signal: 9"),
        ("exec sleep 600 >&-", "", "crash", "closed its output"),
        ("sleep 600", "--turn 0 --tolerance 700ms", "timeout", "no reply to B"),
        ("echo ERROR no", "--game 700ms --tolerance 0", "refusal", "\"ERROR no\""),
        ("yes MESSAGE $(printf %0999d 0)", "--turn 30s", "flood", "over 8 MB"),
        ("cat /dev/zero >&2", "--turn 30s", "flood", "over 8 MB"),
        ("echo 7,7", "", "illegal", "h8 is already taken"),
        ("echo 15,-1", "", "illegal", "15,-1 is off the board"),
        ("echo SWAP", "", "illegal", "not one point"),
    ] {
        let games = Desk::new().pair(flags, [&mock("bad", on_move, ""), &scripted("good", ROW)]);
        for (game, winner) in games.iter().zip(["white", "black"]) {
            assert!(game["winner"] == winner && game["ending"] == ending, "{on_move}: {game}");
            assert!(game["detail"].as_str().unwrap().contains(detail), "{on_move}: {game}");
        }
    }
}

#[test]
fn quirks_are_no_faults() {
    let chatty = r"printf 'MESSAGE 9,9\n\377\376\n12 34\nOK\n'; echo 9,9 >&2; next";
    let deaf = "next; read -r dropped; case $dropped in START*) exit ;; esac";
    let once_only = "case $left in 4,0) next; exit ;; *) next ;; esac";
    for on_move in [chatty, deaf, once_only] {
        let desk = Desk::new();
        let games = desk.pair("", [&mock("odd", on_move, ROW), &scripted("plain", SCATTER)]);
        for (game, winner) in games.iter().zip(["black", "white"]) {
            assert!(game["winner"] == winner && game["ending"] == "five", "{on_move}: {game}");
        }
    }
}

#[test]
fn a_brain_need_not_know_about() {
    for answer in ["echo UNKNOWN", "echo ERROR what", ":"] {
        let desk = Desk::new();
        desk.write("mock.sh", desk.read("mock.sh").replace(r#"echo 'name="mock"'"#, answer));
        let games = desk.pair("", [&scripted("a", ROW), &scripted("b", SCATTER)]);
        assert!(games.iter().all(|game| game["ending"] == "five"), "{answer}: {games:?}");
    }
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[test]
fn no_process_outlives_the_match_however_it_ends() {
    let stubborn = mock("a", "trap '' INT TERM HUP; sleep 600 & echo $$ $! >pids; wait", "");
    for ending in [None, Some("INT"), Some("KILL")] {
        let desk = Desk::new();
        let turn = if ending.is_some() { "10m" } else { "0" };
        let flags = format!("match --openings empty.txt --pairs 1 -j 1 -o out --turn {turn}");
        let mut command = desk.command(&flags, &[&stubborn, &scripted("b", ROW)]);
        let mut child = command.stderr(Stdio::null()).start();
        wait_until("the brain hangs", || desk.read("pids").ends_with('\n'));
        match ending {
            Some(name) => {
                assert!(desk.read("pids").split_whitespace().all(is_running));
                child.signal(name);
                assert!(!child.wait().unwrap().success());
                assert!(desk.games("out").is_empty(), "a stop is nobody's fault");
            }
            None => assert!(child.wait().unwrap().success()),
        }
        wait_until("all are gone", || !desk.read("pids").split_whitespace().any(is_running));
    }
}

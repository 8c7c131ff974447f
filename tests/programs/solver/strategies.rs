//! A strategy from `pentad prove` to `verify`, `convert`, `play` and the brain.

use std::fs;

use serde_json::Value;

use super::pentad;
use crate::launch::{self, Launch, brain};

/// Fours and threats do not win this.
const QUIET: &str = "h8a1i8a15";
const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/strategies");

fn output(arguments: &str) -> String {
    launch::pentad(arguments).run().success()
}

fn refusal(arguments: &str) -> String {
    launch::pentad(arguments).run().refusal()
}

/// A folder, and the name of a file in it.
fn scratch() -> (tempfile::TempDir, impl Fn(&str) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    (folder, move |name: &str| path.join(name).display().to_string())
}

#[test]
fn a_win_by_quiet_moves_is_proved_verified_and_converted() {
    let (_folder, file) = scratch();
    let [win, book] = ["win.strategy", "work.book"].map(file);
    assert_eq!(super::solve(QUIET)["result"], "no-win");
    let prove = format!("prove {QUIET} --memory 32MB --book {book} -o {win}");
    assert!(output(&prove).starts_with(&format!("Black wins after {QUIET} within")));
    assert!(pentad(&prove, b"").2.contains("1 positions closed, 0 leaves"));

    let verdict: Value = serde_json::from_str(&output(&format!("verify {win} --json"))).unwrap();
    assert_eq!(verdict["result"], "holds");
    assert!(refusal(&format!("verify {win} --rule renju")).contains("is for freestyle"));
    assert!(refusal(&format!("verify {win} --time 0")).contains("not checked to the end"));
    assert!(refusal(&format!("convert {win} --to pos --size 19")).contains("is for freestyle"));
    assert!(refusal(&format!("show {win}")).contains("a strategy opens with"));
    assert!(refusal(&format!("book show h8 --book {win}")).contains("holds no entries"));

    // From the empty board, the engine's first stone would be h8, and a1 would be free.
    let (_, game, errors) = pentad(&format!("play --book {win}"), b"a1\nquit\n");
    assert!(format!("{game}{errors}").contains("a1 is already taken"), "{game}{errors}");

    let lines = output(&format!("convert {win} --to pos"));
    assert!(lines.lines().count() > 0 && lines.lines().all(|line| line.starts_with(QUIET)));
    assert!(output(&format!("convert {win} --to sgf")).contains(";B[hh]"));
    assert!(refusal(&format!("convert {win} --to pos --path h8h9")).contains("stores no move"));

    fs::write(&win, &fs::read(&win).unwrap()[..40]).unwrap();
    for command in ["verify", "convert --to pos", "play --book"] {
        assert!(refusal(&format!("{command} {win}")).contains("cut short"), "{command}");
    }
}

#[test]
fn a_missing_strategy_does_not_become_a_new_book() {
    let (_folder, file) = scratch();
    let missing = file("mistyped.strategy");
    assert!(refusal(&format!("play --book {missing}")).contains("no such file"));
    let ended = brain(&["--book", &missing]).run();
    assert!((ended.out + &ended.errors).contains("no such file"));
    assert!(!fs::exists(missing).unwrap());
}

#[test]
fn a_deep_search_on_several_cores_gives_a_proof() {
    let answer = output(&format!("solve {QUIET} --deep --jobs 3 --time 10m --json"));
    assert!(answer.contains(r#""result":"win""#), "{answer}");
    let none =
        output("solve --deep --jobs 2 --size 5 a1b1c2d2b3a3e4d4a5b5e1c3d1c1a2b2 --time 10m --json");
    assert!(none.contains(r#""result":"no-win""#), "{none}");
}

#[test]
fn a_proof_that_fails_says_why() {
    assert!(refusal("prove empty --time 0 --memory 8MB").contains("the time ran out"));
    assert!(refusal("prove h8a1h9a2h10a3h11 --memory 8MB").contains("White has no good move"));
}

#[test]
fn shards_are_joined_by_merging_their_books() {
    let (_folder, file) = scratch();
    let prove = "prove h8a1i8g8 --memory 64MB --jobs 1 --book";
    let [one, two] = ["1.book", "2.book"].map(file);
    assert!(output(&format!("{prove} {one} --shard 1/2")).starts_with("shard 1/2 is proved"));
    output(&format!("{prove} {two} --shard 2/2"));
    output(&format!("book merge {two} --book {one}"));
    assert!(output(&format!("{prove} {one}")).starts_with("Black wins after h8a1i8g8"));
}

#[test]
fn the_brain_and_play_follow_the_shipped_strategies() {
    let mut brain = brain(&[]);
    for rule in ["freestyle", "standard"] {
        brain.arg("--book").arg(format!("{SHIPPED}/{rule}-15.strategy"));
    }
    let script = "START 15\nBEGIN\nTURN 7,8\nRESTART\nINFO rule 1\nBEGIN\nTURN 0,3\n";
    let answers = brain.feed(script).success();
    assert_eq!(answers.matches("from the strategy").count(), 4, "{answers}");

    let play = format!("play --book {SHIPPED}/standard-15.strategy");
    assert!(refusal(&format!("{play} --rule renju")).contains("--rule standard"));
    let (_, game, errors) = pentad(&play, b"a1\nquit\n");
    assert!(game.contains("standard") && game.contains("h8"), "{game}{errors}");
}

//! `files/` holds what the programs of 0.1.0 wrote, one file for each format, unedited.

use std::{
    env, fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use pentad::{
    engine::Settings,
    game::{Outcome, Rule, format_moves},
    protocol::Brain,
    records::{Reader, Record},
};
use serde_json::Value;
use tempfile::TempDir;

use crate::launch::{BRAIN, Launch, pentad_in};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn games(name: &str) -> Vec<Record> {
    Reader::new().open(stored(name)).unwrap()
}

/// A folder with a copy of the file.
fn copy_of(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(stored(name), folder.path().join(name)).unwrap();
    folder
}

/// What `pentad` prints in a folder, with the brain on its `PATH`.
fn pentad(folder: &Path, arguments: &str) -> String {
    let program = Path::new(BRAIN);
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = program.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&inherited));
    pentad_in(folder, arguments).env("PATH", env::join_paths(path).unwrap()).run().success()
}

/// Fails unless `new` has each field of `old`, with a value that is `alike`.
pub fn assert_extends(new: &Value, old: &Value, alike: fn(&Value, &Value) -> bool, path: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(key, old)| {
            let path = format!("{path}.{key}");
            let new = new.get(key).unwrap_or_else(|| panic!("{path} is gone"));
            assert_extends(new, old, alike, &path);
        }),
        (Value::Array(new), Value::Array(old)) => {
            assert!(old.is_empty() || !new.is_empty(), "{path} is empty");
            new.iter().zip(old).for_each(|(new, old)| assert_extends(new, old, alike, path));
        }
        _ => assert!(alike(new, old), "{path} is {new}, and was {old}"),
    }
}

pub fn same_type(new: &Value, old: &Value) -> bool {
    old.is_null() || std::mem::discriminant(new) == std::mem::discriminant(old)
}

#[test]
fn a_game_reads_the_same_from_each_format() {
    for name in ["game.sgf", "game.psq", "game.pos", "game.offset"] {
        let [game] = &games(name)[..] else { panic!("{name} holds one game") };
        assert_eq!((game.rule, &*format_moves(&game.moves)), (Rule::Freestyle, "h8h9j10h7i7"));
    }
    for game in [games("game.sgf").remove(0), games("game.psq").remove(0)] {
        assert_eq!([game.black.unwrap(), game.white.unwrap()], ["Pentad, level hard", "Human"]);
    }
}

#[test]
fn a_saved_game_resumes_with_all_its_settings() {
    let folder = copy_of("saved-game.json");
    let screen = pentad(folder.path(), "play --resume saved-game.json --save again.json");
    assert!(screen.contains("swap2, level hard") && screen.contains("You are White"), "{screen}");
    let again = json(&fs::read_to_string(folder.path().join("again.json")).unwrap());
    let mut saved = json(&text("saved-game.json"));
    saved["version"] = again["version"].clone();
    assert_extends(&again, &saved, Value::eq, "");
}

#[test]
fn match_results_give_the_same_standings_and_games() {
    let standings = json(&pentad(&stored(""), "report match.jsonl --json"));
    let is_close = |new: &Value, old: &Value| {
        new == old || new.as_f64().zip(old.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-6)
    };
    assert_extends(&standings, &json(&text("standings.json")), is_close, "");
    let exported = pentad(&stored(""), "report match.jsonl --to sgf");
    let games = games("match.sgf");
    assert_eq!(Reader::new().parse(exported.as_bytes()).unwrap(), games);
    let last = &games[1];
    assert_eq!((last.event.as_deref(), last.outcome), (Some("Round 1"), Some(Outcome::Draw)));
    assert_eq!((last.moves.len(), &*last.comments[&4]), (40, "End of the opening"));
}

#[test]
fn a_match_resumes() {
    let folder = copy_of("match.jsonl");
    let command = "match a=pbrain-pentad b=pbrain-pentad --nodes 200 --size 9 --draw-after 40 \
                   --info b:max_node=50 --pairs 2 -o match.jsonl --json";
    assert_eq!(json(&pentad(folder.path(), command))["games"], 4);
    let resumed = fs::read_to_string(folder.path().join("match.jsonl")).unwrap();
    let added = resumed.strip_prefix(&text("match.jsonl")).unwrap();
    assert_eq!(added.matches(r#""round":1,"#).count(), 2);
    assert!(!added.contains(r#""round":0,"#), "{added}");
}

#[test]
fn a_proof_holds_and_its_tree_opens() {
    assert!(
        pentad(&stored(""), "verify proof.json").starts_with("the proof holds: Black wins with i9")
    );
    assert!(
        pentad(&stored(""), "convert proof.sgf --to pos").starts_with("h8a1i8a15j9o1j10o15i9g7k10")
    );
}

/// The values are the search's, which may improve.
#[test]
fn json_keeps_its_fields_and_their_types() {
    for (name, command) in [
        ("analysis.json", "analyze --json --nodes 2000 --lines 2 h8i9h9"),
        ("review.json", "analyze --json --nodes 2000 --from 8 h8a1i8a2j8a3k8a5l8"),
        ("defence.json", "solve --defend --json --nodes 100000 h8a1i8a15j8"),
        ("proof.json", "solve --json --rule renju --nodes 100000 h8a1i8a15j9o1j10o15"),
        ("bench.json", "bench --json --depth 1"),
    ] {
        let mut old = json(&text(name));
        // Which replies a proof lists depends on the win that is found.
        if let Some(nodes) = old.get_mut("proof") {
            *nodes = json(r#"[{"move": "i9"}]"#);
        }
        assert_extends(&json(&pentad(&stored(""), command)), &old, same_type, name);
    }
}

#[test]
fn a_log_replays() {
    let log = text("brain.log");
    let marked = |mark| log.lines().filter_map(move |line| Some(line.split_once(mark)?.1));
    let (commands, mut said) = (marked(" < ").collect::<Vec<_>>().join("\n"), Vec::new());
    Brain::new(Settings::default()).run(Cursor::new(commands), &mut said).unwrap();
    let is_reply = |line: &&str| !line.starts_with("MESSAGE");
    let replies: Vec<_> = str::from_utf8(&said).unwrap().lines().filter(is_reply).collect();
    assert_eq!(replies, marked(" > ").filter(is_reply).collect::<Vec<_>>());
    assert_eq!(replies.len(), 4);
}

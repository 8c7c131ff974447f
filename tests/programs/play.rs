//! `pentad play`, driven through pipes.

use std::{
    io::{BufRead, Write},
    process::Command,
};

use serde_json::{Value, json};

use crate::launch::{Folder, Launch};

/// A folder to play in.
struct Table(Folder);

impl Table {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn command(&self, args: &str) -> Command {
        self.0.pentad(&format!("play --nodes 2000 {args}"))
    }

    /// The transcript of commands that `;` separates, or the error of a failed run.
    fn run(&self, args: &str, commands: &str) -> Result<String, String> {
        self.command(args).feed(commands.replace(';', "\r\n")).result()
    }

    fn play(&self, args: &str, commands: &str) -> String {
        self.run(args, commands).unwrap()
    }

    fn text(&self, file: &str) -> String {
        self.0.read(file)
    }

    fn saved(&self, file: &str) -> Value {
        serde_json::from_str(&self.text(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        self.0.write(file, bytes);
    }
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{text}")).1;
    }
}

#[test]
fn a_five_ends_the_game_and_undo_reopens_it() {
    let text = Table::new().play("h8a1i8a3j8a5k8a7", "hint; L8; a9; undo; resign");
    let phrases = [
        "makes five, with a win chance of 100%",
        "(X)",
        "You win!",
        "game is over",
        "Your move",
        "resigned",
    ];
    assert_says(&text, &phrases);
    assert!(!text.contains('\x1b'), "colour in a pipe");
}

#[test]
fn the_engine_takes_its_own_five() {
    let text = Table::new().play("--colour white --level full h8g8i8a3j8a5k8a7", "");
    assert_says(&text, &["Pentad plays l8.", "Black made five. Pentad wins."]);
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let table = Table::new();
    let commands = "h8; g8; z9; a9 a10; swap; \x1b[2J; undo; level 101; save no/such/folder";
    let text = table.play("--rule renju --save g.json g8a1i8a3h7a5h9a7", commands);
    let causes = ["X * X", "forbidden", "taken", "off the 15x15", "one stone", "one stone"];
    assert_says(&text, &causes);
    assert_says(&text, &["type help", "no move to take back", "0 to 100", "cannot write"]);
    assert!(!text.contains('\x1b'));
    assert_eq!(table.saved("g.json")["actions"], json!([]));
}

#[test]
fn a_draw_is_taken_only_by_an_engine_that_needs_it() {
    assert_says(&Table::new().play("h8a1i8a3j8a5k8a7", "draw"), &["A draw was agreed"]);
    assert_says(&Table::new().play("a1h8a3i8a5j8a7k8", "draw"), &["declines", "Your move"]);
}

#[test]
fn the_5row_preset_counts_down_and_a_timeout_loses() {
    let table = Table::new();
    assert_says(&table.play("--preset 5row", ""), &["caro 19x15", "Time left: 0:4"]);
    let mut child = table.command("--preset 5row --countdown 50ms").start();
    let mut lines = child.output().lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Black ran out of time. Pentad wins.")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_clock_gains_its_increment_is_saved_and_runs_out() {
    let table = Table::new();
    let text = table.play("--clock 10m --increment 30m --save g.json", "h8");
    assert_says(&text, &["Time left: ", "Pentad plays"]);
    let saved = table.saved("g.json");
    assert_eq!(saved["version"], 3);
    assert!((1_800_000..=2_400_000).contains(&saved["clock"]["left_ms"].as_u64().unwrap()));
    table.play("--resume g.json", "resign; rematch");
    assert_eq!(table.saved("g.json")["clock"], saved["clock"]);
    assert_eq!(table.saved("g-2.json")["clock"]["left_ms"], 600_000);

    let mut child = table.command("--clock 50ms --countdown 1h").start();
    assert!(child.output().lines().any(|line| line.unwrap().starts_with("Black ran out of time")));
}

#[test]
fn undo_puts_the_clock_back() {
    let table = Table::new();
    table.play("--clock 10m --increment 30m --save g.json", "h8; a1; resign; undo; undo; undo");
    assert_eq!(table.saved("g.json")["clock"]["left_ms"], 600_000);
}

#[test]
fn a_resumed_clock_changes_only_as_far_as_the_options_say() {
    let table = Table::new();
    let clock = |args: &str| {
        table.play(args, "save");
        let clock = &table.saved("g.json")["clock"];
        json!([clock["left_ms"], clock["increment_ms"]])
    };
    assert_eq!(clock("--clock 10m --increment 3s --save g.json"), json!([600_000, 3_000]));
    assert_eq!(clock("--resume g.json --clock 5m"), json!([300_000, 3_000]));
    assert_eq!(clock("--resume g.json --increment 1s"), json!([300_000, 1_000]));
    for args in ["--increment 1s", "--resume g.json --clock 0 --increment 1s"] {
        assert_says(&table.run(args, "").unwrap_err(), &["--increment needs a --clock"]);
    }
}

#[test]
fn a_rematch_keeps_the_whole_name_of_the_file_and_needs_a_game_to_play() {
    let table = Table::new();
    let text = table.play("--rung 1 --save 2027-01-12.game", "resign; rematch; resign; rematch");
    assert_says(&text, &["2027-01-12-2.game", "2027-01-12-3.game"]);
    assert_says(&table.play("h8a1i8a2j8a3k8a4l8", "rematch"), &["over at its start"]);
}

#[test]
fn a_rematch_exchanges_the_colours_and_keeps_every_file() {
    let table = Table::new();
    table.write("g-3.json", "my notes");
    let text =
        table.play("--rung 2 --save g.json", "rematch; h8; resign; rematch; resign; rematch");
    assert_says(&text, &["finish this game first", "You are White", "g-2.json", "g-4.json"]);
    let games = ["g.json", "g-2.json", "g-4.json"].map(|file| table.saved(file));
    let summary = games.map(|game| json!([game["human"], game["ending"]]));
    let expected = json!([["first", "resigned"], ["second", "resigned"], ["first", null]]);
    assert_eq!((json!(summary), table.text("g-3.json")), (expected, "my notes".into()));
}

#[test]
fn a_game_against_a_rung_is_saved_in_a_version_of_its_own() {
    let table = Table::new();
    table.play("--rung 3 --save g.json", "h8; rung 13; rung 7");
    let saved = table.saved("g.json");
    assert_eq!([&saved["version"], &saved["level"]], [&json!(3), &json!("rung 7")]);
    assert_says(&table.play("--resume g.json", "level easy"), &["15x15, rung 7.", "level easy."]);
    let saved = table.saved("g.json");
    assert_eq!([&saved["version"], &saved["level"]], [&json!(1), &json!(25)]);
    assert_says(&table.run("--rung 0", "").unwrap_err(), &["from 1 to 12"]);
}

#[test]
fn a_row_that_does_not_win_is_explained_once() {
    let sealed = Table::new().play("--rule caro --rung 1 d8c8e8i8f8a1g8a3", "h8; o15");
    let words = "Black's row d8-h8 does not win in caro: White has sealed both of its ends.";
    assert_eq!(sealed.matches(words).count(), 1, "{sealed}");
    let long = Table::new().play("--rule standard d8a1e8a3f8a5h8a7i8a9", "g8");
    assert_says(&long, &["d8-i8 does not win in standard: it has 6 stones"]);
}

#[test]
fn a_game_resumes_whole_from_the_middle_of_an_opening() {
    let table = Table::new();
    let args = "--opening rif --size 13 --level 37 --countdown 9m --seed 4 --save g.json";
    let before = table.play(args, "g7 g8 h9");
    let saved = table.text("g.json");
    let after = table.play("--resume g.json", "save");
    assert_eq!(table.text("g.json"), saved);
    let last_board = |text: &str| {
        let from_title = &text[text.rfind("renju 13x13, rif, level 37").unwrap()..];
        from_title.lines().take(16).collect::<String>()
    };
    assert_eq!(last_board(&after), last_board(&before));
    table.play("--resume g.json", "undo");
    assert_eq!(table.saved("g.json")["actions"], json!([]));
}

#[test]
fn following_the_hints_gets_either_seat_through_every_opening() {
    for opening in ["swap2", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"] {
        for seat in ["first", "second"] {
            let table = Table::new();
            let mut child = table.command(&format!("--opening {opening} --seat {seat}")).start();
            let mut input = child.stdin.take().unwrap();
            let mut lines = child.output().lines();
            writeln!(input, "hint").unwrap();
            loop {
                let line = lines.next().unwrap().unwrap();
                assert!(!line.starts_with("Sorry"), "{opening}, {seat}: {line}");
                match line.strip_prefix("Hint: ") {
                    Some(hint) if hint.contains(',') => break, // Only ordinary moves have a score.
                    Some(hint) => writeln!(input, "{}\nhint", hint.trim_end_matches('.')).unwrap(),
                    None => {}
                }
            }
            drop(input);
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn saving_replaces_no_other_file_unasked() {
    let table = Table::new();
    table.write("notes.txt", "my notes");
    assert_says(&table.run("--save notes.txt", "").unwrap_err(), &["notes.txt exists"]);
    assert_says(&table.play("", "save notes.txt"), &["notes.txt exists"]);
    assert_says(&table.play("", "save! notes.txt"), &["it holds plain text"]);
    assert_eq!(table.text("notes.txt"), "my notes");
    table.play("", "save g.json");
    table.play("h8i9", "save! g.json; resign; save g.sgf");
    assert_eq!(table.saved("g.json")["ending"], "resigned");
    assert_says(&table.text("g.sgf"), &["PB[Human]", ";B[hh]", ";W[ig]"]);
}

#[test]
fn a_first_version_file_resumes_and_a_damaged_one_is_refused() {
    let table = Table::new();
    let file = r#"{"format": "pentad-game", "version": 1, "rule": "renju", "size": "15",
        "opening": "soosorv-8", "start": [], "human": "second", "level": 75, "engine_ms": 2000,
        "engine_nodes": null, "countdown_ms": 0, "seed": null, "ending": null,
        "actions": ["h8 h9 j10", "swap", "g9", "declare 2"]}"#;
    table.write("g.json", format!("\u{feff}{file}"));
    assert_says(&table.play("--resume g.json", ""), &["level hard. You are Black", "2 points"]);
    for (from, to, cause) in [
        ("\"version\": 1", "\"version\": 4", "needs a newer Pentad"),
        ("pentad-game", "other", "not a game"),
        ("]}", "", "line 4"),
        ("\"g9\"", "\"h9\"", "action 3: h9 is already taken"),
        ("75", "101", "0 to 100"),
        ("\"15\"", "\"7\"", "at least 9x9"),
        ("[]", "[\"a1\"]", "empty board"),
        ("{", &" ".repeat(1 << 20), "at most 1 MiB"),
    ] {
        table.write("g.json", file.replace(from, to));
        assert_says(&table.run("--resume g.json", "").unwrap_err(), &["g.json", cause]);
    }
}

#[test]
fn a_resumed_game_takes_no_other_position() {
    let table = Table::new();
    table.play("--save g.json h8i9", "");
    for option in ["--to-move white", "--after 1", "--path h8", "--game 2", "--rule renju"] {
        let refusal = table.run(&format!("--resume g.json {option}"), "").unwrap_err();
        assert_says(&refusal, &["cannot be used with"]);
    }
}

#[test]
fn a_game_from_a_setup_is_saved_with_its_passes_in_a_version_of_its_own() {
    let table = Table::new();
    let args = "--black h8,i8,j8,k8 --white g8 --to-move white --level full --save g.json";
    assert_says(&table.play(args, "pass"), &["You are White", "Pentad plays l8.", "Pentad wins."]);
    let saved = table.saved("g.json");
    let setup = json!({"black": ["h8", "i8", "j8", "k8"], "white": ["g8"], "to_move": "white"});
    assert_eq!(
        [&saved["version"], &saved["setup"], &saved["actions"]],
        [&json!(2), &setup, &json!(["pass", "l8"])]
    );
    let text = table.play("--resume g.json", "undo; undo; save g.sgf");
    assert_says(&text, &["Pentad wins.", "Your move as White", "no move to take back"]);
    assert_says(&table.play("g.sgf", ""), &["--black h8i8j8k8 --white g8 --to-move white"]);

    table.play("--save plain.json", "h8");
    assert_eq!(table.saved("plain.json")["version"], 1);
    table.play("--resume plain.json", "pass");
    assert_eq!(table.saved("plain.json")["version"], 2);
}

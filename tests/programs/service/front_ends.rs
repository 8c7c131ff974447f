//! The same questions to the command line, to `serve` and to the brain, with each kind of `--book`.

use std::fs;

use pentad::game::{Point, parse_moves};
use serde_json::{Value, json};

use super::client::Client;
use crate::launch::{Folder, Launch, brain};

const NODES: u64 = 3000;
/// White is to move, and no reflection keeps the stones.
const QUIET: &str = "h8i9j6";
/// Black wins, and the strategy says how.
const WON: &str = "h8a1i8b15";

/// A file for `--book`, of which each question gets a new copy.
struct Bench {
    folder: Folder,
    file: Option<&'static str>,
}

impl Bench {
    fn new(file: Option<&'static str>) -> Self {
        let folder = Folder::new();
        let commands = match file {
            None => vec![],
            Some("a.strategy") => vec![format!("prove {WON} -j 1 -o a.strategy")],
            Some(file) => vec![
                format!("analyze {QUIET} --nodes 500 --book {file}"),
                format!("book edit {QUIET}c3 --result forced --book {file}"),
            ],
        };
        commands.iter().for_each(|command| drop(folder.pentad(command).run().success()));
        Self { folder, file }
    }

    fn options(&self, user: &str) -> Vec<String> {
        let Some(file) = self.file else { return Vec::new() };
        let copy = self.folder.path(&format!("{user}-{file}"));
        fs::copy(self.folder.path(file), &copy).unwrap();
        vec![format!("--book={}", copy.display())]
    }

    fn command(&self, line: &str) -> String {
        let mut command = self.folder.pentad(&format!("{line} --nodes {NODES}"));
        command.args(self.options("command")).run().success()
    }

    fn served(&self, mut request: Value) -> Value {
        let options = self.options("serve");
        let mut client = Client::start(&Vec::from_iter(options.iter().map(String::as_str)));
        request["nodes"] = json!(NODES);
        let result = client.result(request);
        client.end_input();
        assert!(client.program.wait().unwrap().success());
        result
    }

    fn brain(&self, script: &str) -> String {
        let script = format!("START 15\nINFO max_node {NODES}\n{script}");
        brain(&["--seed=1"]).args(self.options("brain")).feed(script).success()
    }

    /// The answer, on which the command line and `serve` agree in every field but the time.
    #[track_caller]
    fn both(&self, command: &str, position: &str, mut request: Value) -> Value {
        request["position"] = json!(position);
        let printed = self.command(&format!("{command} {position} --json"));
        let mut answers = [serde_json::from_str(&printed).unwrap(), self.served(request)];
        answers.iter_mut().for_each(|answer: &mut Value| answer["time_ms"] = json!(0));
        assert_eq!(answers[0], answers[1], "{command} {position}");
        answers[0].take()
    }

    /// The lines of an analysis, which the brain gives too.
    fn analysis(&self, position: &str) -> Value {
        let lines =
            self.both("analyze", position, json!({"task": "search", "lines": 3}))["lines"].take();
        let said = self.brain(&format!("INFO show_detail 2\nYX{}YXNBEST 3\n", board(position)));
        let heard = said.lines().filter_map(|line| line.strip_prefix("INFO BESTLINE "));
        let heard = Vec::from_iter(heard.map(|line| json!(points(line))));
        assert_eq!(heard[heard.len() - 3..], [0, 1, 2].map(|rank| lines[rank]["line"].clone()));
        lines
    }

    /// An opponent's move at full strength, which all three make.
    fn reply(&self, position: &str, human: &str) -> String {
        let request = json!({"task": "search", "position": position, "strength": 100, "seed": 1});
        let point = self.served(request)["lines"][0]["move"].as_str().unwrap().to_owned();
        let game = self.command(&format!("play {position} --colour {human} --level full --seed 1"));
        assert!(game.contains(&format!("Pentad plays {point}.")), "{point}: {game}");
        let said = self.brain(&board(position));
        assert_eq!(json!(points(last_reply(&said))), json!([point]), "{said}");
        point
    }

    fn advice(&self) {
        let request = json!({"task": "advise", "opening": "swap2", "seed": 1});
        let action = self.served(request)["action"].as_str().unwrap().to_owned();
        let said = self.brain("SWAP2BOARD\nDONE\n");
        assert_eq!(points(last_reply(&said)), parse_moves(&action).unwrap());
        // With a strategy, `play` starts from its position, and so has no opening.
        if self.file != Some("a.strategy") {
            let game = self.command("play --opening swap2 --seat second --seed 1");
            assert!(game.contains(&format!("Pentad plays {action}.")), "{action}: {game}");
        }
        self.both("analyze --opening swap2", QUIET, json!({"task": "study", "opening": "swap2"}));
    }

    /// Asks everything, and gives the opponent's move in `QUIET` and the analysis of `WON`.
    fn ask_all(&self) -> (String, Value) {
        self.analysis(QUIET);
        self.both(
            "analyze --review --from 5",
            "h8a1i8a15j8o1k8",
            json!({"task": "review", "from": 5}),
        );
        let (attack, three) = ("h8a1i8a15j8o1", "h8a1i8a15j8");
        assert_eq!(self.both("solve", attack, json!({"task": "solve"}))["result"], "win");
        let all = json!({"task": "solve", "shortest": true, "all": true});
        assert!(self.both("solve --shortest --all", attack, all)["solutions"][1].is_object());
        let why = json!({"task": "defend", "kind": "vcf", "why": true});
        assert_eq!(self.both("solve --defend --vcf --why", three, why)["result"], "threat");
        self.advice();
        self.reply(WON, "white");
        (self.reply(QUIET, "black"), self.analysis(WON))
    }
}

/// The protocol's `BOARD`, for the side to move.
fn board(position: &str) -> String {
    let moves = parse_moves(position).unwrap();
    let stone = |(index, at): (usize, &Point)| {
        format!("{},{},{}\n", at.x(), at.y(), 1 + (moves.len() - index) % 2)
    };
    format!("BOARD\n{}DONE\n", moves.iter().enumerate().map(stone).collect::<String>())
}

/// Saving a `.db` says more after it.
fn last_reply(said: &str) -> &str {
    said.lines().rfind(|line| !line.starts_with("MESSAGE")).unwrap()
}

/// The points of `7,7 8,8`.
fn points(pairs: &str) -> Vec<Point> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Point::new(x.parse().ok()?, y.parse().ok()?)
    };
    pairs.split(' ').map(|pair| point(pair).expect(pairs)).collect()
}

#[test]
fn all_agree_without_a_book() {
    assert_ne!(Bench::new(None).ask_all().0, "c3");
}

#[test]
fn all_agree_with_a_book() {
    assert_eq!(Bench::new(Some("a.book")).ask_all().0, "c3");
}

#[test]
fn all_agree_with_a_db_and_save_into_it() {
    let bench = Bench::new(Some("a.db"));
    assert_eq!(bench.ask_all().0, "c3");
    for file in ["a.db", "command-a.db", "serve-a.db", "brain-a.db"] {
        assert!(!fs::read(bench.folder.path(file)).unwrap().starts_with(b"SQLite"), "{file}");
        let page =
            bench.folder.pentad(&format!("book show {WON} --json --book {file}")).run().json();
        assert_eq!(page["known"], file != "a.db", "{file}");
    }
}

#[test]
fn all_agree_with_a_strategy() {
    let bench = Bench::new(Some("a.strategy"));
    let (lines, point) = (bench.ask_all().1, bench.reply(WON, "white"));
    assert!(bench.brain(&board(WON)).contains("from the strategy"));
    let is_strategys = |line: &Value| line["move"] == point && line["win_in"].is_u64();
    assert!(lines.as_array().unwrap().iter().any(is_strategys), "{point}: {lines}");
}

#[test]
fn a_study_under_a_renju_opening_is_of_renju_unless_a_rule_is_named() {
    let (bench, stones) = (Bench::new(None), "h8h9j10");
    let mut request = json!({"task": "study", "opening": "rif"});
    assert_eq!(bench.both("analyze --opening rif", stones, request.clone())["rule"], "renju");
    request["rule"] = json!("freestyle");
    let named = bench.both("analyze --opening rif --rule freestyle", stones, request);
    assert_eq!(named["rule"], "freestyle");
}

#[test]
fn all_refuse_two_books_and_create_neither() {
    let folder = Folder::new();
    let commands = ["analyze h8", "solve h8", "play", "serve"].map(|line| folder.pentad(line));
    for mut command in commands.into_iter().chain([brain(&[])]) {
        command.current_dir(&folder).args(["--book", "a.book", "--book=b.db"]);
        let refusal = command.run().refusal();
        assert!(refusal.contains("neither a.book nor b.db is a strategy"), "{refusal}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{command:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_signal_saves_what_serve_has_added_to_a_db() {
    let folder = Folder::new();
    let mut client = Client::start(&["--book", folder.path("new.db").to_str().unwrap()]);
    client.result(json!({"task": "search", "position": QUIET, "nodes": NODES}));
    assert_eq!(client.result(json!({"task": "book", "position": QUIET}))["known"], true);
    client.program.signal("TERM");
    assert!(client.next_final().is_none());
    assert_eq!(client.program.wait().unwrap().code(), Some(130));
    let page = folder.pentad(&format!("book show {QUIET} --json --book new.db")).run().json();
    assert_eq!(page["known"], true);
}

#[test]
fn serve_proves_and_draws_as_the_commands_do() {
    let (folder, mut client) = (Folder::new(), Client::start(&[]));
    let proved = client.result(json!({"task": "prove", "position": WON, "time_ms": 600_000}));
    let printed = folder.pentad(&format!("prove {WON} -j 1")).run().success();
    assert!(proved["base64"].is_string() && proved["message"] == printed.trim(), "{proved}");
    let drawn = client.result(json!({"task": "diagram", "position": QUIET, "mark": ["a1"]}));
    assert_eq!(
        drawn["svg"],
        folder.pentad(&format!("show {QUIET} --svg --mark a1")).run().success()
    );
}

//! The commands, as a shell runs them.

use serde_json::Value;

use crate::launch::{Folder, Launch};

const FINISHED: &str = "h8a1i8a3j8a5k8a7l8";

/// An empty folder to run commands in.
struct Shell(Folder);

impl Shell {
    fn new() -> Self {
        Self(Folder::new())
    }

    /// Standard output on success, and standard error on failure.
    fn run(&self, line: &str, input: &str) -> Result<String, String> {
        self.0.pentad(line).feed(input).result()
    }

    fn json(&self, line: &str) -> Value {
        self.0.pentad(line).run().json()
    }

    fn read(&self, name: &str) -> String {
        self.0.read(name)
    }
}

#[test]
fn convert_takes_moves_files_and_standard_input() {
    let shell = Shell::new();
    shell.run("convert h8i9 --to sgf -o a.sgf", "").unwrap();
    assert_eq!(shell.run("convert a.sgf - --to pos", "0,0\n1,0\n").unwrap(), "h8i9\nh8\ni8\n");
    assert_eq!(shell.run("convert - --to offset --game 2", "h8\nh9\n").unwrap(), "0,1\n");
}

#[test]
fn a_bad_file_leaves_the_output_as_it_was() {
    let shell = Shell::new();
    shell.run("convert h8 --to pos -o out", "").unwrap();
    let error = shell.run("convert i9 - --to pos -o out", "h8\nh8h8\n").unwrap_err();
    assert_eq!(error, "error: standard input:2: move 2: h8 is already taken\n");
    assert_eq!(shell.read("out"), "h8\n");
}

#[test]
fn an_outputs_name_tells_the_format_unless_a_flag_does() {
    let shell = Shell::new();
    shell.run("convert h8 -o a.PSQ", "").unwrap();
    shell.run("convert h8 --to pos -o b.sgf", "").unwrap();
    shell.run("openings -n 1 --nodes 100 --tolerance 50 -o c.sgf", "").unwrap();
    for (name, start) in [("a.PSQ", "Piskvorky"), ("b.sgf", "h8"), ("c.sgf", "(;FF[4]")] {
        assert!(shell.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn a_picture_or_page_never_replaces_its_game() {
    let shell = Shell::new();
    shell.run("convert h8 -o game.pos", "").unwrap();
    for line in ["show game.pos -o ./game.pos", "analyze game.pos --nodes 9 --html game.pos"] {
        assert!(shell.run(line, "").unwrap_err().contains("is being read"), "{line}");
        assert_eq!(shell.read("game.pos"), "h8\n");
    }
}

#[test]
fn saved_games_and_results_point_to_their_commands() {
    let shell = Shell::new();
    for (name, advice) in [("game.json", "play --resume"), ("match.jsonl", "pentad report")] {
        shell.0.write(name, "{}");
        assert!(shell.run(&format!("show {name}"), "").unwrap_err().contains(advice), "{name}");
    }
}

#[test]
fn a_game_that_cannot_start_leaves_no_file() {
    let shell = Shell::new();
    shell.run("play --save game.json --network missing", "").unwrap_err();
    assert!(!shell.0.path("game.json").exists());
}

#[test]
fn analyze_proves_plain_wins_and_losses_on_every_line() {
    let shell = Shell::new();
    for (moves, result) in [("h8a1i8a15j8o1", "win_in"), ("h8a1i8a15j8o1k8", "loss_in")] {
        let answer = shell.json(&format!("analyze {moves} --lines 2 --nodes 5000 --json"));
        for line in [&answer["lines"][0], &answer["lines"][1]] {
            assert!(line[result].is_u64() && line["proved"] == true, "{line}");
        }
    }
}

#[test]
fn show_draws_numbers_forbidden_points_and_marks() {
    let shell = Shell::new();
    let line = "show c4a1e4g1d3a7d5g7 --size 7 --rule renju --mark b2";
    let expected = "    a  b  c  d  e  f  g
 7 O6  .  .  .  .  .(O8)7
 6  .  .  .  .  .  .  . 6
 5  .  .  . X7  .  .  . 5
 4  .  . X1  * X3  .  . 4
 3  .  .  . X5  .  .  . 3
 2  .  A  .  .  .  .  . 2
 1 O2  .  .  .  .  . O4 1
    a  b  c  d  e  f  g
renju, Black to move
";
    assert_eq!(shell.run(line, "").unwrap(), expected);
    shell.run(&format!("{line} -o board.svg"), "").unwrap();
    assert_eq!(shell.read("board.svg").matches(r#"r="16""#).count(), 8);
}

#[test]
fn analyze_gives_distinct_moves_and_leaves_out_the_excluded() {
    let shell = Shell::new();
    let best = |options: &str| -> Vec<_> {
        let answer = shell.json(&format!("analyze h8i9h9 --depth 2 --json{options}"));
        let lines = answer["lines"].as_array().unwrap();
        lines.iter().map(|line| line["move"].as_str().unwrap().to_owned()).collect()
    };
    let first = best("");
    assert!(first.len() == 3 && first[0] != first[1] && first[1] != first[2], "{first:?}");
    let rest = best(&format!(" --lines 2 --exclude {}", first.join(",")));
    assert!(rest.len() == 2 && rest.iter().all(|point| !first.contains(point)), "{rest:?}");
}

#[test]
fn analyze_reviews_a_finished_game_unless_a_position_is_named() {
    let shell = Shell::new();
    let review = shell.json(&format!("analyze {FINISHED} --nodes 500 --json"));
    assert_eq!((&review["result"], &review["review"][8]["number"]), (&"black".into(), &9.into()));
    let position = shell.json(&format!("analyze {FINISHED} --after 8 --nodes 500 --json"));
    assert_eq!(position["lines"][0]["win_in"], 1);
    assert_eq!(position["lines"][0]["proved"], true);
    shell.run("analyze h8i9 --nodes 500 --html review.html", "").unwrap();
    assert!(shell.read("review.html").contains(r#""move":"i9""#));
}

#[test]
fn mistakes_get_their_cause() {
    let shell = Shell::new();
    for (line, input, cause) in [
        ("show missing.sgf", "", "missing.sgf: "),
        ("show h8h8", "", "h8 is already taken"),
        ("show h8 --after 2", "", "past the game's end"),
        ("show h8 --game 2", "", "there is no game 2"),
        ("show h8 --mark h8", "", "--mark: h8 is already taken"),
        ("show -", "h8\ni9\n", "holds 2 games"),
        ("analyze h8 --exclude z26", "", "--exclude: z26 is off the 15x15 board"),
        ("analyze h8 --html no/page.html", "", "no such folder"),
        ("analyze empty --review", "", "nothing to review"),
        (&format!("analyze {FINISHED} --after 9"), "", "the game is over"),
        (&format!("analyze {FINISHED} --lines 2"), "", "the game is over"),
        ("convert h8 -o games.txt", "", "give --to"),
        ("openings --stones 7-3", "", "write 5 or 3-7"),
    ] {
        let error = shell.run(line, input).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

//! Why games were lost, on results that are written out here.

use serde_json::json;

use super::*;

/// Black wins with an open four. White's seventh stone blocks one end.
const OPEN_FOUR: &str = "h8a1i8a3j8a5k8l8g8";

/// A game after an opening of two stones, in which each move took 100 ms more than the last.
fn game(round: u32, black: usize, scores: &[&str]) -> Value {
    let thought = |(index, score): (usize, &&str)| {
        let ms = 100 * (index + 1);
        match (score.strip_prefix('M'), score.parse::<i32>()) {
            (Some(plies), _) => json!({"ms": ms, "mate": plies.parse::<i32>().unwrap()}),
            (_, Ok(score)) => json!({"ms": ms, "score": score}),
            _ => json!({"ms": ms}),
        }
    };
    json!({"round": round, "black": black, "white": 1 - black, "winner": "black", "ending": "five",
        "opening": 2, "moves": OPEN_FOUR, "turns": [4, 3], "spent_ms": [1600, 1200],
        "thoughts": Value::from_iter(scores.iter().enumerate().map(thought))})
}

fn desk_with(name: &str, games: &[Value]) -> Desk {
    let brains = ["a", name].map(|name| json!({"name": name, "command": [BRAIN], "info": []}));
    let limits = json!({"turn_ms": 550, "game_ms": 1500, "increment_ms": 0, "tolerance_ms": 1000});
    let plan = json!({"format": "pentad-match", "version": 1, "pairs": 9, "builds": [0, 0],
        "conditions": {"rule": "standard", "size": "19x15", "brains": brains, "gauntlet": false,
            "limits": limits, "openings": {"seed": 0}}});
    let desk = Desk::new();
    desk.write(
        "out",
        String::from_iter([&plan].into_iter().chain(games).map(|it| format!("{it}\n"))),
    );
    desk
}

fn usual() -> Value {
    game(0, 0, &["10", "-20", "M5", "M-4", "M3", "M-2", "M1"])
}

fn timeout() -> Value {
    let mut game = game(1, 1, &["5"]);
    (game["ending"], game["moves"]) = ("timeout".into(), "h8a1i8".into());
    game
}

#[test]
fn the_turning_move_is_the_losers_last_before_the_game_was_known_to_be_lost() {
    for (scores, basis, number) in [
        (["10", "-20", "M5", "M-4", "M3", "M-2", "M1"], "scores", json!(4)),
        (["900", "0", "10", "0", "900", "", "M1"], "scores", json!(6)), // A lead that did not last.
        (["", "0", "", "-900", "", "", ""], "scores", json!(4)),        // Only the loser reports.
        (["900", "0", "900", "0", "900", "0", "M1"], "opening", json!(null)),
        (["0", "0", "0", "0", "0", "0", "M1"], "fours", json!(6)),
        ([""; 7], "fours", json!(6)),
    ] {
        let report = json(&desk_with("b", &[game(0, 0, &scores)]).run("report out --json", &[]));
        let loss = &report["list"][0]["loss"];
        assert!(loss["basis"] == basis && loss["number"] == number, "{scores:?}: {loss}");
    }
}

#[test]
fn a_loss_has_both_scores_the_clocks_and_commands_that_run() {
    let desk = desk_with("b", &[usual(), timeout()]);
    let text = desk.run("report out", &[]);
    let told = "Game 1, round 1: b (White) lost to a (Black) by five in a row after 9 moves\n  \
                It turned at move 4, a3\n    b: score -20 → -M4, 200 ms, 1.3s left\n    \
                a: score +10 → +M5, 100 ms, 1.4s left\n";
    assert!(text.contains(told) && text.contains("It failed at move 4"), "{text}");
    // Black's last move passes the clock by 100 ms and the turn by 150; White's passes the turn.
    assert!(text.contains("timeout; was late with 1 of its moves, by up to 150 ms"), "{text}");
    let replays = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("  pentad ")));
    assert!(replays.len() == 2 && replays[0].ends_with("--set-opening 2"), "{text}");
    replays.iter().for_each(|replay| _ = desk.run(replay, &["--nodes", "100"]));

    let report = json(&desk.run("report out --game 1 --json", &[]));
    assert_eq!(report["list"][0]["course"][6]["left_ms"], 0);
    let ask_again = report["list"][0]["ask_again"].as_str().unwrap();
    assert!(ask_again.contains("'INFO time_left 1500' BOARD 7,7,2 0,0,1 8,7,2 DONE"));
    let answer = Command::new("sh").args(["-c", ask_again]).run().success();
    assert!(answer.lines().last().unwrap().starts_with(char::is_numeric), "{answer}");
}

#[test]
fn filters_pick_games_for_the_list_and_for_exports_which_keep_times_and_scores() {
    let desk = desk_with("b", &[usual(), timeout(), game(2, 0, &[""; 7])]);
    for (flags, numbers) in [
        ("--lost-by b", json!([1, 3])),
        ("--faults", json!([2])),
        ("--skip 1 --limit 1", json!([2])),
        ("--limit all", json!([1, 2, 3])),
    ] {
        let report = json(&desk.run(&format!("report out --json {flags}"), &[]));
        let listed = report["list"].as_array().unwrap().iter().map(|game| game["number"].clone());
        assert_eq!(Value::from_iter(listed), numbers, "{flags}");
    }
    let sgf = desk.run("report out --game 1 --to sgf", &[]);
    assert!(sgf.contains("C[200 ms, score -20];B[jh]C[300 ms, score +M5]"), "{sgf}");
    let psq = desk.run("report out --game 1 --to psq", &[]);
    assert!(
        psq.contains("1,1,0\r\n9,8,100\r\n1,3,200\r\n") && psq.matches("Piskvorky").count() == 1
    );
    desk.refuse("report out --game 4", &[], "there are only 3 games");
}

#[test]
fn filters_that_no_game_passes_say_so_and_replace_no_export() {
    let desk = desk_with("b", &[usual()]);
    assert!(desk.run("report out --faults", &[]).contains("No game passes the filters"));
    desk.run("report out -o games.sgf", &[]);
    desk.refuse("report out --faults -o games.sgf", &[], "games passes the filters");
    assert!(desk.read("games.sgf").contains("PW[b]"));
}

#[test]
fn an_export_is_in_the_order_of_the_rounds() {
    let games = [2, 0, 3, 1].map(|round| game(round, 0, &[""; 7]));
    let sgf = desk_with("b", &games).run("report out --to sgf", &[]);
    let rounds = sgf.split("Round ").skip(1).map(|rest| &rest[..1]);
    assert_eq!(String::from_iter(rounds), "1234");
}

#[test]
fn an_opening_is_lopsided_if_a_colour_wins_whoever_has_it() {
    for (second, lopsided) in [(game(0, 1, &[""; 7]), true), (game(1, 0, &[""; 7]), false)] {
        let report = json(&desk_with("b", &[usual(), second]).run("report out --json", &[]));
        let opening = &report["openings"][0];
        assert!(opening["moves"] == "h8a1" && opening["black"]["wins"] == 2, "{opening}");
        assert_eq!(opening["lopsided"], lopsided);
    }
}

#[test]
fn a_request_gets_the_same_report_and_names_stay_text_on_the_page() {
    let desk = desk_with("<i>\"&", &[usual(), game(0, 1, &[""; 7]), timeout()]);
    for _ in 0..2 {
        desk.run("report out --html page.html", &[]);
    }
    let page = desk.read("page.html");
    assert!(page.contains("&lt;i&gt;&quot;&amp;") && !page.contains("<i>"));
    assert!(
        ["Crosstable", "Elo over time", "Time use", "lopsided"].iter().all(|it| page.contains(it))
    );
    desk.refuse("report out --html out", &[], "is being read");

    let request = json!({"task": "report", "text": desk.read("out"), "html": true});
    let mut answer = desk.pentad("serve").feed(format!("{request}\n")).json()["result"].take();
    assert_eq!(answer.as_object_mut().unwrap().remove("html").unwrap(), page);
    assert_eq!(answer, json(&desk.run("report out --json", &[])));
}

//! Many games in one command or request.

use serde_json::{Value, json};

use crate::launch::{Folder, Launch};

const NAME: &str = "<b>Eve\\]</b>";

/// Ada wins the first game and loses the third. The second is damaged.
fn games() -> String {
    let five = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag];B[lh]";
    let game = |black, white, moves| format!("(;GM[4]SZ[15]PB[{black}]PW[{white}]{moves})\n");
    game("Ada", NAME, five) + &game("Ada", "Bob", ";B[hh];W[hh]") + &game("Bob", "Ada", five)
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("games.sgf", games());
    folder
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn bad_games_are_named_and_the_others_come_out_alike_with_any_jobs_and_as_a_request() {
    let folder = folder();
    let command = "analyze missing.psq games.sgf --from 6 --nodes 300 --json --totals";
    let (is_clean, one, notes) = folder.pentad(&format!("{command} -j 1")).run().parts();
    assert!(!is_clean && notes.contains("missing.psq") && notes.contains("h8 is already taken"));
    assert_eq!(one, folder.pentad(&format!("{command} -j 3 --skip-bad")).run().success());
    let mut reviews = lines(&one);
    let totals = reviews.pop().unwrap();
    assert_eq!(json!([reviews[0]["game"], reviews[1]["game"], totals["games"]]), json!([1, 3, 2]));
    let ada = &totals["players"][0];
    assert_eq!(
        json!([ada["name"], ada["games"], ada["wins"], ada["losses"]]),
        json!(["Ada", 2, 1, 1])
    );

    let request =
        json!({"task": "reviews", "text": games(), "from": 6, "nodes": 300, "progress": false});
    let answer = &folder.pentad("serve").feed(request.to_string()).json()["result"];
    assert_eq!((&answer["games"], &answer["totals"]), (&json!(reviews), &totals));
    assert!(answer["warnings"][0].as_str().unwrap().contains("already taken"));
}

#[test]
fn filters_pick_a_players_wins_or_losses() {
    let folder = folder();
    let command = "analyze games.sgf --skip-bad --from 9 --nodes 50 --json --player";
    let black = |filter| folder.pentad(&format!("{command} {filter}")).run().json()["black"].take();
    assert_eq!([black("ada --won"), black("ada --lost"), black("eve")], ["Ada", "Bob", "Ada"]);
    let refusal = folder.pentad(&format!("{command} bob --lost")).run().refusal();
    assert!(refusal.contains("none of the 2 games"), "{refusal}");
}

#[test]
fn many_games_make_an_index_with_pages_and_one_file_of_trees() {
    let folder = folder();
    let command = "analyze games.sgf --skip-bad --from 6 --nodes 100 --html a#b.html -o out.sgf";
    for _ in 0..2 {
        assert!(folder.pentad(command).run().success().contains("missed wins"));
    }
    let (index, page) = (folder.read("a#b.html"), folder.read("a#b-games/1.html"));
    assert!(index.contains(r#"href="a%23b-games/3.html""#) && page.contains(r#""../a%23b.html""#));
    for html in [index, page] {
        assert!(html.contains("&lt;b&gt;Eve]&lt;/b&gt;") && !html.contains("<b>Eve"));
    }
    let trees = folder.read("out.sgf");
    assert!(trees.contains(&format!("PW[{NAME}]")), "{trees}");
    assert_eq!(trees.matches(": leaves the open three h8–j8 unblocked").count(), 2, "{trees}");
    assert!(
        folder.pentad("analyze h8 games.sgf -o games.sgf").run().refusal().contains("being read")
    );
}

#[test]
fn a_matchs_games_are_reviewed_after_their_set_openings() {
    let folder = Folder::new();
    folder.write("results", include_str!("../../released/files/match.jsonl"));
    let reviews = lines(
        &folder.pentad("analyze results --after 6 --review --nodes 50 --json").run().success(),
    );
    assert_eq!(json!([reviews[0]["black"], reviews[1]["black"]]), json!(["a", "b"]));
    assert!(reviews.iter().all(|review| review["set_opening"] == 4 && review["size"] == "9"));
    let request = json!({"task": "reviews", "text": folder.read("results"), "from": 40, "nodes": 50, "progress": false});
    let answer = folder.pentad("serve").feed(request.to_string()).json();
    assert_eq!(answer["result"]["games"][1]["black"], "b", "{answer}");
    let second = folder.pentad("convert results --game 2 --to pos").run().success();
    assert!(second.starts_with("g9c6b8c9e5f4"), "{second}");
}

#[test]
fn unfinished_games_among_many_are_still_searched_as_positions() {
    let answers =
        Folder::new().pentad("analyze - --nodes 50 --json").feed("h8i9\nh8a1i8a3j8a5k8a7l8\n");
    let answers = lines(&answers.success());
    assert!(
        answers.len() == 2 && answers[0]["lines"].is_array() && answers[1]["review"].is_array()
    );
}

#[test]
fn chinese_names_keep_the_columns_in_line() {
    let games = games().replace("Bob", "王小明").replace(NAME, "abcdef");
    let command = "analyze - --skip-bad --from 9 --nodes 50";
    let text = Folder::new().pentad(command).feed(games).success().replace("王小明", "ABCDEF");
    let line =
        |start: &str| text.lines().find(|line| line.trim_start().starts_with(start)).unwrap();
    assert_eq!(line("1 ").find("1-0"), line("3 ").find("1-0"), "{text}");
    assert_eq!(line("abcdef").find('1'), line("ABCDEF").find('1'), "{text}");
}

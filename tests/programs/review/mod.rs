//! What a review says of a game. The positions are so plain that any evaluation agrees on them.

mod many;
mod reasons;

use serde_json::{Value, json};

use crate::launch::{Folder, Launch, pentad};

const CORNERS: &str = "h8a1j8o1i7a15g7o15h6a3g5o3f4";
/// White has an open three, and Black's last move misses the only win by fours, on k8.
const MISSED: &str = "h8g8i8c12j8d12k9o1k10e12c3";

fn review(arguments: &str) -> Value {
    pentad(&format!("analyze --review --nodes 2000 --json {arguments}")).run().json()
}

/// A field of each reviewed move.
fn column(review: &Value, field: &str) -> Value {
    review["review"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn a_game_in_the_corners_has_its_mistakes_and_no_praise() {
    let game = review(CORNERS);
    let (three, after) = (&game["review"][9], &game["review"][11]);
    assert_eq!(three["reason"]["text"], "leaves the open three h6–j8 unblocked");
    assert_eq!(three["reason"]["points"], json!(["h6", "i7", "j8"]));
    assert_eq!((&three["verdict"], &three["standing"]), (&json!("mistake"), &json!("lost")));
    assert_eq!((&after["verdict"], &after["accuracy"]), (&Value::Null, &Value::Null));
    assert!(game["review"][1]["verdict"].is_string() && game["review"][1]["rank"] == 10);
    assert!([2, 4].contains(&game["decided_at"].as_u64().unwrap()));
    let accuracy = |side: &str| game["players"][side]["accuracy"].as_f64().unwrap();
    assert!(accuracy("black") > 0.9 && accuracy("white") < 0.8, "{}", game["players"]);
    let text = pentad(&format!("analyze {CORNERS} --from 12 --nodes 100")).run().success();
    assert!(text.contains("already lost") && !text.contains("Decided"), "{text}");
}

#[test]
fn a_late_slip_does_not_decide_a_game_that_was_as_good_as_lost() {
    // White's stone on a1 has thrown the game away before the others in the corners.
    assert!(review(&format!("{CORNERS} --from 4"))["decided_at"].is_null());
    let command = format!("analyze {CORNERS} --nodes 2000 --set-opening");
    let text = pentad(&format!("{command} 3")).run().success();
    assert!(text.contains("Decided by the set opening."), "{text}");
    // This opening leaves White the better game.
    let game = review("a1h8o1a15i9o15j9a3k9o3l9a5m9 --set-opening 3");
    assert_eq!(game["decided_at"].as_u64().map(|number| number % 2), Some(0), "{game}");
}

#[test]
fn the_only_block_of_a_four_is_forced_and_no_choice() {
    let four = "h8g8i8a1j8a15k8";
    for (arguments, is_forced) in [("l8", true), ("o1", false), ("l8 --rule caro", false)] {
        let block = &review(&format!("--from 8 {four}{arguments}"))["review"][0];
        assert_eq!(block["forced"], is_forced, "{arguments}");
        assert!(!is_forced || block["accuracy"].is_null() && block["rank"] == 1);
    }
}

#[test]
fn a_loss_that_the_board_does_not_show_has_no_deciding_move() {
    let sgf = "(;GM[4]SZ[15]RE[W+T];B[hh];W[ig];B[ii])";
    assert!(pentad("analyze - --nodes 300 --json").feed(sgf).json()["decided_at"].is_null());
    let text = pentad("analyze - --nodes 300").feed(sgf).success();
    assert!(text.contains("Decided by something off the board"), "{text}");
}

#[test]
fn an_opening_rule_excuses_balancing_moves_but_not_a_lopsided_offer() {
    let moves = "h8h9j10g9k9";
    let plain = review(&format!("{moves} --rule renju"));
    assert!(plain["review"][4]["verdict"].is_string());
    let game = review(&format!("{moves} --opening taraguchi-10"));
    assert!(!column(&game, "verdict").as_array().unwrap().contains(&json!("blunder")), "{game}");
    assert_eq!(column(&game, "phase"), json!(vec!["opening"; 5]));
    assert_eq!(game["opening_name"], json!({"code": "D3", "romaji": "Sosei", "kanji": "疎星"}));
    assert_eq!(game["players"]["black"]["choices"], 0);

    let offer = &review("h8a1i8 --opening swap2")["review"][2];
    assert_eq!(
        (&offer["verdict"], &offer["reason"]["kind"]),
        (&json!("blunder"), &json!("unbalanced"))
    );
    let fifth = &review("h8h9i9g7a1 --opening rif --from 5")["review"][0];
    assert_eq!(
        (&fifth["verdict"], &fifth["reason"]["kind"]),
        (&json!("blunder"), &json!("wrong_fifth"))
    );
}

#[test]
fn a_fourth_move_that_no_fifth_can_make_up_for_is_marked_under_each_of_renjus_rules() {
    for (rule, reason) in [
        ("rif", Value::Null),
        ("yamaguchi", Value::Null),
        ("soosorv-8", json!("unbalanced")),
        ("taraguchi-10", json!("unbalanced")),
    ] {
        let fourth = |point: &str| {
            review(&format!("h8h9j10{point} --from 4 --opening {rule}"))["review"][0].take()
        };
        let (bad, good) = (fourth("e5"), fourth("i9"));
        assert!(bad["verdict"].is_string() && bad["better"][0].is_string(), "{rule}: {bad}");
        assert_eq!((&bad["reason"]["kind"], &good["verdict"]), (&reason, &Value::Null), "{rule}");
    }
}

#[test]
fn a_file_gives_its_opening_rule_and_its_set_opening() {
    let of = |sgf: &str| pentad("analyze - --review --nodes 300 --json").feed(sgf).json();
    assert_eq!(of("(;GM[4]RU[Soosõrv 8];B[hh];W[hg])")["opening_rule"], "soosorv-8");
    for (times, given) in [([0, 0, 40], 2), ([0, 0, 0], 0)] {
        let [first, second, third] = times;
        let psq = format!("Piskvorky 15x15, 11:11, 0\n8,8,{first}\n1,1,{second}\n9,8,{third}\n");
        assert_eq!(of(&psq)["set_opening"], given);
    }
    assert!(of("(;GM[4]RU[Renju];B[hh];W[hg])")["opening_rule"].is_null());
    for set in ["AB[hh]AW[aa]", ";B[hh];W[aa]C[End of the opening]", ";B[hh];W[aa]C[opening move]"]
    {
        let game = of(&format!("(;GM[4]SZ[15]{set};B[ih])"));
        assert_eq!(column(&game, "phase"), json!(["set", "set", "play"]), "{set}");
        assert!(game["review"][1]["verdict"].is_null() && game["players"]["white"]["choices"] == 0);
    }
}

#[test]
fn an_openings_name_is_a_position_of_renju_and_in_a_file_a_title() {
    let convert = |words: &[&str]| pentad("convert --to sgf").args(words).run().success();
    assert_eq!(convert(&["花月 g7"]), convert(&["h8h9i9g7", "--rule", "renju"]));
    assert_eq!(
        convert(&["7i", "--size", "19"]),
        convert(&["j10k11k9", "--size=19", "--rule=renju"])
    );
    let file = "Kagetsu\nh8h7g7a1\nh8i9i7\n";
    assert_eq!(pentad("convert - --to pos --opening kagetsu").feed(file).success(), "h8h7g7a1\n");
    let ask = |request: Value| pentad("serve").feed(request.to_string()).json()["result"].take();
    let named = ask(json!({"task": "diagram", "position": "Hogetsu g7"}));
    assert_eq!(named, ask(json!({"task": "diagram", "position": "h8i9i7g7", "rule": "renju"})));
    assert_eq!(ask(json!({"task": "convert", "text": "kagetsu", "to": "pos"}))["text"], "h8h9i9\n");
}

#[test]
fn a_review_says_where_the_book_was_left_and_adds_nothing_to_it() {
    let folder = Folder::new();
    folder.pentad("book edit h8h9i9 --comment Known --book b").run().success();
    let exit = |moves: &str| {
        let command = format!("analyze {moves} --review --nodes 300 --json --book b");
        folder.pentad(&command).run().json()["book"].take()
    };
    for _ in 0..2 {
        assert_eq!(exit("h8h9j10g9"), json!({"left_at": 3, "instead": ["g9"]}));
    }
    assert!(exit("h8h7g7")["left_at"].is_null());
    assert!(review("h8")["book"].is_null());
}

#[test]
fn a_missed_win_becomes_a_puzzle() {
    let folder = Folder::new();
    let command = format!("analyze {MISSED} --from 11 --nodes 2000 --json --puzzles p.sgf");
    let game = folder.pentad(&command).run().json();
    assert_eq!(game["review"][0]["reason"]["text"], "misses a win by fours from k8");
    assert_eq!(game["puzzles"][0]["line"][0], "k8");
    assert!(folder.read("p.sgf").contains("Black to play and win by fours"));
    let solved = folder.pentad("solve p.sgf --path empty --vcf --all --json").run().json();
    assert_eq!(solved["solutions"].as_array().unwrap().len(), 1);
}

//! The Gomocup commands, used rightly.

use super::client::{FOUR, QUICK, QUIET, board, output, point, position, replies};

/// Black can make six at 8,7, and White five at 0,4.
const SIX_OR_BLOCK: &str = "f8a1g8a2h8a3j8o15k8a4";

#[test]
fn a_rule_outlives_start_and_may_change_in_mid_game() {
    let board = board(SIX_OR_BLOCK);
    for (rule, answer) in [("0", "8,7"), ("2", "8,7"), ("1", "0,4"), ("13", "0,4"), ("Caro", "8,7")]
    {
        let before = replies(format!("INFO rule {rule}\n{QUICK}RESTART\n{board}"));
        let after = replies(format!("{QUICK}INFO rule 9\nYX{board}INFO rule {rule}\nBEGIN"));
        assert_eq!([&before[2], &after[1]], [answer; 2], "rule {rule}");
    }
}

#[test]
fn lines_read_as_people_type_them() {
    let script = "\u{feff}rectstart 19, 15 \r\n\r\n Info MAX_NODE 500\nplay S15\nPlay 0 , 1\nabout";
    assert_eq!(replies(script)[..3], ["OK", "18,14", "0,1"]);
}

#[test]
fn any_stone_can_be_taken_back() {
    let script = format!("{QUICK}YX{}TAKEBACK a1\nTAKEBACK g8\nBEGIN", board("h8g8i8a1j8a3k8l8"));
    assert_eq!(replies(script), ["OK", "OK", "OK", "6,7"]);
}

#[test]
fn black_may_be_marked_1_when_white_is_to_move() {
    let show = |own, other| {
        output(format!("START 5\nYXBOARD\n0,0,{own}\n1,1,{other}\n2,2,{own}\nDONE\nSHOW"))
    };
    assert_eq!(show(1, 2), show(2, 1));
    assert!(show(1, 2).iter().any(|line| line.starts_with("MESSAGE  1 X . . . .")));
}

#[test]
fn a_dead_stone_belongs_to_no_line() {
    let own = "3,3,1\n4,3,1\n5,3,3\n6,3,1\n2,3,1\n14,14,1";
    let other = "9,9,2\n9,10,2\n9,11,2\n9,12,2\n9,13,3\n0,14,2";
    assert_eq!(replies(format!("{QUICK}INFO rule 2\nBOARD\n{own}\n{other}\nDONE"))[1], "9,8");
}

#[test]
fn a_full_board_is_an_error_that_changes_nothing() {
    let stones: String = (1..25).map(|n| format!("{},{},3\n", n % 5, n / 5)).collect();
    let script = format!("{QUICK}START 5\nYXBOARD\n{stones}DONE\nTURN 0,0\nBEGIN");
    assert_eq!(replies(script)[2..], ["ERROR the board is full", "0,0"]);
}

#[test]
fn a_game_that_is_already_won_is_pointed_out_and_played_on() {
    let remark = "MESSAGE Black has already won; playing on".to_owned();
    assert!(!output(format!("{QUICK}{}", board(FOUR))).contains(&remark));
    let lines = output(format!("{QUICK}YX{}TURN l8", board(FOUR)));
    assert_eq!(lines[1], remark);
    assert!(position(FOUR).is_free(point(lines.last().unwrap())));
}

#[test]
fn the_last_message_describes_the_move() {
    let lines = output(format!("{QUICK}{}", board(FOUR)));
    let [.., report, answer] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(answer, "11,7");
    assert!(report.starts_with("MESSAGE depth ") && report.contains(" ev +M1 n "), "{report}");
    assert!(report.ends_with(" pv L8"), "{report}");
}

#[test]
fn a_game_at_fixed_nodes_does_not_depend_on_earlier_games() {
    let searches = |script: String| -> Vec<String> {
        let lines = output(script);
        let results = lines.windows(2).filter(|pair| !pair[1].starts_with(['M', 'O']));
        // Depth, score and nodes, which differ sooner than moves do.
        results.map(|pair| pair[0].split("n/ms").next().unwrap().to_owned() + &pair[1]).collect()
    };
    let game = format!("INFO max_node 4000\n{}{}", board(QUIET), "BEGIN\n".repeat(4));
    let alone = searches(format!("{QUICK}{game}"));
    assert_eq!(alone.len(), 5);
    for between in ["START 15\n", "RESTART\n", ""] {
        assert_eq!(searches(format!("{QUICK}{game}{between}{game}"))[5..], alone, "{between}");
    }
}

#[test]
fn a_win_that_comes_after_the_draw_is_not_counted_on() {
    let piskvork = "max_memory 0|timeout_match 0|timeout_turn 9000|game_type 0|rule 0";
    let judge = "timeout_turn 9000|timeout_match 0|max_memory 0|game_type 3";
    for (settings, wins) in [
        ("rule 4", true),
        ("max_moves 13", true),
        ("max_moves 12", false),
        (piskvork, false),
        (&format!("{piskvork}|max_moves 0"), true),
        (&format!("{judge}|rule 0"), true),
        (&format!("{judge}|rule 4"), false),
    ] {
        // Black's open three makes five with the 13th stone, and the 11th leaves 25 points.
        let info = settings.replace('|', "\nINFO ");
        let board = board("b3a1c3f1d3c1a6f6e5b5");
        let lines = output(format!("{QUICK}START 6\nINFO {info}\n{board}"));
        assert_eq!(lines[lines.len() - 2].contains(" ev +M3 "), wins, "{settings}: {lines:?}");
    }
}

#[test]
fn swap2_is_answered_at_each_stage() {
    let answer = |stones: &str| {
        let lines: String = position(stones).moves().iter().map(|p| format!("{p}\n")).collect();
        replies(format!("{QUICK}INFO max_node 5000\nSWAP2BOARD\n{lines}DONE")).remove(1)
    };
    let mut offer: Vec<_> = answer("").split(' ').map(point).collect();
    offer.sort();
    offer.dedup();
    assert_eq!(offer.len(), 3);
    assert_eq!(answer("h8a1h9o1i8"), "SWAP");
    let white_leads = "a1h8o1h9a15";
    assert!(position(white_leads).is_free(point(&answer(white_leads))));
    assert_eq!(answer("h8"), "ERROR swap2 goes on from 0, 3 or 5 stones, not from 1");
}

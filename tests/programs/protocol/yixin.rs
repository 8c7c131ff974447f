//! Yixin-Board's commands and habits.

use super::client::{FOUR, QUICK, QUIET, board, output, point, position, replies};

fn values<'a>(lines: &'a [String], key: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(key)).collect()
}

#[test]
fn rule_2_is_renju_once_the_gui_has_greeted() {
    let overline = format!("{QUICK}INFO rule 2\nYX{}yxshowforbid", board("f8a1g8a3h8a5j8a7k8a9"));
    assert_eq!(replies(overline.as_str())[1], "FORBID .");
    assert_eq!(replies(format!("yxshowinfo\n{overline}"))[1], "FORBID 0807.");
}

#[test]
fn points_are_row_and_column_and_named_as_the_gui_labels_them() {
    // Nineteen columns and nine rows; the four is in the top row, against the right edge.
    let stones: String = (15..19).map(|c| format!("0,{c},1\n8,{},2\n", 2 * (c - 15))).collect();
    let script = format!("{QUICK}INFO show_detail 1\nyxshowinfo\nSTART 19 9\nboard\n{stones}done");
    let lines = output(script);
    assert_eq!(lines.last().unwrap(), "0,14");
    assert_eq!(values(&lines, "MESSAGE REALTIME BEST ").last(), Some(&"0,14"));
    assert_eq!(values(&lines, "MESSAGE REALTIME PV ").last(), Some(&"o9"));
}

#[test]
fn each_of_the_best_moves_gets_a_variation() {
    let limits = "INFO max_node 0\nINFO max_depth 2\nINFO show_detail 2";
    let lines = output(format!("{QUICK}{limits}\nYX{}yxnbest 3", board(QUIET)));
    assert!(values(&lines, "INFO PV ").ends_with(&["0", "DONE", "1", "DONE", "2", "DONE"]));
    let best_lines = values(&lines, "INFO BESTLINE ");
    let firsts: Vec<_> = best_lines.iter().rev().map(|l| l.split(' ').next().unwrap()).collect();
    assert_eq!(firsts[2], lines.last().unwrap());
    assert!(firsts[0] != firsts[1] && firsts[1] != firsts[2] && firsts[0] != firsts[2]);
}

#[test]
fn the_defence_search_marks_moves_that_lose() {
    let limits = "INFO max_node 0\nINFO max_depth 3\nINFO show_detail 1";
    let lines = output(format!("{QUICK}{limits}\nYX{}yxsearchdefend", board("h8g8i8i9j8j7k8")));
    assert_eq!(lines.last().unwrap(), "11,7");
    let lost = values(&lines, "MESSAGE REALTIME LOSE ");
    assert!(lost.contains(&"7,8") && !lost.contains(&"11,7"), "{lost:?}");
}

#[test]
fn blocked_points_outlive_start_until_they_are_freed() {
    let board = board(FOUR);
    for free in ["yxblockreset", "yxblockundo\n11,7\ndone"] {
        let replies =
            replies(format!("{QUICK}yxblock\n11,7\ndone\nSTART 15\n{board}{free}\n{board}"));
        assert!(position(FOUR).is_free(point(&replies[2])));
        assert_ne!(replies[2], "11,7");
        assert_eq!(replies[3], "11,7");
    }
}

#[test]
fn balance_moves_give_up_a_won_game() {
    // Black's open three wins, unless Black looks away.
    let won = format!("{QUICK}INFO max_node 60000\nYX{}", board("h8g10i8j6j8m11"));
    for (command, stones) in [("yxbalanceone 0", 1), ("yxbalancetwo 0", 2)] {
        let lines = output(format!("{won}{command}"));
        let [.., report, answer] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!(answer.split(' ').map(point).count(), stones);
        assert!(report.contains(" ev ") && !report.contains(" ev +M"), "{report}");
    }
}

#[test]
fn further_lines_are_never_commands() {
    let with_moves = "yxquerydatabaseall|yxquerydatabasetext|yxquerydatabaseallt|yxquerydatabaseone|\
        yxedittvddatabase 7 87 -29993 12|yxeditlabeldatabase 5,9 END|yxdeletedatabaseone|\
        yxdeletedatabaseall wlinstep 3|yxsetbestmovedatabase|yxclearbestmovedatabase|yxblockpath|\
        yxblockpathundo";
    let with_path = "yxdbmerge|yxdbsplit|yxlibtodb|yxdbtolib|yxdbtotxt|yxdbtotxtall|\
        yxhashdump|yxhashload|yxdbtopos|yxtxttodb";
    let alone = "yxsavedatabase|yxshowhashusage|yxforbid add 7 7 0|yxdraw|yxresign|yxdbcheck|\
        yxdbfix|yxprintfeature|yxedittextdatabase \"a \\\"b\\\"\r\n\r\nEND\r\ndone\\\\\"done";
    for (names, lines) in [(with_moves, "7,7\n6,7\ndone"), (with_path, "END"), (alone, "")] {
        for name in names.split('|') {
            let script = format!("{QUICK}YX{}{name}\n{lines}\nBEGIN", board(FOUR));
            assert_eq!(replies(script), ["OK", "11,7"], "{name}");
        }
    }
    // Opening a database makes its file, so this one's folder must not exist.
    let refusal = "ERROR cannot create END of/my.db: its folder does not exist";
    assert_eq!(replies("yxsetdatabase\nEND of/my.db\nSTART 15"), [refusal, "OK"]);
    assert_eq!(replies("yxsoosorvstep4 2\n7,7\n6,7\ndone").len(), 1);
}

#[test]
fn without_a_database_the_panel_is_empty_and_says_what_it_does_not_do() {
    for (command, expected) in [
        ("yxquerydatabaseallt\ndone", "DATABASE REFRESH|DATABASE DONE|DATABASE TEXT \"\""),
        ("yxquerydatabaseone\ndone", "DATABASE ONE 0 0 0 0"),
        ("yxedittextdatabase \"mine\"done", "no database is open: nothing was saved"),
        ("yxsavedatabase", "no database is open: nothing was saved"),
        ("yxdbmerge\nmy book.db", "no database is open: my book.db was not read"),
        ("yxdbtolib\nout.lib", "no database is open: out.lib was not written"),
    ] {
        assert_eq!(values(&output(command), "MESSAGE ").join("|"), expected);
    }
}

//! Commands that arrive while the brain thinks.

use super::client::{Client, QUICK, QUIET, board, output, point, position, replies};

/// A brain in a search that would last for hours.
fn thinking(command: &str) -> Client {
    let mut brain = Client::launch();
    let script = format!("START 15\nINFO timeout_turn 36000000\nYX{}{command}", board(QUIET));
    assert_eq!(brain.ask(&script), "OK");
    brain.pause();
    brain
}

#[test]
fn a_stop_or_a_new_limit_brings_exactly_one_answer() {
    for (search, interruption, stones) in [
        ("BEGIN", "STOP\nSTOP", 1),
        ("BEGIN", "INFO timeout_turn 0", 1),
        ("BEGIN", "INFO time_left -5", 1),
        ("YXSEARCHDEFEND", "YXQUERYDATABASEALLT\n7,7\nDONE\nYXSTOP", 1),
        ("YXBALANCETWO 0", "YXSTOP", 2),
        ("SWAP2BOARD\nDONE", "INFO timeout_turn 0", 3),
    ] {
        let mut brain = thinking(search);
        assert_eq!(brain.ask(interruption).split(' ').map(point).count(), stones, "{search}");
        brain.assert_in_step();
    }
}

#[test]
fn a_comment_typed_during_a_search_neither_ends_it_nor_hides_a_stop() {
    let mut brain = thinking("yxnbest 2");
    let comment = "END\nyxstop\nSTART 5\n".repeat(60);
    for typed in 0..=comment.len() {
        brain.send(&format!("yxedittextdatabase \"{}\"7,7\ndone", &comment[..typed]));
    }
    assert!(position(QUIET).is_free(point(&brain.ask("yxsetdatabase\nEND\nyxstop"))));
    brain.assert_in_step();
}

#[test]
fn a_query_during_a_search_is_answered_before_the_move() {
    let mut brain = thinking("yxnbest 2");
    brain.send("yxquerydatabaseone\ndone\nyxstop");
    let mut remarks =
        std::iter::from_fn(|| brain.line()).take_while(|line| line.starts_with("MESSAGE"));
    assert!(remarks.any(|line| line == "MESSAGE DATABASE ONE 0 0 0 0"));
}

#[test]
fn end_cuts_a_search_short_and_drops_what_waits() {
    let mut brain = thinking("BEGIN\nABOUT\nBEGIN");
    brain.send("END");
    assert_eq!(brain.reply(), None);
    assert!(brain.child.wait().unwrap().success());
}

#[test]
fn a_stop_in_a_script_ends_the_search_before_it_and_no_later_one() {
    let endless = format!("START 15\nINFO timeout_turn 36000000\n{}STOP\n", board(QUIET));
    let lines = output(format!("{endless}INFO max_depth 3\n{}", board(QUIET)));
    assert!(lines[lines.len() - 2].starts_with("MESSAGE depth 3-"), "{lines:?}");
}

#[test]
fn a_stop_in_a_script_spares_the_searches_before_the_last() {
    let search = format!("{QUICK}INFO max_node 20000\n{}", board(QUIET));
    let nodes = |script: String| {
        let lines = output(script);
        let answer = lines.iter().skip(1).position(|line| !line.starts_with("MESSAGE")).unwrap();
        lines[answer].split(" n/ms").next().unwrap().to_owned()
    };
    assert_eq!(nodes(format!("{search}BEGIN\nSTOP")), nodes(search));
}

#[test]
fn a_weakened_brain_gains_nothing_from_pondering() {
    let game = |pondering| {
        let mut brain = Client::launch();
        brain.ask(&format!("{QUICK}INFO strength 50\nINFO pondering {pondering}"));
        brain.ask(&board(QUIET));
        brain.pause();
        brain.send("BEGIN");
        let lines = std::iter::from_fn(|| brain.line());
        let report = lines.take_while(|line| line.starts_with("MESSAGE")).last().unwrap();
        let (effort, rest) = report.split_once(" n/ms").unwrap();
        format!("{effort}{}", rest.split_once(" pv").unwrap().1)
    };
    assert_eq!(game(1), game(0));
}

#[test]
fn end_and_info_wait_their_turn_in_a_script_of_any_length() {
    let search = format!("{QUICK}INFO max_node 20000\n{}", board(QUIET));
    let filler = "INFO timeout_turn 0\n".repeat(20_000);
    assert_eq!(replies(format!("{search}{filler}END\nABOUT")), replies(search));
}

#[test]
fn a_pondering_brain_says_nothing_and_answers_the_next_command() {
    let mut brain = Client::launch();
    assert_eq!(brain.ask(&format!("{QUICK}INFO pondering 1")), "OK");
    let mut game = position(QUIET);
    game.play(point(&brain.ask(&board(QUIET)))).unwrap();
    brain.send("ABOUT");
    assert!(brain.line().unwrap().starts_with("name="));
    let reply = game.free_points().last().unwrap();
    game.play(reply).unwrap();
    assert!(game.is_free(point(&brain.ask(&format!("TURN {reply}")))));
    drop(brain.child.stdin.take());
    assert_eq!(brain.line(), None);
}

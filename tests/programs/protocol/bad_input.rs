//! What is refused, and that the brain goes on.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::client::{FOUR, QUICK, board, output, replies};

#[test]
fn a_malformed_command_gets_one_error_and_changes_nothing() {
    let (line, block) = ("x".repeat(70_000), "1,1\n".repeat(10_001));
    let cases = [
        ("START", "needs a size"),
        ("START 27", "from 5 to 26"),
        ("RECTSTART 15", "width,height"),
        ("RESTART 20", "no argument"),
        ("TURN 7,7", "7,7: h8 is already taken"),
        ("TURN 15,0", "off the 15x15 board"),
        ("TURN -1,3", "not a point"),
        ("PLAY 99999999999999999999,1", "not a point"),
        ("TAKEBACK 14,14", "holds no stone"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "already taken"),
        ("BOARD\n1,1,4\n1,1\nSTART 5\nDONE", "not a stone"),
        ("YXNBEST 0", "count"),
        ("YXBALANCEONE 1e9", "aim"),
        (&line, "64 KB"),
        (&format!("YXBOARD\n{line}\nDONE"), "64 KB"),
        (&format!("YXBOARD {line}\nSTART 5\nDONE"), "64 KB"),
        (&format!("yxsetdatabase\n{line}"), "64 KB"),
        (&format!("yxedittextdatabase \"{line}\\\"\nEND\n{line}\"7,7\ndone"), "64 KB"),
        (&format!("yxedittextdatabase \"{}\"done", "END\n".repeat(20_000)), "at most 64 KB"),
        ("yxedittextdatabase bare\n7,7\ndone", "needs quotes"),
        ("yxedittvddatabase 7 87\n7,7\ndone", "needs a mask"),
        ("yxeditlabeldatabase 7,x A\n7,7\ndone", "not a point"),
        ("yxquerydatabaseone\nSTART 5\ndone", "not a point"),
        (&format!("YXBLOCK\n11,7\n{block}DONE"), "10000 lines"),
    ];
    for (command, cause) in cases {
        let replies = replies(format!("{QUICK}YX{}{command}\nBEGIN", board(FOUR)));
        let [_, error, answer] = &replies[..] else { panic!("{command:.30}: {replies:?}") };
        assert!(error.starts_with("ERROR ") && error.contains(cause), "{command:.30}: {error}");
        assert_eq!(answer, "11,7", "{command:.30}");
    }
}

#[test]
fn commands_need_a_board_and_blocks_an_end() {
    assert!(replies("BEGIN")[0].contains("START"));
    assert_eq!(replies("START 15\nBOARD\n1,1,1"), ["OK", "ERROR the input ended before DONE"]);
    assert_eq!(replies("START 15\nBOARD\n1,1,1\nEND\nABOUT"), ["OK"]);
    assert!(replies("yxedittextdatabase \"open\ndone")[0].ends_with("closing quote"));
    assert!(replies("yxdbmerge")[0].ends_with("the path"));
}

#[test]
fn a_bad_setting_is_reported_once_before_the_next_move() {
    let bad = format!("INFO max_node soon\nINFO novel 1\nINFO folder {}\n", "x".repeat(70_000));
    assert_eq!(output(format!("{QUICK}{bad}")), ["OK"]);
    let lines = output(format!("{QUICK}{bad}{bad}BEGIN\nBEGIN"));
    assert_eq!(lines[1], r#"MESSAGE ignored INFO max_node: "soon" is not a whole number"#);
    assert_eq!(lines.iter().filter(|line| line.contains("ignored")).count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_line_is_not_held_in_memory() {
    let mut brain = super::client::Client::launch();
    brain.assert_in_step();
    let before = brain.status("VmHWM").unwrap();
    assert!(brain.ask(&"x".repeat(32 << 20)).starts_with("ERROR "));
    assert!(brain.status("VmHWM").unwrap() - before < 8 << 10);
}

fn any_line() -> impl Strategy<Value = Vec<u8>> {
    let words = |text: &'static str| select(text.split('|').collect::<Vec<_>>());
    let name = words(
        "START|RECTSTART|RESTART|BEGIN|TURN|PLAY|TAKEBACK|BOARD|YXBOARD|SWAP2BOARD|DONE|DONE|DONE|\
         SHOW|STOP|YXSHOWINFO|YXSHOWFORBID|YXNBEST|YXSEARCHDEFEND|YXBALANCEONE|YXBALANCETWO|YXBLOCK|\
         YXDBMERGE|YXEDITTVDDATABASE|YXEDITLABELDATABASE|YXQUERYDATABASEALLT|YXSOOSORVSTEP4|\
         INFO rule|INFO time_left|INFO timeout_turn|INFO timeout_match|INFO time_increment|\
         INFO max_depth|INFO max_memory|INFO strength|INFO seed|INFO show_detail|INFO pondering||",
    );
    let value =
        words("||||0|1|3|4|5|9|-1|5 9|2,2|1,2|4,4,1|3,2,2|0,0,3|25,25|c3|é|9223372036854775807");
    prop_oneof![
        9 => (name, value).prop_map(|(name, value)| format!("{name} {value}").into_bytes()),
        1 => prop::collection::vec(any::<u8>(), 0..40),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_input_gets_printable_answers_and_leaves_the_brain_listening(
        lines in prop::collection::vec(any_line(), 0..40),
    ) {
        let output = output([QUICK.as_bytes(), &lines.join(&b'\n'), b"\nDONE\nABOUT"].concat());
        for line in &output {
            prop_assert!(!line.is_empty() && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
        }
        prop_assert!(output.last().unwrap().starts_with("name="));
    }
}

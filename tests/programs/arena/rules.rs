//! The referee's judgement, and what it tells the brains.

use super::*;

#[test]
fn each_rule_judges_its_own_rows() {
    // Black's row gets its last stone on f1, and the game is drawn if that does not win.
    let sealed = "b1a1c1g1d1a9e1c9";
    let overline = "c1a9d1c9e1e9g1g9h1i9";
    for (rule, opening, ending) in [
        ("freestyle", overline, "five"),
        ("standard", overline, "draw"),
        ("renju", overline, "illegal"),
        ("caro", overline, "five"),
        ("caro-exact", overline, "draw"),
        ("standard", sealed, "five"),
        ("caro", sealed, "draw"),
        // White's four in the column can be blocked only by the overline.
        ("renju", "c1f2d1f3e1f4g1f5h1a9f6c9", "forbidden"),
    ] {
        let desk = Desk::new();
        desk.write("opening", opening);
        let stones = opening.len() / 2 + 1;
        let flags = format!("--rule {rule} --size 19x15 --openings opening --draw-after {stones}");
        let [game, _] = desk.pair(&flags, [&scripted("a", "5,0"), &scripted("b", "5,0")]);
        assert_eq!(game["ending"], ending, "{rule} {opening}");
    }
}

#[test]
fn brains_hear_the_limits_their_options_and_the_position() {
    let desk = Desk::new();
    desk.write("opening", "o15o14");
    let flags = "--openings opening --rule standard --game 9s --increment 20ms --turn 5s \
                 --info a:thread_num=2 --info hash_size=64";
    desk.pair(flags, [&scripted("a", ROW), &scripted("b", SCATTER)]);
    let heard = desk.heard();
    assert_eq!(heard.len(), 2, "processes are reused");
    let own: Vec<_> = heard.iter().filter(|text| text.contains("thread_num")).collect();
    let start = "START 15\nINFO rule 1\nINFO timeout_turn 5000\nINFO timeout_match 9000\n\
                 INFO time_increment 20\nINFO hash_size 64\nINFO thread_num 2\n\
                 INFO time_left 9000\nBOARD\n14,14,1\n14,13,2\nDONE\nINFO time_left ";
    assert!(own.len() == 1 && own[0].replace("ABOUT\n", "").starts_with(start), "{own:?}");
    assert!(own[0].contains("\nTURN 0,4\n") && own[0].ends_with("END\n"));
}

#[test]
fn each_brain_is_told_its_own_limits_however_they_are_given() {
    let by_flags = "--game a:40s --increment a:1s --nodes a:700 --threads a:2";
    let by_info = "--info a:TIMEOUT_MATCH=40000 --info 1:time_increment=1000 \
                   --info a:max_node=700 --info a:thread_num=2";
    for own in [by_flags, by_info] {
        let desk = Desk::new();
        let flags = format!("--game 9s --draw-after 200 {own}");
        desk.pair(&flags, [&scripted("a", ROW), &scripted("b", SCATTER)]);
        let (a, b): (Vec<_>, Vec<_>) =
            desk.heard().into_iter().partition(|text| text.contains("thread_num 2"));
        let limits_of_a = "timeout_turn 40000\nINFO timeout_match 40000\nINFO time_increment 1000\n\
                           INFO max_node 700\nINFO max_moves 200\n";
        let limits_of_b = "timeout_turn 9000\nINFO timeout_match 9000\nINFO max_moves 200\n";
        for (texts, limits, left) in [(a, limits_of_a, 40000), (b, limits_of_b, 9000)] {
            let is_told = |text: &String| {
                text.contains(limits) && text.contains(&format!("time_left {left}\n"))
            };
            assert!(texts.len() == 2 && texts.iter().all(is_told), "{texts:?}");
        }
        let table = desk.run("report pair.jsonl", &[]);
        let terms = "a: 40s a game, 1s increment, 700 nodes a move, 2 threads\nb: 9s a game\n";
        assert!(table.contains(terms), "{table}");
    }
}

#[test]
fn each_brain_is_held_to_its_own_clock() {
    let slow = |name| mock(name, "sleep 0.05; next", ROW);
    let flags = "--game rich:10m --game poor:1ms --tolerance 0";
    for game in Desk::new().pair(flags, [&slow("rich"), &slow("poor")]) {
        let winner = game["winner"].as_str().unwrap();
        assert!(game["ending"] == "timeout" && game[winner] == 0, "{game}");
    }
}

#[test]
fn each_move_keeps_its_time_and_what_was_reported_before_it() {
    let talker = "sleep 0.02; echo MESSAGE depth 2 ev 9; echo MESSAGE depth 7-9 ev +M3; next; \
                  echo MESSAGE depth 1 ev 0";
    let desk = Desk::new();
    let [game, _] = desk.pair("", [&mock("a", talker, ROW), &scripted("b", SCATTER)]);
    let thoughts = game["thoughts"].as_array().unwrap();
    assert_eq!(thoughts.len(), 9);
    for thought in thoughts.iter().step_by(2) {
        assert!(
            thought["depth"] == 7 && thought["mate"] == 3 && thought["score"].is_null(),
            "{game}"
        );
    }
    let times = thoughts.iter().step_by(2).map(|thought| thought["ms"].as_u64().unwrap());
    assert!(times.sum::<u64>().abs_diff(game["spent_ms"][0].as_u64().unwrap()) <= 3, "{game}");
    assert_eq!(thoughts[1].as_object().unwrap().len(), 1, "b reports nothing");
    let brains = &json(&desk.run("report pair.jsonl --json", &[]))["brains"];
    assert!(brains[0]["mean_depth"] == 7.0 && brains[1]["mean_depth"].is_null(), "{brains}");
}

#[test]
fn swap2_hands_out_the_colours_as_the_brains_choose() {
    // Each brain then plays down a column of its own, so whoever moves first wins.
    let offer = "14,14_12,14_10,14";
    for (by_first, by_second, offered_by, stones, winner) in [
        ("", "SWAP", "white", 3, "white"),
        ("", "8,14", "black", 4, "black"),
        ("SWAP", "8,14_6,14", "black", 5, "white"),
        ("4,14", "8,14_6,14", "white", 6, "black"),
    ] {
        let desk = Desk::new();
        let first = scripted("a", &format!("{offer} {by_first} 0,0 0,1 0,2 0,3 0,4"));
        let second = scripted("b", &format!("{by_second} 2,0 2,1 2,2 2,3 2,4"));
        let [game, rematch] = desk.pair("--opening swap2", [&first, &second]);
        assert!(game["offered_by"] == offered_by && game[offered_by] == 0, "{game}");
        assert!(game["opening"] == stones && game["winner"] == winner, "{game}");
        assert!(game["ending"] == "five" && rematch["ending"] == "illegal", "{rematch}");
        let offerer = &json(&desk.run("report pair.jsonl --json", &[]))["offerer"];
        assert_eq!(offerer["wins"], u64::from(offered_by == winner));
    }
}

#[test]
fn swap2_stones_get_colours_for_a_brain_that_insists() {
    let insists =
        "if tail -n 2 heard.$$ | grep -q ',.*,'; then next; else echo ERROR; echo 9,9; fi";
    let first = scripted("a", &format!("14,14_12,14_10,14 {ROW}"));
    let second = mock("b", insists, "SWAP 8,8");
    let [game, _] = Desk::new().pair("--opening swap2 --draw-after 4", [&first, &second]);
    assert_eq!(game["offered_by"], "white");
}

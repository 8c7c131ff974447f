//! Brains that join later, and results that merge.

use super::*;

fn play(desk: &Desk, flags: &str, names: &str) -> Value {
    let moves = |name| if name == "a" { ROW } else { "0,4 2,4 4,4 6,4 8,4 10,4" };
    let second = "0,8 2,8 4,8 6,8 8,8 10,8";
    let brain = |name| scripted(name, if "cd".contains(name) { second } else { moves(name) });
    let brains = Vec::from_iter(names.split(' ').map(brain));
    let flags = format!("match --pairs 1 -j 1 --draw-after 12 --json {flags}");
    let openings = if flags.contains("--openings") { "" } else { "--openings empty.txt" };
    json(&desk.run(&format!("{flags} {openings}"), &Vec::from_iter(brains.iter().map(|it| &**it))))
}

fn each(report: &Value, field: &str) -> Value {
    report["brains"].as_array().unwrap().iter().map(|brain| brain[field].clone()).collect()
}

#[test]
fn a_brain_joins_and_plays_only_the_games_that_are_missing() {
    let desk = Desk::new();
    play(&desk, "-o out", "a b");
    let before = desk.read("out");
    let report = play(&desk, "-o out", "c b a");
    assert!(desk.read("out").starts_with(&before) && desk.games("out").len() == 6);
    assert_eq!(each(&report, "name"), json(r#"["a", "b", "c"]"#));
    assert_eq!(each(&report, "wins"), json("[4, 0, 0]"));
    assert_eq!(each(&report, "draws"), json("[0, 2, 2]"));
    let report = play(&desk, "-o out", "d a");
    assert!(report["games"] == 8 && report["planned_games"] == 8, "{report}");
    let changed: [&str; 2] = [&scripted("a", SCATTER), &scripted("e", ROW)];
    let flags = "match --draw-after 12 --openings empty.txt -o out";
    desk.refuse(flags, &changed, "\"a\" is another brain there");
    desk.refuse(flags, &["sh", "sh"], "it has none of these brains");
}

#[test]
fn games_keep_their_players_in_other_commands_after_brains_joined_in_another_order() {
    let desk = Desk::new();
    for names in ["a b", "c a", "b c"] {
        play(&desk, "-o out", names);
    }
    let reviews = desk.run("analyze out --after 4 --review --nodes 20 --json", &[]);
    let players = |line: &str| {
        let game = json(line);
        ["black", "white"].map(|side| game[side].as_str().unwrap().to_owned()).concat()
    };
    assert_eq!(Vec::from_iter(reviews.lines().map(players)), ["ab", "ba", "ca", "ac", "bc", "cb"]);
}

#[test]
fn files_under_the_same_conditions_merge_and_no_game_counts_twice() {
    let desk = Desk::new();
    desk.write("other.txt", "o15o14");
    for (flags, names) in [
        ("-o ab", "a b"),
        ("-o ba", "b a"),
        ("-o more --openings other.txt", "b a"),
        ("-o cd", "c d"),
        ("-o bc", "b c"),
        ("-o slow --turn 9s", "a b"),
    ] {
        play(&desk, flags, names);
    }
    let report = |files: &str| json(&desk.run(&format!("report --json {files}"), &[]));
    assert_eq!(each(&report("ab ba ab"), "wins"), json("[2, 0]"));
    assert_eq!(each(&report("ab more"), "wins"), json("[4, 0]"));
    let apart = desk.run("report ab cd", &[]);
    assert!(apart.contains("their scale is their own: c, d"), "{apart}");
    let ratings = each(&report("ab cd bc --anchor c=2000"), "rating");
    // Two wins in two games count as 2½ in 3, and draws leave b level with c.
    let elo = |brain: usize| ratings[brain]["elo"].as_f64().unwrap().round();
    assert_eq!([elo(0), elo(1), elo(2)], [2280.0, 2000.0, 2000.0]);
    desk.refuse("report ab slow", &[], "another tournament: it differs in the limits");
    desk.refuse("report ab --anchor z", &[], "--anchor: no brain has the name");
    desk.refuse("report ab --lost-by z", &[], "--lost-by: no brain has the name");
}

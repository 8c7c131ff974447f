//! What a real judge would punish, and what a brain hears from the referee.

use super::*;

#[test]
fn moves_that_only_the_tolerance_saved_are_counted() {
    let desk = Desk::new();
    let flags = "--turn 1m --turn slow:5ms --tolerance 1m";
    desk.pair(flags, [&mock("slow", "sleep 0.02; next", ROW), &scripted("b", SCATTER)]);
    let brains = &json(&desk.run("report pair.jsonl --json", &[]))["brains"];
    assert!(brains[0]["overruns"] == 10 && brains[1]["overruns"] == 0, "{brains}");
    assert!(brains[0]["worst_overrun_ms"].as_u64().unwrap() >= 15, "{brains}");
    assert!(desk.run("report pair.jsonl", &[]).contains("was late with 10 of its moves"));
}

#[test]
fn the_memory_of_a_brains_children_counts() {
    let desk = Desk::new();
    let greedy = mock("greedy", &format!("[ $fed ] || {}; fed=1; next", hog(60)), ROW);
    desk.pair("--memory 40MB --turn 1m", [&greedy, &scripted("b", SCATTER)]);
    let brains = &json(&desk.run("report pair.jsonl --json", &[]))["brains"];
    assert!((60..100).contains(&(brains[0]["peak_memory"].as_u64().unwrap() >> 20)), "{brains}");
    assert!(brains[0]["games_over_memory"] == 2 && brains[1]["games_over_memory"] == 0);
    assert!(desk.run("report pair.jsonl", &[]).contains("took over 40 MB in 2 of 2 games"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_brief_peak_counts_in_its_own_game_only() {
    let spike = "[ $fed ] || { x=$(printf %030000000d 0); unset x; }; fed=1; next";
    let brains: [&str; 2] = [&mock("a", spike, ROW), &scripted("b", SCATTER)];
    let [first, second] = Desk::new().pair("--turn 1m", brains);
    let peaks =
        [&first["peak_memory"][0], &second["peak_memory"][1]].map(|it| it.as_u64().unwrap());
    assert!(peaks[0] > 30_000_000 && peaks[1] < peaks[0], "{peaks:?}");
}

#[test]
fn a_league_sets_the_game_and_its_limits_and_about_stays_rare() {
    let desk = Desk::new();
    desk.pair(
        "--league Renju --turn 9s --memory 100MB",
        [&scripted("a", ROW), &scripted("b", SCATTER)],
    );
    let told = "START 15\nINFO rule 4\nINFO timeout_turn 9000\nINFO timeout_match 180000\n\
                INFO max_moves 200\nINFO thread_num 1\nINFO game_type 1\n\
                INFO max_memory 104857600\n";
    for heard in desk.heard() {
        // Once for the name, once after the first move, and once after each game's options.
        assert!(heard.contains(told) && heard.matches("ABOUT").count() == 4, "{heard}");
    }
    desk.refuse("match sh sh --league chess", &[], "the leagues are fastgame, ");
}

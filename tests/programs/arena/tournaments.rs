//! Whole tournaments: pairings, resuming, shards and early stops.

use std::process::Stdio;

use super::*;

const FIXED_NODES: &str = "match --nodes 200 --size 9 --draw-after 24 --info hash_size=256";

#[test]
fn a_killed_tournament_resumes_and_loses_no_game() {
    let desk = Desk::new();
    // From the third game on, `slow` stalls until the gate opens.
    let stall = "[ $(cat match-* | wc -l) -lt 3 ] || [ -e gate ] || sleep 600; next";
    let brains: [&str; 3] = [BRAIN, &mock("slow", stall, ROW), "broken=sh -c 'exit 1'"];
    let flags = format!("{FIXED_NODES} --openings empty.txt --pairs 2 -j 1 --json");
    let mut child = desk.command(&flags, &brains).stderr(Stdio::null()).start();
    let file = || {
        let names = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names = names.map(|name| name.into_string().unwrap());
        names.find(|name| name.starts_with("match-")).unwrap_or_default()
    };
    wait_until("some games are saved", || desk.games(&file()).len() >= 2);
    desk.refuse(&flags, &brains, "another match is writing to it");
    child.signal("KILL");
    assert!(!child.wait().unwrap().success());
    let saved = desk.read(&file());
    desk.write(&file(), format!("{saved}{{\"round\":1,\"bla"));
    desk.write("gate", "");

    let standings = json(&desk.run(&flags, &brains));
    assert!(desk.read(&file()).starts_with(&saved));
    assert_eq!(desk.games(&file()).len(), 12);
    assert!(standings["games"] == 12 && standings["brains"][2]["faults"]["crash"] == 8);
    assert_eq!(json(&desk.run("report --json", &[&file()])), standings);
}

#[test]
fn shards_merge_to_the_games_of_one_run() {
    let desk = Desk::new();
    let flags = format!("{FIXED_NODES} --pairs 3 --info 2:max_node=50 -o");
    let whole = desk.run(&format!("{flags} whole -j 2"), &[BRAIN; 2]);
    for shard in 1..=2 {
        desk.run(&format!("{flags} part{shard} --shard {shard}/2 -j 1"), &[BRAIN; 2]);
    }
    assert_eq!([desk.games("part1").len(), desk.games("part2").len()], [4, 2]);
    let games = desk.run("report whole --to pos", &[]);
    assert_eq!(desk.run("report part2 part1 part2 --to pos", &[]), games);
    assert_eq!(desk.run("report part1 part2", &[]).lines().next(), whole.lines().next());

    let opening = |game: &Value| {
        let moves = pentad::game::parse_moves(game["moves"].as_str().unwrap()).unwrap();
        moves[..game["opening"].as_u64().unwrap() as usize].to_vec()
    };
    let openings: std::collections::HashSet<_> = desk.games("whole").iter().map(opening).collect();
    assert_eq!(openings.len(), 3, "each round has an opening of its own");
}

#[test]
fn a_gauntlet_meets_only_the_first_brain_and_can_be_extended() {
    let desk = Desk::new();
    let brains: [&str; 3] = [&scripted("a", ROW), &scripted("b", SCATTER), &scripted("c", SCATTER)];
    desk.run("match --gauntlet --openings empty.txt -o out --pairs 1", &brains);
    let table = desk.run("match --gauntlet --openings empty.txt -o out --pairs 2", &brains);
    assert!(table.contains("1  a          -  4/4  4/4\n2  b        0/4    -    -\n"), "{table}");
    assert_eq!(desk.games("out").len(), 8);
}

#[test]
fn a_decided_test_stops_and_stays_decided() {
    let (strong, weak) = (scripted("strong", ROW), scripted("weak", SCATTER));
    for (brains, verdict) in [([&*strong, &*weak], "H1"), ([&*weak, &*strong], "H0")] {
        let desk = Desk::new();
        let run = || desk.run("match --openings empty.txt --sprt -100,100 --json -o out", &brains);
        let standings = json(&run());
        assert_eq!(standings["sprt"]["verdict"], verdict);
        assert!(standings["games"].as_u64().unwrap() < 200);
        assert_eq!(json(&run()), standings);
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let desk = Desk::new();
    desk.write("won", "h8\nh8a1i8a2j8a3k8a4l8");
    desk.write("notes", "keep me");
    desk.write("titled", "# Title\nkeep me");
    for (flags, cause) in [
        ("no-such-brain", "no program \"no-such-brain\""),
        ("mock.sh --openings empty.txt", "cannot start \"mock.sh\""),
        ("sh --sprt 0,5", "exactly two brains"),
        ("--sprt 5,0", "must be below"),
        ("--pairs 4000000000", "at most 1000000 games"),
        ("--game 0", "at least 1ms"),
        ("--info timeout_turn=5s", "takes a whole number"),
        ("--turn 3:1s", "no brain has the name or number \"3\""),
        ("--game 1:4s --increment 1s", "pentad#2 has an --increment, but no --game"),
        ("--openings won", "opening 2 is a finished game"),
        ("--opening swap2 --openings won", "cannot be used with"),
        ("-o nowhere/out", "cannot write nowhere/out"),
        ("-o notes", "it holds plain text"),
        ("-o titled", "it holds plain text"),
    ] {
        let pentad = ["match", BRAIN, BRAIN].into_iter();
        let words: Vec<_> = pentad.chain(flags.split(' ')).chain(["--nodes", "1"]).collect();
        desk.refuse("", &words, cause);
    }
    assert_eq!([desk.read("notes"), desk.read("titled")], ["keep me", "# Title\nkeep me"]);
}

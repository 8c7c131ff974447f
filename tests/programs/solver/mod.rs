//! `pentad solve`, `prove` and `verify`, as a user runs them.

mod strategies;

use pentad::records::{Reader, Tree};
use serde_json::{Value, json};

use crate::launch::{self, Launch, pentad_in};

/// Black makes a double three on j8.
const WON: &str = "h8a1i8a15j9o1j10o15";

/// Whether the command succeeded, its stdout and its stderr.
fn pentad(arguments: &str, input: &[u8]) -> (bool, String, String) {
    launch::pentad(arguments).feed(input).parts()
}

fn solve(arguments: &str) -> Value {
    launch::pentad(&format!("solve --json {arguments}")).run().json()
}

fn verify(claim: &Value) -> (bool, String) {
    let (succeeded, out, errors) = pentad("verify -", claim.to_string().as_bytes());
    (succeeded, out + &errors)
}

#[test]
fn the_result_tells_a_win_from_none_and_from_a_limit() {
    let win = solve(&format!("--rule caro --size 19x15 {WON}"));
    let header = ["version", "rule", "size", "position", "result"].map(|key| win[key].clone());
    assert_eq!(json!(header), json!([1, "caro", "19x15", WON, "win"]));
    assert_eq!(win["line"][0], win["proof"][0]["move"]);
    assert_eq!(solve(&format!("--vcf {WON}"))["result"], "no-win");
    for (arguments, limit) in
        [(&*format!("--nodes 3 {WON}"), "nodes"), ("--deep --time 0 empty", "time")]
    {
        let answer = solve(arguments);
        assert_eq!([&answer["result"], &answer["limit"]], ["unknown", limit]);
        assert!(
            pentad(&format!("solve {arguments}"), b"").1.contains(&format!("raise --{limit}\n"))
        );
    }
}

#[test]
fn verify_accepts_a_proof_and_names_the_line_that_refutes_a_false_one() {
    let mut claim = solve(WON);
    assert!(verify(&claim).0);
    let utf16 = format!("\u{feff}{claim}\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    assert!(pentad("verify -", &utf16).0);
    claim["line"] = json!([]);
    for (proof, flaw) in [
        (json!([]), "at the start, it refers to node 0, which does not exist"),
        (json!([{"move": "h8"}]), "at the start, its next move, h8, is illegal"),
        (json!([{"move": "z26"}]), "z26, is illegal"),
        (json!([{"move": "j8"}]), "after j8 b1, it has no answer"),
        (json!([{"move": "j8", "otherwise": 0}]), "after j8 b1, its next move, j8, is illegal"),
    ] {
        claim["proof"] = proof;
        let (succeeded, message) = verify(&claim);
        assert!(!succeeded && message.contains(flaw), "{message}");
    }
}

#[test]
fn verify_refuses_what_is_no_proof() {
    let finished = json!({"version": 1, "position": "a1a2b1b2c1c2d1d2e1", "result": "win"});
    for (claim, cause) in [
        (json!({"version": 3}), "needs a newer Pentad"),
        (json!({"version": 1}), "missing field `position`"),
        (solve(&format!("--vcf {WON}")), "claims no win"),
        (finished, "already over"),
    ] {
        let (succeeded, message) = verify(&claim);
        assert!(!succeeded && message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_is_solved_in_order_and_a_finished_game_spoils_no_other() {
    let file = format!("{WON}\na1a2b1b2c1c2d1d2e1\nh8\n");
    let (succeeded, out, errors) = pentad("solve --json --jobs 3 -", file.as_bytes());
    assert!(!succeeded && errors.contains("position 2: the game is over: Black has won"));
    let result = |line| serde_json::from_str::<Value>(line).unwrap()["result"].clone();
    assert_eq!(out.lines().map(result).collect::<Vec<_>>(), ["win", "no-win"]);
    assert!(pentad("verify -", out.as_bytes()).0);
}

#[test]
fn the_sgf_has_variations_and_reads_back_as_a_game() {
    let (succeeded, sgf, _) = pentad(&format!("solve --sgf {WON}"), b"");
    assert!(succeeded && sgf.contains("(;W[]C[Any other move.]"), "{sgf}");
    let game = Reader::new().parse(sgf.as_bytes()).unwrap().remove(0);
    assert!(game.moves.len() > 10);
    assert!(!pentad(&format!("solve --sgf --vcf {WON}"), b"").0);
}

#[test]
fn an_open_three_is_stopped_at_its_ends() {
    let defence = solve("--defend --vcf h8a1i8a15j8");
    assert_eq!(
        (&defence["result"], &defence["defences"]),
        (&json!("threat"), &json!(["g8", "k8"]))
    );
    assert_eq!(solve("--defend h8")["result"], "no-threat");
}

#[test]
fn a_four_that_only_puts_the_loss_off_is_told_apart() {
    let defence = solve("--defend a1h8b1i8c1j9o15j10 --rule freestyle");
    assert_eq!(defence["delays"], json!(["d1", "e1"]));
    let cut_short = solve("--defend --black h8,i8,j8,o15 --white a1,a2,a3 --nodes 3000");
    assert_eq!(
        [&cut_short["limit"], &cut_short["delays"]],
        [&json!("nodes"), &json!(["a4", "a5"])]
    );
}

#[test]
fn a_four_that_wins_is_never_said_to_put_the_loss_off() {
    // Black wins by fours in the corner, also after wasting its four on the edge.
    let black = "a1,a2,a3,b4,c4,e5,e6,e7,g15,h15,i15";
    let stones = format!("--black {black} --white h8,i8,j8,f15,e8 --to-move black --vcf");
    let (_, words, _) = pentad(&format!("solve --defend {stones}"), b"");
    assert!(words.contains("Black wins first: "), "{words}");
    let (defence, all) = (solve(&format!("--defend {stones}")), solve(&format!("--all {stones}")));
    let wins: Vec<_> = all["solutions"].as_array().unwrap().iter().map(|it| &it["move"]).collect();
    assert!(wins.len() > 1 && wins.contains(&&defence["wins_first"][0]), "{defence}");
    let delays = defence["delays"].as_array().unwrap();
    assert!(delays.iter().all(|four| !wins.contains(&four)), "{defence}");
    assert!(solve("--defend --vcf h8a1i8a15j8").get("wins_first").is_none());
}

#[test]
fn a_tampered_line_or_result_fails_without_hiding_the_other_verdicts() {
    let claim = solve(WON);
    let (mut bad_line, mut bad_result) = (claim.clone(), claim.clone());
    bad_line["line"][1] = json!("h8");
    bad_result["result"] = json!("Win");
    let (succeeded, out, _) =
        pentad("verify -", format!("{bad_line}{bad_result}{claim}").as_bytes());
    let verdicts = ["1: the line is not", "2: \"Win\" is not", "3: the proof holds"];
    assert!(!succeeded && verdicts.iter().all(|verdict| out.contains(verdict)), "{out}");
}

#[test]
fn a_batch_without_a_proof_leaves_the_output_file_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "precious").unwrap();
    let positions = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&positions, "h8\nh8h9\n").unwrap();
    launch::pentad("solve --vcf --sgf -o").args([file.path(), positions.path()]).run().refusal();
    assert_eq!(std::fs::read(&file).unwrap(), b"precious");
}

/// The first tree in a file, and the moves that may follow these.
fn variations(bytes: &[u8], moves: &str) -> (Tree, Vec<String>) {
    let tree = Reader::new().trees(bytes, "").unwrap().next().unwrap().unwrap();
    let node = tree.find(&pentad::game::Move::parse_line(moves).unwrap()).unwrap();
    let next = tree.children(node).map(|child| tree.move_at(child).unwrap().to_string()).collect();
    (tree, next)
}

#[test]
fn a_setup_is_solved_and_verified_in_a_version_of_its_own() {
    let mut claim = solve("--rule renju --black a1 --white h8,i8,j9,j10 --to-move white");
    let setup = json!({"black": ["a1"], "white": ["h8", "i8", "j9", "j10"], "to_move": "white"});
    assert_eq!([&claim["version"], &claim["setup"]], [&json!(2), &setup]);
    assert!(verify(&claim).1.contains("holds: White wins"));
    claim["setup"]["to_move"] = json!("black");
    assert!(verify(&claim).1.contains("the proof is false"));
    claim["setup"]["black"] = json!(["h8"]);
    assert!(verify(&claim).1.contains("h8 is given twice"));
    claim["version"] = json!(1);
    assert!(verify(&claim).1.contains("needs version 2"));

    let passed = solve("h8,pass,i8,pass,j8,pass");
    assert_eq!(
        [&passed["version"], &passed["position"]],
        [&json!(2), &json!("h8 pass i8 pass j8 pass")]
    );
    assert!(verify(&passed).1.contains("holds: Black wins"));
}

#[test]
fn verify_holds_a_proof_to_the_kind_that_it_claims() {
    let mut claim = solve(WON);
    for (kind, holds, says) in
        [("deep", true, "holds"), ("vcf", false, "is no four"), ("vfc", false, "vcf")]
    {
        claim["kind"] = json!(kind);
        let (succeeded, message) = verify(&claim);
        assert!(succeeded == holds && message.contains(says), "{message}");
    }
}

#[test]
fn every_solution_is_listed_with_a_proof() {
    // With l8 taken, only g8 makes an open four.
    assert!(pentad("solve --all --vcf h8a1i8a15j8l8", b"").1.contains("one first move only: g8\n"));
    let mut claim = solve("--all --vcf h8a1i8a15j8o1");
    let firsts: Vec<_> =
        claim["solutions"].as_array().unwrap().iter().map(|it| &it["move"]).collect();
    assert_eq!(firsts, ["g8", "k8"]);
    assert!(verify(&claim).1.contains("Black wins with g8 or k8"));
    claim["proofs"][1][0]["move"] = json!("l8");
    assert!(verify(&claim).1.contains("the solution k8: the proof is false"));
}

#[test]
fn each_losing_move_is_refuted_in_json_and_in_a_tree() {
    let mut claim = solve("--defend --why --vcf h8a1i8a15j8");
    let refutations = claim["refutations"].as_array().unwrap();
    assert_eq!(refutations.len(), 225 - 5 - 2);
    assert_eq!(refutations.iter().find(|it| it["move"] == "f8").unwrap()["line"][0], "k8");
    assert!(verify(&claim).1.contains("White loses by each of 218 moves"));
    claim["refutations"][0]["move"] = json!("g8");
    assert!(verify(&claim).1.contains("the refutation of g8"));

    let sgf = pentad("solve --defend --vcf --sgf h8a1i8a15j8", b"").1;
    let replies = variations(sgf.as_bytes(), "h8a1i8a15j8").1;
    assert_eq!((replies.len(), replies[..2].concat()), (220, "g8k8".into()));
    assert_eq!(variations(sgf.as_bytes(), "h8a1i8a15j8f8").1, ["k8"]);
}

#[test]
fn results_go_into_libraries_and_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| pentad_in(&folder, arguments).run();
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert!(run("solve --rule renju h8a1i8a15j8o1 -o win.lib").succeeded());
    assert_eq!(variations(&read("win.lib"), "h8a1i8a15j8o1").1.len(), 1);

    // White leaves the four on l8 unblocked, and has a note of its own on another move.
    let game = "(;AP[x];B[hh];W[gh];B[ih];W[aa];B[jh];W[oo];B[kh](;W[ao];B[lh])(;W[oa]C[Mine.]))";
    std::fs::write(folder.path().join("game.sgf"), game).unwrap();
    assert!(run("analyze game.sgf --from 8 --nodes 1000 -o review.sgf").succeeded());
    assert_eq!(variations(&read("review.sgf"), "h8g8i8a15j8o1k8").1, ["a1", "o15", "l8"]);
    let review = String::from_utf8(read("review.sgf")).unwrap();
    assert!(review.contains("Mine.") && review.contains("-M2 (0%): blunder"), "{review}");

    for command in ["solve --after 6 -o", "analyze -o", "analyze --html", "show -o", "play --save"]
    {
        let refusal = run(&format!("{command} ./game.sgf game.sgf"));
        assert!(!refusal.succeeded() && read("game.sgf") == game.as_bytes(), "{command}");
    }
}

#[test]
fn analyze_scores_only_the_moves_asked_for_and_joins_mirror_images() {
    let lines = |arguments: &str| {
        let (_, out, errors) = pentad(&format!("analyze --json --nodes 2000 {arguments}"), b"");
        let answer: Value = serde_json::from_str(&out).expect(&errors);
        answer["lines"].as_array().unwrap().clone()
    };
    let asked = lines("--black h8,i9,j10 --white h9 --to-move white --only a1,g7");
    assert_eq!(asked.iter().map(|line| &line["move"]).collect::<Vec<_>>(), ["g7", "a1"]);
    let best = lines("h8");
    for mirrors in best.iter().map(|line| line["mirrors"].as_array().unwrap()) {
        assert!(
            [3, 7].contains(&mirrors.len()) && best.iter().all(|it| !mirrors.contains(&it["move"]))
        );
    }
    assert!(pentad("analyze h8 --only h8", b"").2.contains("--only: h8 is already taken"));
}

#[test]
fn no_slower_win_ranks_above_a_five() {
    let out = pentad("analyze --json --nodes 2000 h8a1i8a2j8a3k8a4", b"").1;
    let answer: Value = serde_json::from_str(&out).unwrap();
    assert_eq!([0, 1, 2].map(|rank| &answer["lines"][rank]["win_in"]), [1, 1, 3]);
}

#[test]
fn a_tree_of_solutions_names_the_moves_left_open() {
    let question = "--all --black h8,i8,j9,j10 --white a1 --to-move black --nodes 3000";
    let open = solve(question)["unknown"].as_array().unwrap().len();
    let sgf = pentad(&format!("solve --sgf {question}"), b"").1;
    assert!(open > 0 && sgf.matches("Not settled.").count() == open, "{sgf}");
}

#[test]
fn an_analysed_puzzle_keeps_its_setup_and_variations() {
    let puzzle = b"(;AP[x]AB[hh][ih][jh]AW[aa][ao][oo](;B[gh];W[kh];B[fh])(;B[cc]C[Mine.]))";
    for options in ["--path empty", "--review"] {
        let sgf = pentad(&format!("analyze - --sgf --nodes 500 {options}"), puzzle).1;
        let (tree, firsts) = variations(sgf.as_bytes(), "");
        assert_eq!(firsts[..2], ["g8", "c13"], "{sgf}");
        let first = tree.children(Tree::ROOT).next().unwrap();
        assert!(tree.comment(first).unwrap().contains("+M3") && sgf.contains("Mine."), "{sgf}");
    }
}

#[test]
fn an_output_that_would_be_lost_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("solve --size 9 --nodes 1 e5 -o a.lib", "only boards of 15"),
        ("analyze --size 9 --nodes 1 e5 -o a.lib", "only boards of 15"),
        ("analyze --nodes 1 h8 -o a.sgf --html ./a.sgf", "a file each"),
    ] {
        let output = pentad_in(&folder, arguments).run();
        let errors = &output.errors;
        assert!(errors.contains(cause) && output.out.is_empty(), "{arguments}: {errors}");
    }
}

#[test]
fn no_mark_looks_like_a_stone() {
    let points: Vec<_> = (1..=15).map(|row| format!("a{row},b{row}")).collect();
    let out = pentad(&format!("show empty --mark {}", points.join(",")), b"").1;
    assert!(out.contains('Z') && !out.contains(['O', 'X']), "{out}");
}

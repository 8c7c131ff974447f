//! `pentad book`, and `--book` in the other commands.

use std::{fs, path::Path, thread, time::Duration};

use pentad::game::{Position, Rule, Size, parse_moves};
use pentad_book::Book;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::launch::{Launch, pentad_in, wait_until};

fn output(folder: &Path, arguments: &str) -> String {
    pentad_in(folder, arguments).run().success()
}

fn json_of(folder: &Path, arguments: &str) -> Value {
    pentad_in(folder, &format!("{arguments} --json")).run().json()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    pentad_in(folder, arguments).run().refusal()
}

#[test]
fn a_book_is_edited_exported_imported_grown_and_shown() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    output(folder, "book edit h8h9 --rule renju --comment Direct --label i9=Kagetsu --book a");
    output(folder, "book edit h8h9i9 --result black --book a");
    output(folder, "book export -o a.db --book a");
    assert_eq!(output(folder, "book import a.db --book b"), "a.db: added 4 positions\n");

    let page = json_of(folder, "book show h8h7 --book b");
    assert_eq!((&page["rule"], &page["comment"]), (&json!("renju"), &json!("Direct")));
    let best =
        ["move", "twins", "label", "result", "standing"].map(|field| &page["moves"][0][field]);
    assert_eq!(json!(best), json!(["g7", ["i7"], "Kagetsu", "win", "believed"]));

    output(folder, "book grow h8i9 --searches 3 --effort 500 --book b");
    assert!(output(folder, "book show h8i9 --book b").contains("Best line: "));
    assert_eq!(output(folder, "book delete h8h9 --book b"), "deleted 2 positions\n");
    output(folder, "book merge a --book b");
    assert_eq!(json_of(folder, "book show h8h7 --book b")["comment"], "Direct");

    assert!(refusal(folder, "book export -o b --to db --book b").contains("being read"));
    assert!(refusal(folder, "book export -o a.db --book b").contains("--overwrite"));
    assert!(refusal(folder, "book export h8a1 -o a.db --overwrite --book b").contains("nothing"));
    assert_eq!(json_of(folder, "analyze h8h9j9 --nodes 300 --book b")["rule"], "renju");
    output(folder, "book edit h8 --rule caro --comment Other --book b");
    assert!(refusal(folder, "book show h8 --book b").contains("choose with --rule"));
    assert!(refusal(folder, "book grow h8 --rule caro --book a.db").contains("no place for caro"));
    assert!(refusal(folder, "book show h8 --book missing").contains("cannot open"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn analyze_solve_and_play_take_what_is_known() {
    const WON: &str = "h8a1i8a15j9o1j10o15";
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let [first, second] = [0, 1].map(|_| json_of(folder, "analyze h8i9j8 --nodes 3000 --book b"));
    assert!(first["nodes"] != 0 && second["nodes"] == 0);
    assert_eq!(first["lines"][0]["score"], second["lines"][0]["score"]);

    let [first, second] = [0, 1].map(|_| json_of(folder, &format!("solve {WON} --book b")));
    assert!(first["nodes"] != 0 && second["nodes"] == 0);
    assert_eq!(first["proof"], second["proof"]);
    fs::write(folder.join("list.txt"), format!("{WON}\nh8\n{WON}\n")).unwrap();
    let answers = output(folder, "solve list.txt --json --book b");
    let is_win = |line| serde_json::from_str::<Value>(line).unwrap()["result"] == "win";
    assert_eq!(Vec::from_iter(answers.lines().map(is_win)), [true, false, true]);

    output(folder, &format!("book edit {WON} --result white --book b"));
    assert!(output(folder, "book check --book b").starts_with("refuted: "));

    output(folder, "book edit h8i9b3 --result forced --book b");
    let text = pentad_in(folder, "play h8 --level full --nodes 100 --book b").feed("i9\n").out;
    assert!(text.contains("b3") || text.contains("c2"), "{text}");
}

/// Kills two writers at a time. `KILLS` asks for more rounds.
#[test]
fn a_kill_loses_no_finished_search_and_leaves_the_scores_consistent() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("b");
    let root = parse_moves("f6g7b2").unwrap();
    let root = Position::from_moves(Rule::Standard, Size::new(11, 11).unwrap(), &root).unwrap();
    let grow = "book grow f6g7b2 --rule standard --size 11 --effort 200 -j 1 --book b";
    Book::open_or_create(&path).unwrap();
    for round in 0..std::env::var("KILLS").map_or(4, |kills| kills.parse().unwrap()) {
        let reader = Book::open(&path).unwrap();
        let before = reader.count().unwrap();
        let mut writers = [0, 1].map(|_| pentad_in(folder.path(), grow).start());
        wait_until("the book has grown", || {
            assert!(writers.iter_mut().all(|writer| writer.try_wait().unwrap().is_none()));
            reader.count().unwrap() >= before + 4
        });
        let seen = reader.count().unwrap();
        drop(reader);
        // Each round kills at another moment.
        thread::sleep(Duration::from_millis(round * 37 % 100));
        drop(writers);
        let book = Book::open_or_create(&path).unwrap();
        book.check_file().unwrap();
        assert!(book.count().unwrap() >= seen && book.entry(&root).unwrap().is_some());
        assert_eq!(book.relink().unwrap(), 0);
    }
}

#[test]
fn an_opening_is_grown_and_studied_under_its_rule() {
    let folder = tempdir().unwrap();
    let (folder, stage) = (folder.path(), "h8h9j10g9 --opening yamaguchi --declared 5");
    let grown = output(folder, &format!("book grow {stage} --searches 2 --effort 3000 --book a"));
    assert!(grown.contains(", offer "), "{grown}");

    let advice = json_of(folder, &format!("analyze {stage} --nodes 6000 --book a"));
    assert_eq!((&advice["rule"], &advice["to_act"]), (&json!("renju"), &json!("black")));
    let (offer, last) = (&advice["actions"][0], &advice["fifth_moves"][4]);
    assert_eq!((&offer["points"][4], &offer["score"]), (&last["move"], &last["score"]));
    assert!(advice["depth"].as_u64().unwrap() < 20, "more depth than the nodes can buy");

    let choice = output(folder, "analyze h8h9j10g9 --opening rif --offered i9,a1 --depth 2");
    assert!(choice.contains(" 1  choose a1 "), "{choice}");
    assert!(
        refusal(folder, "analyze h8h9j10 --opening rif --swapped --review").contains("--swapped")
    );
}

#[test]
fn an_import_says_each_thing_once_and_a_failed_one_leaves_no_book() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (name, game) in [("a.txt", "h8i9j8k8"), ("b.txt", "h8h9j8"), ("bad.txt", "h8h8")] {
        fs::write(folder.join(name), game).unwrap();
    }
    assert!(refusal(folder, "book import bad.txt --book b").contains("bad.txt"));
    assert!(refusal(folder, "book edit h8 --label z26=far --book b").contains("z26"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);

    let notes = |arguments| pentad_in(folder, arguments).run().errors;
    assert_eq!(notes("book import a.txt b.txt --book b"), "");
    let cut = notes("book import a.txt b.txt --depth 2 --book c");
    assert_eq!(cut, "note: left out the moves past 2 (--depth) of games: 2\n");
    refusal(folder, "book import a.txt bad.txt b.txt --book d");
    assert_eq!(json_of(folder, "book show h8 --book d")["games"]["count"], 1);
}

#[test]
fn a_refuted_line_is_printed_as_it_was_entered() {
    const LINE: &str = "j10o15j9a1h8o1i8a15";
    let folder = tempdir().unwrap();
    output(folder.path(), &format!("book edit {LINE} --result white --book b"));
    let text = output(folder.path(), "book check --time 10m --book b");
    assert!(text.starts_with(&format!("refuted: {LINE} --rule freestyle")), "{text}");
}

#[test]
#[cfg(unix)]
fn an_interrupted_check_fails_and_counts_what_is_left() {
    use std::{io::BufRead, process::Stdio};

    let folder = tempdir().unwrap();
    // The latest comes first, and is refuted at once. The solver cannot settle the others.
    for moves in ["h8g8i8a1j8a2k8a3", "h8", "h8h9"] {
        output(folder.path(), &format!("book edit {moves} --result white --book b"));
    }
    let mut check = pentad_in(folder.path(), "book check --deep --time 1h --book b");
    let mut check = check.stderr(Stdio::null()).start();
    let mut lines = check.output().lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("refuted"));
    check.signal("INT");
    assert_eq!(lines.next().unwrap(), "0 proved, 1 refuted, 0 still believed, 2 not checked");
    assert!(!check.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_book_is_read_where_no_byte_can_be_written() {
    let folder = tempdir().unwrap();
    output(folder.path(), "book edit h8 --comment Kept --book b");
    let without_room = |arguments| {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" book {arguments} --book b");
        let mut shell = std::process::Command::new("sh");
        let ended = shell.current_dir(&folder).args(["-c", &script, crate::launch::PENTAD]).run();
        ended.out + &ended.errors
    };
    assert!(without_room("show h8").contains("> Kept"));
    assert!(without_room("edit h8 --comment Lost").contains("the disk is full"));
    assert_eq!(json_of(folder.path(), "book show h8 --book b")["comment"], "Kept");
}

#[test]
fn the_recipe_for_shards_can_be_run_again_after_a_kill() {
    let folder = tempdir().unwrap();
    let (folder, grow) =
        (folder.path(), "book grow h8i9 --effort 200 -j 1 --shard 1/2 --book part");
    output(folder, "book edit h8i9 --comment Mine --book my");
    output(folder, "book merge my --book part");
    let (growth, part) = (pentad_in(folder, grow).start(), folder.join("part"));
    wait_until("the book has grown", || Book::open(&part).unwrap().count().unwrap() >= 8);
    drop(growth);
    output(folder, "book merge my --book part");
    output(folder, &format!("{grow} --searches 1"));
    output(folder, "book merge part --book my");
    assert!(Book::open(&folder.join("my")).unwrap().count().unwrap() >= 8);
    assert_eq!(json_of(folder, "book show h8i9 --book my")["comment"], "Mine");
}

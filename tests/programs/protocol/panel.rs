//! The brain's book, and Yixin-Board's database panel.

use std::{fs, io::Cursor, path::Path};

use pentad::{engine::Settings, protocol::Brain};
use pentad_book::Book;
use tempfile::tempdir;

use super::client::{Client, QUICK, QUIET, board, output, pair, point, position};

const TWO: &str = "7,7\n6,7\n";
const COMMENT: &str = "\"One \\\"q\\\" \\\\\nEND\n花月\"";

fn opening(path: &Path) -> String {
    format!(
        "yxshowinfo\n{QUICK}INFO rule 2\ninfo usedatabase 1\nyxsetdatabase\n{}\n",
        path.display()
    )
}

/// All that follows the opening of a database, without the common start of the lines.
fn talk(path: &Path, commands: &str) -> String {
    let lines = output(opening(path) + commands);
    let replies = lines.iter().skip_while(|line| !line.starts_with("MESSAGE opened")).skip(1);
    let reply = |line: &String| line.replace("MESSAGE ", "").replace("DATABASE ", "");
    let replies: Vec<_> = replies.map(|line| reply(line).trim_end().to_owned()).collect();
    replies.join("|").replace(&*path.to_string_lossy(), "FILE")
}

fn mark(label: char, value: i32, moves: &str) -> String {
    format!("yxedittvddatabase 7 {} {value} 12\n{moves}done\n", u32::from(label))
}

fn has(path: &Path, moves: &str) -> bool {
    talk(path, &format!("yxquerydatabaseone\n{moves}done")) != "ONE 0 0 0 0"
}

#[test]
fn edits_are_found_after_a_restart_in_either_format() {
    let folder = tempdir().unwrap();
    for (name, magic, saving) in [
        ("花.db", &b"\x04\x22\x4d\x18"[..], "|SAVE START FILE|SAVE DONE"),
        ("a.book", b"SQLite", ""),
    ] {
        let path = folder.path().join(name);
        let edits = mark('W', -29993, &format!("{TWO}5,9\n"))
            + &format!(
                "yxedittextdatabase {COMMENT}{TWO}done\nyxeditlabeldatabase 3,12 好\n{TWO}done"
            );
        assert_eq!(talk(&path, &edits), format!("ONE 119 -29993 12 3 w8{saving}"));
        assert!(fs::read(&path).unwrap().starts_with(magic));
        let children =
            "3 2 -1 0 0 0 0 好|5 5 30520 -29993 12 3 0|5 9 30520 -29993 12 3 0|3 12 -1 0 0 0 0 好";
        assert_eq!(
            talk(&path, &format!("yxquerydatabaseallt\n{TWO}done\nyxsavedatabase")),
            format!("REFRESH|{children}|DONE|TEXT {}", COMMENT.replace('\n', "|"))
        );
    }
}

#[test]
fn filters_choose_what_is_deleted() {
    let lines = ["7,7\n", "6,6\n", "5,5\n", "4,4\n", "4,4\n0,1\n"];
    let marks = [('W', -29993), ('L', 29996), ('W', 0), ('a', 0), ('W', 0)];
    for (filter, kept) in [
        ("", "     "),
        ("w", " x xx"),
        ("wrecursive", " x x "),
        ("l", "x xxx"),
        ("wl", "   xx"),
        ("nonwl", "xxx  "),
        ("wlnostep", "xx xx"),
        ("wlinstep 5", "x xxx"),
        ("misspelt", "xxxxx"),
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("a.db");
        let edits: String = marks.iter().zip(lines).map(|(m, line)| mark(m.0, m.1, line)).collect();
        talk(&path, &format!("{edits}yxdeletedatabaseall {filter}\ndone"));
        let left: String =
            lines.map(|line| if has(&path, line) { 'x' } else { ' ' }).iter().collect();
        assert_eq!(left, kept, "{filter}");
    }
}

#[test]
fn a_branch_travels_through_each_kind_of_file() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    talk(&at("a.db"), &(mark('W', -29993, TWO) + &mark('D', 0, "0,0\n")));
    for (to, from, name, is_whole) in [
        ("yxdbsplit", "yxdbmerge", "b.db", false),
        ("yxdbtolib", "yxlibtodb", "b.lib", false),
        ("yxdbtotxt", "yxtxttodb", "b.csv", true),
        ("yxdbtotxtall", "yxtxttodb", "c.csv", true),
    ] {
        let (file, copy) = (at(name).display().to_string(), at(&format!("{name}.db")));
        talk(&at("a.db"), &format!("yxquerydatabaseall\n7,7\ndone\n{to}\n{file}"));
        let replies = talk(&copy, &format!("{from}\n{file}\nyxquerydatabaseone\n{TWO}done"));
        assert!(replies.contains(" w8"), "{to}: {replies}");
        assert_eq!(has(&copy, "0,0\n"), is_whole, "{to}");
    }
    talk(
        &at("a.db"),
        &format!("yxquerydatabaseone\n0,0\ndone\nyxdbsplit\n{}", at("b.db").display()),
    );
    assert!(has(&at("b.db"), TWO) && has(&at("b.db"), "0,0\n"), "a split adds to its file");
}

#[test]
fn no_file_is_changed_against_its_owners_will() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.db");
    talk(&path, &mark('W', 0, TWO));
    let bytes = fs::read(&path).unwrap();
    let edit = mark('L', 0, TWO);
    for (commands, complaint) in [
        (format!("info database_readonly 1\nyxquerydatabaseall\n0,0\ndone\n{edit}"), "read-only"),
        (format!("info usedatabase 0\n{edit}"), "nothing was saved"),
        (format!("yxdbtolib\n{}", path.display()), "it holds a database"),
    ] {
        assert!(talk(&path, &commands).contains(complaint), "{commands}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    for (name, content) in [("cut.db", &bytes[..bytes.len() / 2]), ("game.txt", b"h8i9")] {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let lines = output(opening(&path) + &edit);
        assert!(lines.contains(&"MESSAGE DATABASE LOAD DONE".into()));
        assert!(lines.iter().any(|line| line.starts_with("ERROR cannot ")), "{lines:?}");
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

#[test]
fn a_file_that_was_read_by_guessing_is_kept_beside_the_new_one() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old.db");
    // One entry at h8, with a comment in an unnamed code page.
    let bytes = b"\x01\0\0\0\x05\0\x02\x0f\x0f\x07\x07\x09\0\xff\0\0\0\0\xbb\xa8\xd4\xc2";
    fs::write(&path, bytes).unwrap();
    talk(&path, &mark('W', 0, TWO));
    assert_eq!(fs::read(folder.path().join("old.db.1.bak")).unwrap(), bytes);
    assert!(has(&path, TWO) && has(&path, "7,7\n"));
}

#[test]
fn an_endless_search_serves_the_panel_and_its_end_loses_no_edit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.db");
    let mut brain = Client::launch();
    let endless = "INFO max_node 0\nINFO timeout_match 100000000\nINFO timeout_turn 2000000";
    brain.send(&format!("{}{endless}\n{}INFO time_left 99000000", opening(&path), board(QUIET)));
    brain.send(&mark('W', 0, TWO));
    let mut lines = std::iter::from_fn(|| brain.line());
    assert!(lines.any(|line| line.starts_with("MESSAGE DATABASE ONE 119")));

    talk(&path, &mark('D', 0, "1,1\n")); // Another brain saves the same file meanwhile.
    brain.pause();
    brain.send(&format!("START 15\n{}END", mark('L', 0, "0,0\n")));
    assert_eq!(brain.reply(), None);
    assert!([TWO, "1,1\n", "0,0\n"].iter().all(|moves| has(&path, moves)));
}

#[test]
fn a_book_answers_the_second_time_unless_it_was_read_only() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("my.book");
    let is_known = |is_read_only: bool, moves: &str| {
        let brain = Brain::new(Settings::default());
        let brain = if is_read_only { brain.read_only_book(&path) } else { brain.book(&path) };
        let script = format!("{QUICK}info database_readonly 0\n{}", board(moves));
        let mut printed = Vec::new();
        brain.unwrap().run(Cursor::new(script), &mut printed).unwrap();
        let printed = String::from_utf8(printed).unwrap();
        assert!(position(moves).is_free(point(printed.lines().last().unwrap())));
        printed.contains("MESSAGE from the book")
    };
    assert!(Brain::new(Settings::default()).read_only_book(&path).is_err());
    assert_eq!([false, false, true].map(|only| is_known(only, QUIET)), [false, true, true]);
    assert_eq!([true, true].map(|only| is_known(only, "h8i9j10k5")), [false, false]);
}

#[test]
fn a_read_only_book_stays_so_when_the_panel_opens_it_again() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("my.book");
    talk(&path, &mark('W', 0, TWO));
    let brain = Brain::new(Settings::default()).read_only_book(&path).unwrap();
    brain.run(Cursor::new(opening(&path) + &mark('L', 0, "0,0\n")), &mut Vec::new()).unwrap();
    assert!(has(&path, TWO) && !has(&path, "0,0\n"));
}

#[test]
fn a_book_that_another_program_is_writing_costs_no_move_and_no_error() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("my.book");
    let commands = format!("yxquerydatabaseall\n{TWO}done\n{}", board(QUIET));
    let writer = Book::open_or_create(&path).unwrap();
    let replies = writer.write(|| Ok(talk(&path, &commands))).unwrap();
    assert!(replies.contains("not stored") && !replies.contains("ERROR"), "{replies}");
    assert!(position(QUIET).is_free(point(replies.rsplit('|').next().unwrap())));
}

#[test]
fn the_brain_plays_the_move_that_is_marked_as_best() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.db");
    let moves: String = position(QUIET).moves().iter().map(|&at| pair(at) + "\n").collect();
    for (command, is_played) in [("set", true), ("clear", false)] {
        let script = format!("yx{command}bestmovedatabase\n{moves}14,13\ndone\n{}", board(QUIET));
        assert_eq!(talk(&path, &script).contains("|14,13"), is_played);
    }
}

#[test]
#[cfg(unix)]
fn a_signal_ends_a_search_and_loses_no_edit() {
    for signal in ["TERM", "INT", "HUP"] {
        let folder = tempdir().unwrap();
        let (path, mut brain) = (folder.path().join("a.db"), Client::launch());
        let endless = "INFO max_node 0\nINFO timeout_match 100000000\nINFO timeout_turn 2000000";
        brain.send(&format!("{}{endless}\n{}{}", opening(&path), board(QUIET), mark('W', 0, TWO)));
        assert!(std::iter::from_fn(|| brain.line()).any(|line| line.contains("DATABASE ONE 119")));
        // Under `nohup` a hangup is ignored, so each signal is followed by one that never is.
        brain.child.signal(signal);
        brain.child.signal("TERM");
        assert_eq!(brain.child.wait().unwrap().code(), Some(130), "{signal}");
        assert!(has(&path, TWO), "{signal}");
    }
}

#[test]
fn a_copy_of_the_open_book_has_each_edit_that_was_answered() {
    let folder = tempdir().unwrap();
    let [path, copy] = ["a.book", "b.book"].map(|name| folder.path().join(name));
    let mut brain = Client::launch();
    brain.send(&(opening(&path) + &mark('W', 0, TWO)));
    assert!(std::iter::from_fn(|| brain.line()).any(|line| line.contains("DATABASE ONE 119")));
    fs::copy(&path, &copy).unwrap();
    assert!(has(&copy, TWO));
}

#[test]
fn a_db_refuses_an_edit_that_it_could_not_save() {
    let folder = tempdir().unwrap();
    for board in ["START 23", "INFO rule caro"] {
        let commands =
            format!("{board}\nyxquerydatabaseall\n{TWO}done\n{}BEGIN", mark('W', 0, TWO));
        let [db, book] = ["a.db", "a.book"].map(|name| talk(&folder.path().join(name), &commands));
        assert!(db.contains("ERROR a .db has no place") && !db.contains("SAVE"), "{db}");
        assert!(book.contains("ONE 119"), "{book}");
    }
}

#[test]
fn variations_named_by_letters_bring_no_results() {
    let folder = tempdir().unwrap();
    let library = folder.path().join("a.lib");
    // After h8, the moves a1, h9 and i9 with the texts a, b and c.
    let nodes = b"\x78\0\xe1\xc1\0\x01a\0\x68\xc1\0\x01b\0\x69\x41\0\x01c\0";
    fs::write(&library, [&b"\xffRenLib\xff\x03\0"[..], &[0xff; 10], nodes].concat()).unwrap();
    let commands = format!("yxlibtodb\n{}\nyxquerydatabaseall\n7,7\ndone", library.display());
    let replies = talk(&folder.path().join("a.db"), &commands);
    assert!(
        replies.contains("--all-labels") && replies.contains("|0 0 -1 0 0 0 0 a|"),
        "{replies}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn strategies_for_several_rules_fit_the_memory_or_say_so() {
    let file =
        |rule| format!("--book={}/strategies/{rule}-15.strategy", env!("CARGO_MANIFEST_DIR"));
    let [renju, standard] = ["renju", "standard"].map(file);
    let [one, mut two] = [&[&*renju][..], &[&renju, &standard]].map(Client::with);
    let resident = |mut brain: Client| {
        brain.assert_in_step();
        brain.status("VmRSS").unwrap()
    };
    two.send("START 15\nINFO rule standard\nINFO max_memory 20000000\nBEGIN");
    let lines = Vec::from_iter(std::iter::from_fn(|| two.line()).take(3));
    assert!(lines[1].contains("max_memory may be exceeded") && lines[2].ends_with("strategy"));
    assert!(two.reply().is_some());
    let [one, two] = [one, two].map(resident);
    assert!(two < one + 12_000, "{one} KB and {two} KB");
}

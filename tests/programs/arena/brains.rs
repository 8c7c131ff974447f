//! What makes a brain the same brain, from game to game and from run to run.

use super::*;

const ONE_PAIR: &str = "match --openings empty.txt --pairs 1 -j 1";

fn result_files(desk: &Desk) -> usize {
    let names = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("match-")).count()
}

#[test]
fn a_changed_file_that_a_brain_is_given_makes_another_match() {
    let desk = Desk::new();
    let (a, b) = (format!("sh mock.sh next {ROW}"), scripted("b", SCATTER));
    for (number, (brain, flags)) in (1..).zip([
        (format!("a={a} --network net"), ""),
        (format!("a={a} --network=net"), ""),
        (format!("a=sh -c 'exec {a} --network net 2> errors'"), ""),
        (format!("a={a} --log-file errors"), "--info a:weights=net"),
    ]) {
        let flags = format!("{ONE_PAIR} {flags}");
        for (content, log) in [("old", "first"), ("old", "second"), ("new", "third")] {
            desk.write("net", content);
            desk.write("errors", log);
            desk.run(&flags, &[&brain, &b]);
        }
        assert_eq!(result_files(&desk), 2 * number, "{brain}");
    }
}

#[test]
fn games_of_two_brains_are_never_counted_as_one_brains() {
    let desk = Desk::new();
    let brains: [&str; 2] = [&scripted("a", ROW), &scripted("b", SCATTER)];
    desk.run(&format!("{ONE_PAIR} -o old"), &brains);
    let old = desk.read("old");
    // The script stands behind `sh` as a brain stands behind `wine`.
    desk.write("mock.sh", desk.read("mock.sh") + "# Stronger.\n");
    desk.refuse(&format!("{ONE_PAIR} -o old"), &brains, "files that a brain is given");
    desk.run(&format!("{ONE_PAIR} -o new"), &brains);
    desk.refuse("report old new", &[], "files that a brain is given");
    desk.write("rebuilt", desk.read("new").replace(r#""builds":["#, r#""builds":[1,"#));
    desk.refuse(&format!("{ONE_PAIR} -o rebuilt"), &brains, "brains' programs");
    assert_eq!(desk.read("old"), old);
}

#[test]
fn a_book_carries_nothing_from_game_to_game_unless_that_is_asked_for() {
    let desk = Desk::new();
    let flags = format!("{ONE_PAIR} --nodes 300 --size 6");
    let brain = format!("{} --book a.book", shell_words::quote(BRAIN));
    let positions = || pentad_book::Book::open(&desk.path("a.book")).unwrap().count().unwrap();
    for _ in 0..2 {
        desk.run(&flags, &[&brain, BRAIN]);
    }
    assert_eq!((positions(), result_files(&desk)), (0, 1));
    for _ in 0..2 {
        desk.run(&format!("{flags} --info 1:database_readonly=0"), &[&brain, BRAIN]);
    }
    assert!(positions() > 0 && result_files(&desk) == 2);
}

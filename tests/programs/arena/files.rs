//! Result files as editors, kills and accidents leave them.

use pentad::records::{Format, Reader};
use pentad_app::report::{Report, ReportOptions};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

fn played() -> (Desk, String) {
    let desk = Desk::new();
    desk.pair("", [&scripted("a", ROW), &scripted("b", SCATTER)]);
    let text = desk.read("pair.jsonl");
    (desk, text)
}

#[test]
fn a_file_that_an_editor_saved_reads_and_resumes_like_a_clean_one() {
    let (desk, text) = played();
    let expected = desk.run("report pair.jsonl", &[]);
    let edited = format!("\u{feff}# Tuesday\r\n\r\n{}", text.trim_end().replace('\n', "\r\n"));
    let utf16: Vec<_> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [edited.as_bytes(), &utf16] {
        desk.write("edited", bytes);
        assert_eq!(desk.run("report edited", &[]), expected);
        let brains: [&str; 2] = [&scripted("a", ROW), &scripted("b", SCATTER)];
        desk.run("match --openings empty.txt --pairs 2 -o edited", &brains);
        assert_eq!(json(&desk.run("report edited --json", &[]))["games"], 4);
    }
}

#[test]
fn bad_files_get_their_name_line_and_cause() {
    let (desk, text) = played();
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "bad, line 1: the file has version 2"),
        ("\"version\":1", "\"version\":1.0", "line 1: the settings are not one line of sound JSON"),
        ("freestyle", "renju", "bad, line 1: this is another tournament: it differs in the rule"),
        ("\"white\":1", "\"white\":7", "bad, line 2: the tournament has only 2 brains"),
        ("a1a5", "a1a1", "bad, line 2: a1 is already taken"),
        ("\"round\"", "round", "bad, line 2: key must be a string"),
    ] {
        desk.write("bad", text.replace(from, to));
        desk.refuse("report pair.jsonl bad", &[], cause);
    }
    desk.refuse("report pair.jsonl --rule renju", &[], "played under freestyle 15");
    desk.refuse("report pair.jsonl --to pos -o ./pair.jsonl", &[], "is being read");
    desk.refuse("match sh sh -o pair.jsonl", &[], "holds another tournament");
    assert_eq!(desk.read("pair.jsonl"), text);
}

#[test]
fn a_name_stays_text() {
    let (desk, text) = played();
    let name = "];B[aa]\\\"五\u{1b}[2J";
    let field = format!("\"name\":{}", Value::from(name));
    desk.write("named", text.replace("\"name\":\"a\"", &field));
    assert!(!desk.run("report named", &[]).contains('\u{1b}'));
    assert_eq!(json(&desk.run("report named --json", &[]))["brains"][0]["name"], name);
    let games = Reader::new().parse(desk.run("report named --to sgf", &[]).as_bytes()).unwrap();
    assert!(games[0].black.as_ref().unwrap().starts_with("];B[aa]\\\"五"));
    assert_eq!(games[0].to_text(Format::Pos), "a1a5b1c5c1e5d1g5e1\n");
}

#[test]
fn damaged_files_are_refused_or_counted_but_never_panic() {
    let (desk, text) = played();
    let scraps = ["", "0", "1", "9", "4294967295", "-", "null", "\n", "\"", "]", "\0", "z26"];
    let numbers: Vec<_> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
    let (mut rng, mut counted) = (StdRng::seed_from_u64(1), 0);
    for trial in 0..3000 {
        let anywhere = rng.random_range(0..text.len());
        let at = if trial % 2 == 0 { anywhere } else { *numbers.choose(&mut rng).unwrap() };
        let scrap = scraps.choose(&mut rng).unwrap();
        let name = format!("damaged{trial}");
        desk.write(&name, format!("{}{scrap}{}", &text[..at], &text[at + 1..]));
        let options = ReportOptions { html: trial % 50 == 0, ..ReportOptions::default() };
        let Ok(report) = Report::of_files(&[desk.path(&name)], &options) else { continue };
        assert!(report.to_string().contains(" games\n"));
        counted += 1;
    }
    assert!((100..2900).contains(&counted), "{counted} files were counted");
}

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Barrier,
    thread,
};

use pentad_records::{FileFormat, Reader, Writer};

use super::*;
use crate::{Claim, Database, Export, Games, Import, Labels, Transfer};

const CSV: &str = r#"index,key,label,value,depth,bound,text
0,f-20-20-a1--w,(null),0,0,none,""
1,r-15-15---b,(none),0,0,none,""
2,r-15-15-h8--w,(none),15,7,lower,"@BTXT@66b\n00far\bSay \"hi\" \\n\n花月"
3,r-15-15-h8-g7-b,W,-29990,12,exact,""
4,r-15-15-h8-g8-b,(none),-40,9,exact,"\=a, b; c"
5,r-15-15-h8--b,(44),0,0,exact,"After a pass"
"#;

fn import(book: &Book, name: &str, bytes: impl AsRef<[u8]>) -> anyhow::Result<Transfer> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    book.import(&folder.path().join(name), &Import::default())
}

fn book_from(name: &str, bytes: impl AsRef<[u8]>) -> Book {
    let book = empty();
    import(&book, name, bytes).unwrap();
    book
}

fn export(book: &Book, format: Export, top: Option<&Position>) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.export_to(&mut bytes, format, top).unwrap();
    bytes
}

#[test]
fn entries_survive_csv_and_db() {
    let db = export(&book_from("in.csv", CSV), Export::Db, None);
    let book = book_from("no extension", db);
    assert_eq!(String::from_utf8(export(&book, Export::Csv, None)).unwrap(), CSV);
    let moves = book.moves(&at("h8")).unwrap();
    let shown = moves.iter().map(|it| (it.twins.len(), it.entry.shown.display()));
    assert_eq!(Vec::from_iter(shown), [(4, "W11".into()), (4, "54%".into()), (0, ",".into())]);
    assert_eq!(book.entry(&at("h8")).unwrap().unwrap().comment, "Say \"hi\" \\n\n花月");
}

#[test]
fn a_csv_from_a_spreadsheet_reads_the_same() {
    let clean =
        "index,key,label,value,depth,bound,text\n0,r-15-15-h8--w,w,0,0,exact,\"a \\\"b\\\"\"";
    let saved = "\u{feff}Title\r\n\r\nIndex;Key;Label;Value;Depth;Bound;Text\r\n;;;;;;\r\n\
        0;R-15-15-H8--W;w;0;0;Exact;\"a \"\"b\"\"\"\r\n";
    assert_eq!(nodes(&book_from("a.csv", clean)), nodes(&book_from("b.csv", saved)));
    let with_returns = book_from("b.csv", saved.replace('\n', ""));
    assert_eq!(nodes(&book_from("a.csv", clean)), nodes(&with_returns));
    let error = import(&empty(), "a.csv", clean.replace("value,depth", "depth,value")).unwrap_err();
    assert!(format!("{error:#}").contains("in this order"), "{error:#}");
    let broken = saved.replace("a \"\"b", "a\r\n\r\n\"\"b") + "1;r-15-15-h8-g8-b;w;0;0;exact;c";
    let book = book_from("c.csv", broken);
    let comments = ["h8", "h8g8"].map(|moves| book.entry(&at(moves)).unwrap().unwrap().comment);
    assert_eq!(comments, ["a\n\n\"b\"", "c"]);
}

fn db_in_gbk() -> Vec<u8> {
    let text = encoding_rs::GBK.encode("黑棋必胜，这是花月开局的主要变化").0;
    let head = [1, 0, 0, 0, 5, 0, 2, 15, 15, 7, 7, 5 + text.len() as u8, 0, 255, 0, 0, 0, 0];
    [&head[..], &text].concat()
}

#[test]
fn an_old_raw_db_is_read_in_its_code_page() {
    let book = book_from("old.db", db_in_gbk());
    assert!(book.entry(&at("h8")).unwrap().unwrap().comment.starts_with("黑棋必胜"));
}

#[test]
fn a_damaged_file_adds_nothing() {
    let (db, book) = (export(&book_from("in.csv", CSV), Export::Db, None), empty());
    for length in (0..db.len() - 8).step_by(7) {
        assert!(import(&book, "cut.db", &db[..length]).is_err(), "{length}");
    }
    let error = import(&book, "bad.csv", CSV.replace("h8-g8", "h8-h8")).unwrap_err();
    assert!(format!("{error:#}").contains("line 6"), "{error:#}");
    assert_eq!(book.count().unwrap(), 0);
}

#[test]
fn results_comments_and_labels_survive_a_tree() {
    let book = empty();
    book.add_line(&at("h8i9j8")).unwrap();
    book.add_line(&at("h8h9")).unwrap();
    book.set_claim(&at("h8i9j8"), Claim::new(Claim::WIN, -29_992)).unwrap();
    book.set_claim(&at("h8h9"), Claim::new(Claim::UNDECIDED, 120)).unwrap();
    book.set_comment(&at("h8i9"), "Two\nlines]").unwrap();
    book.set_label(&at("h8i9"), "j8".parse().unwrap(), "best").unwrap();
    book.set_label(&at("h8i9"), "a2".parse().unwrap(), "far").unwrap();
    for (name, format) in [("a.lib", Export::Lib), ("a.sgf", Export::Sgf)] {
        let again = book_from(name, export(&book, format, None));
        assert_eq!(nodes(&again).len(), nodes(&book).len());
        for moves in ["h8i9", "h8h9", "h8i9j8"] {
            let [old, new] = [&book, &again].map(|book| {
                let mut entry = book.entry(&at(moves)).unwrap().unwrap();
                entry.labels.sort();
                entry
            });
            assert_eq!(old, new, "{name} {moves}");
        }
    }
}

#[test]
fn a_game_counts_once_however_often_it_comes() {
    let games = "(;SZ[15]RU[4]RE[B+];B[hh];W[ig])(;SZ[15]RU[4]RE[B+];B[hh];W[ig])
        (;SZ[15]RU[4]RE[W+];B[hh];W[gi])(;SZ[15]RU[4]RE[0];B[hh];W[hg])";
    let book = book_from("games.sgf", games);
    import(&book, "again.sgf", games).unwrap();
    book.merge(&book_from("copy.sgf", games)).unwrap();
    assert_eq!(book.games(&at("h8")).unwrap(), Games { count: 4, black: 2, draws: 1, white: 1 });
    assert_eq!(book.games(&at("h8g9")).unwrap(), Games { count: 3, black: 2, draws: 0, white: 1 });
}

#[test]
fn a_text_that_a_spreadsheet_has_spoilt_or_added_to_is_refused() {
    for text in [r#""Say \hi\"" now""""#, r#"Say \a," b\""""""#, r#""one","two""#, "one,two"] {
        let csv = format!("{}\n0,r-15-15-h8--w,w,0,0,exact,{text}", CSV.lines().next().unwrap());
        let error = format!("{:#}", import(&empty(), "a.csv", csv).unwrap_err());
        assert!(error.contains("spreadsheet"), "{text}: {error}");
    }
}

#[test]
fn a_save_takes_in_what_another_program_changed_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    book_from("in.csv", CSV).export(&path, Export::Db, None).unwrap();
    let [ours, theirs] = [0, 1].map(|_| Database::open(&path).unwrap());
    let loss = Claim::new(Claim::LOSS, 0);
    ours.book().set_claim(&at("h8g7"), loss).unwrap();
    ours.book().set_comment(&at("h8"), "Ours").unwrap();
    ours.book().delete(&on(Rule::Freestyle, 20, "a1")).unwrap();
    theirs.book().set_comment(&at("h8g7"), "Added").unwrap();
    theirs.book().set_comment(&at("h8g8"), "Corrected").unwrap();
    theirs.save().and_then(|_| ours.save()).unwrap();

    let saved = Database::open(&path).unwrap();
    let entries =
        ["h8", "h8g7", "h8g8"].map(|moves| saved.book().entry(&at(moves)).unwrap().unwrap());
    assert_eq!(entries[1].claim, loss);
    assert_eq!(entries.map(|entry| entry.comment), ["Ours", "Added", "Corrected"]);
    assert_eq!(saved.book().boards().unwrap(), [(Rule::Renju, Size::default())]);
}

#[test]
fn a_save_keeps_what_another_program_deleted_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    book_from("in.csv", CSV).export(&path, Export::Db, None).unwrap();
    let [ours, theirs] = [0, 1].map(|_| Database::open(&path).unwrap());
    let labelled = ours.book().entry(&at("h8")).unwrap().unwrap().labels;
    let far = labelled.iter().find(|(_, text)| text == "far").unwrap().0;
    ours.book().set_label(&at("h8"), "h9".parse().unwrap(), "ours").unwrap();
    theirs.book().set_label(&at("h8"), far, "").unwrap();
    theirs.book().delete(&at("h8g7")).unwrap();
    theirs.save().and_then(|_| ours.save()).unwrap();

    let saved = Database::open(&path).unwrap();
    let labels = saved.book().entry(&at("h8")).unwrap().unwrap().labels;
    let texts = BTreeSet::from_iter(labels.iter().map(|(_, text)| &**text));
    assert_eq!((texts, saved.book().entry(&at("h8g7")).unwrap()), (["b", "ours"].into(), None));
}

#[test]
fn programs_that_save_at_once_all_keep_their_edits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, points) = (folder.path().join("a.db"), ["a1", "b1", "c1", "d1", "e1", "f1"]);
    let all_ready = Barrier::new(points.len());
    thread::scope(|scope| {
        for point in points {
            scope.spawn(|| {
                let database = Database::open(&path).unwrap();
                database.book().set_comment(&at(point), point).unwrap();
                all_ready.wait();
                database.save().unwrap();
            });
        }
    });
    assert_eq!(Database::open(&path).unwrap().book().count().unwrap(), 6);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_db_leaves_out_the_boards_that_rapfi_refuses() {
    let book = empty();
    [22, 23].into_iter().for_each(|side| book.add(&on(Rule::Freestyle, side, "a1")).unwrap());
    let boards = |format| book_from("out", export(&book, format, None)).boards().unwrap().len();
    assert_eq!([Export::Db, Export::Csv].map(boards), [1, 2]);
    let notes = book.export_to(&mut Vec::new(), Export::Db, None).unwrap().notes;
    assert!(notes[0].contains("over 22"), "{notes:?}");
}

#[test]
fn a_db_and_a_library_are_saved_in_their_code_page_while_it_holds_their_texts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.db");
    fs::write(&path, db_in_gbk()).unwrap();
    let has = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
    for (comment, is_gbk) in [("白棋最强的防守", true), ("한국어", false)] {
        let database = Database::open(&path).unwrap();
        database.book().set_comment(&at("h8h9"), comment).unwrap();
        database.save().unwrap();
        let library = export(database.book(), Export::Lib, None);
        assert_eq!(has(&library, &encoding_rs::GBK.encode("黑棋必胜").0), is_gbk);
        assert_eq!(export(&book_from("a.lib", &library), Export::Lib, None), library);

        let saved = Database::open(&path).unwrap();
        assert_eq!(saved.notes().iter().any(|note| note.contains("read as GBK")), is_gbk);
        assert_eq!(saved.book().entry(&at("h8h9")).unwrap().unwrap().comment, comment);
    }
}

#[test]
fn a_label_that_may_be_a_name_is_a_result_only_if_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = "(;SZ[15]RU[4];B[hh];W[hg]LB[aa:a][ab:b][ac:c][ad:D][ae:L1][af:L2][ag:W*][ah:v35])";
    let tree = Reader::new().trees(sgf.as_bytes(), "").unwrap().next().unwrap().unwrap();
    for format in [FileFormat::Sgf, FileFormat::Lib] {
        let path = folder.path().join(format.to_string());
        let mut writer = Writer::new(format, fs::File::create(&path).unwrap()).unwrap();
        writer.write(&tree).and_then(|()| writer.finish()).unwrap();
        for (labels, results, note) in [
            (Labels::Plain, 0, None),
            (Labels::Certain, 2, Some("names: 5; `pentad book import --all-labels`")),
            (Labels::All, 7, Some("results: 7")),
        ] {
            let book = empty();
            let notes = book.import(&path, &Import { labels, ..Import::default() }).unwrap().notes;
            let moves = book.moves(&at("h8h9")).unwrap();
            assert_eq!(moves.iter().filter(|it| it.verdict.is_some()).count(), results, "{format}");
            assert_eq!(notes.len(), note.iter().len(), "{notes:?}");
            assert!(note.is_none_or(|note| notes[0].contains(note)), "{notes:?}");
        }
    }
}

#[test]
fn files_give_the_same_book_together_one_by_one_and_as_one() {
    let folder = tempfile::tempdir().unwrap();
    // The first is long enough that each later one is linked by itself.
    let mut games = vec![String::from_iter(('a'..='o').flat_map(|x| {
        ('a'..='g').map(move |y| format!("(;SZ[15]RU[4];B[hh];W[{x}{y}];B[hi];W[{y}j];B[{x}k])"))
    }))];
    games.extend(('a'..='e').map(|y| format!("(;SZ[15]RU[4]C[Game {y}];B[hi]LB[a{y}:W*])")));
    let paths = Vec::from_iter((0..=games.len()).map(|n| folder.path().join(format!("{n}.sgf"))));
    paths.iter().zip(&games).for_each(|(path, game)| fs::write(path, game).unwrap());
    fs::write(&paths[games.len()], "(;SZ[15]RU[4]C[Bad];B[aa])(;SZ[15];B[zz])").unwrap();

    let (together, one_by_one) = (empty(), empty());
    let imported = together.import_all(&paths, &Import::default()).unwrap();
    assert!(imported.files.len() == games.len() && imported.failure.is_some());
    games.iter().for_each(|game| drop(import(&one_by_one, "a.sgf", game).unwrap()));
    let as_one = book_from("all.sgf", games.concat());
    assert!(nodes(&together) == nodes(&as_one) && nodes(&one_by_one) == nodes(&as_one));
    let comment = as_one.entry(&at("")).unwrap().unwrap().comment;
    assert_eq!(comment, "Game a\n\nGame b\n\nGame c\n\nGame d\n\nGame e");
}

#[test]
fn numbered_moves_named_points_and_impossible_lengths_are_no_results() {
    for (labels, results) in [
        ("[aa:B7][ab:W8]", 0),
        ("[kh:K8][lh:L8][lf:L10]", 0),
        ("[aa:L2][ab:W3]", 0),
        ("[aa:W1/one][ab:W12/twelve]", 0),
        ("[aa:W9][lf:L10][kh:A1][ab:v2]", 3),
    ] {
        let book = book_from("a.sgf", format!("(;SZ[15]RU[4];B[hh];W[ig]LB{labels})"));
        let moves = book.moves(&at("h8i9")).unwrap();
        assert_eq!(moves.iter().filter(|it| it.verdict.is_some()).count(), results, "{labels}");
    }
}

#[test]
fn an_old_db_is_kept_once_and_again_only_when_its_guessed_texts_are_recoded() {
    let folder = tempfile::tempdir().unwrap();
    let [path, backup] = ["a.db", "a.db.2.bak"].map(|name| folder.path().join(name));
    fs::write(&path, db_in_gbk()).unwrap();
    for (comment, is_kept) in [("one", false), ("two", false), ("한국", true)] {
        let database = Database::open(&path).unwrap();
        database.book().set_comment(&at("a1"), comment).unwrap();
        database.save().unwrap();
        assert_eq!(backup.exists(), is_kept, "{comment}");
    }
}

#[test]
fn the_backup_of_a_db_without_a_signature_is_read_as_one() {
    assert!(
        nodes(&book_from("a.DB.12.bak", db_in_gbk())) == nodes(&book_from("a.db", db_in_gbk()))
    );
}

#[test]
fn a_stopped_import_keeps_the_files_before_the_one_that_it_is_at() {
    /// A file that may stop the import as its turn comes.
    struct Turn(PathBuf, Option<Control>);
    impl AsRef<Path> for Turn {
        fn as_ref(&self) -> &Path {
            self.1.iter().for_each(Control::stop);
            &self.0
        }
    }
    let (folder, options, book) = (tempfile::tempdir().unwrap(), Import::default(), empty());
    let turns = ["h8h9", "h8i9", "h8a1"].map(|moves| {
        fs::write(folder.path().join(moves), moves).unwrap();
        Turn(folder.path().join(moves), (moves == "h8i9").then(|| options.control.clone()))
    });
    let imported = book.import_all(&turns, &options).unwrap();
    assert!(format!("{:#}", imported.failure.unwrap()).ends_with("h8i9: it was stopped"));
    assert!(imported.files.len() == 1 && nodes(&book) == nodes(&book_from("a", "h8h9")));
}

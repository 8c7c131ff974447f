use std::{fs, path::Path, time::Duration};

use super::*;

fn files_in(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

fn cause<T: std::fmt::Debug>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.unwrap_err())
}

#[test]
fn a_file_that_is_no_book_or_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("text"), "my notes").unwrap();
    fs::write(path("empty"), "").unwrap();
    let foreign = rusqlite::Connection::open(path("foreign")).unwrap();
    foreign.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE t (x)").unwrap();
    let newer = Book::open_or_create(&path("newer")).unwrap();
    newer.connection.execute_batch("PRAGMA user_version = 3").unwrap();
    drop((foreign, newer));

    let before = files_in(folder.path());
    for name in ["text", "empty", "foreign"] {
        assert!(cause(Book::open_or_create(&path(name))).contains("not a Pentad book"), "{name}");
    }
    assert!(cause(Book::open_or_create(&path("newer"))).contains("version 3"));
    assert!(Book::open(&path("missing")).is_err());
    assert!(before == files_in(folder.path()));
}

#[test]
fn a_read_only_book_is_read_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a 100% 花月 #1.book");
    Book::open_or_create(&path).unwrap().set_comment(&at("h8"), "kept").unwrap();
    let before = files_in(folder.path());
    assert_eq!(Book::open(&path).unwrap().entry(&at("h8")).unwrap().unwrap().comment, "kept");

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let book = Book::open_or_create(&path).unwrap();
    assert_eq!(book.entry(&at("h8")).unwrap().unwrap().comment, "kept");
    assert!(cause(book.set_comment(&at("h8"), "lost")).contains("read-only"));
    assert!(before.len() == 1 && before == files_in(folder.path()));
}

#[test]
fn readers_work_beside_a_writer_and_a_second_writer_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [0, 1].map(|_| Book::open_or_create(&folder.path().join("b")).unwrap());
    other.set_patience(Duration::ZERO).unwrap();
    let meanwhile = || {
        one.add(&at("h8"))?;
        assert_eq!(other.count()?, 0);
        assert!(cause(other.add(&at("a1"))).contains("another program is writing"));
        Ok(())
    };
    one.write(meanwhile).unwrap();
    other.add(&at("a1")).unwrap();
    assert_eq!(one.count().unwrap(), 2);
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let book = Book::open_or_create(&folder.path().join("b")).unwrap();
    book.set_comment(&at("h8"), "kept").unwrap();
    let before = nodes(&book);
    book.connection.execute_batch("PRAGMA max_page_count = 1").unwrap();
    let error = cause(book.set_comment(&at("h8"), &"long ".repeat(10_000)));
    assert!(error.contains("the disk is full"), "{error}");
    assert_eq!(nodes(&book), before);
}

#[test]
fn a_new_book_inherits_nothing_from_a_killed_and_deleted_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let old = Book::open_or_create(&path("old")).unwrap();
    old.add(&at("h8")).unwrap();
    fs::copy(path("old-wal"), path("new-wal")).unwrap();
    assert_eq!(Book::open_or_create(&path("new")).unwrap().count().unwrap(), 0);
}

fn set_protected(path: &Path, is_protected: bool) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(is_protected);
    fs::set_permissions(path, permissions).unwrap();
}

fn comment(book: &Book, moves: &str) -> Option<String> {
    book.entry(&at(moves)).unwrap().map(|entry| entry.comment)
}

#[test]
fn a_reader_of_a_protected_book_sees_each_change_of_a_writer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b");
    Book::open_or_create(&path).unwrap().set_comment(&at("h8"), "first").unwrap();
    set_protected(&path, true);
    let reader = Book::open_or_create(&path).unwrap();
    set_protected(&path, false);
    assert!(reader.is_read_only() && comment(&reader, "h8").unwrap() == "first");

    let long = "long ".repeat(9000) + "text";
    Book::open_or_create(&path).unwrap().set_comment(&at("h8"), &long).unwrap();
    assert_eq!(comment(&reader, "h8").unwrap(), long);
    let writer = Book::open_or_create(&path).unwrap();
    writer.set_comment(&at("h8"), "in the log").unwrap();
    assert_eq!(comment(&reader, "h8").unwrap(), "in the log");
    drop(writer);
    assert_eq!(files_in(folder.path()).len(), 1);

    let overtaken = reader.read(|| Book::open_or_create(&path)?.set_comment(&at("h9"), &long));
    assert!(cause(overtaken).contains("try again"));
    // The reader kept the writer from removing its log, so the next reads take locks.
    assert_eq!((files_in(folder.path()).len(), comment(&reader, "h9").unwrap()), (3, long));
}

#[test]
fn a_copy_of_an_open_book_has_all_finished_work() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["a", "b"].map(|name| folder.path().join(name));
    let idle = Book::open_or_create(&path).unwrap();
    idle.set_comment(&at("h8"), "first").unwrap();
    Book::open_or_create(&path).unwrap().set_comment(&at("h8h9"), "second").unwrap();
    fs::copy(&path, &copy).unwrap();
    assert_eq!(comment(&Book::open(&copy).unwrap(), "h8h9").unwrap(), "second");
}

#[test]
fn a_merge_names_the_book_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let [healthy, damaged] = ["healthy", "damaged"].map(|name| folder.path().join(name));
    Book::open_or_create(&damaged).unwrap().add_line(&at("h8h9")).unwrap();
    let mut bytes = fs::read(&damaged).unwrap();
    bytes[4096..8192].fill(7);
    fs::write(&damaged, bytes).unwrap();
    let error =
        cause(Book::open_or_create(&healthy).unwrap().merge(&Book::open(&damaged).unwrap()));
    assert!(error.contains(&*damaged.to_string_lossy()) && !error.contains("healthy"), "{error}");
}

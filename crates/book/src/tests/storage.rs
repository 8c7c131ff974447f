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
    newer.connection.execute_batch("PRAGMA user_version = 2").unwrap();
    drop((foreign, newer));

    let before = files_in(folder.path());
    for name in ["text", "empty", "foreign"] {
        assert!(cause(Book::open_or_create(&path(name))).contains("not a Pentad book"), "{name}");
    }
    assert!(cause(Book::open_or_create(&path("newer"))).contains("version 2"));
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

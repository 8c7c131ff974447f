//! `version-1.book` is as 0.1.0 left it, after these:
//!
//! - an import of a library with the variations a (a1), b and c after h8 h9;
//! - an import of one with a lone `a` on i8 after h8 i9;
//! - in caro-exact, a comment on the five `d8c8e8i7f8i9g8i10h8`, and a `solve` of
//!   `d8c8e8i8f8i9g8i10h8`, which made that five "-M4 proved".

use std::fs;

use super::*;
use crate::{Claim, Standing};

const BOOK: &[u8] = include_bytes!("version-1.book");

fn assert_is_mended(book: &Book) {
    let before = on(Rule::CaroExact, 15, "d8c8e8i7f8i9g8i10");
    let best = book.moves(&before).unwrap().remove(0);
    let score = best.verdict.map(|it| (it.to_string(), it.standing));
    assert_eq!(
        (best.turn.to_string(), score),
        ("h8".into(), Some(("+M1".into(), Standing::Proved)))
    );

    assert!(book.moves(&at("h8h9")).unwrap().iter().all(|known| known.verdict.is_none()));
    assert!(book.entry(&at("h8h9")).unwrap().unwrap().labels.iter().any(|(_, text)| text == "a"));
    assert!(book.entry(&at("h8i9i8")).unwrap().unwrap().claim.is(Claim::WIN));
}

#[test]
fn an_old_book_is_read_as_mended_and_is_mended_by_its_first_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.book");
    fs::write(&path, BOOK).unwrap();
    let (reader, merged) = (Book::open(&path).unwrap(), empty());
    assert_is_mended(&reader);
    merged.merge(&reader).unwrap();
    assert_eq!(nodes(&merged), reader.read(|| Ok(nodes(&reader))).unwrap());
    assert!(fs::read(&path).unwrap() == BOOK);

    let writer = Book::open_or_create(&path).unwrap();
    assert!(writer.write::<()>(|| anyhow::bail!("undone")).is_err());
    assert_is_mended(&writer);
    writer.set_comment(&at("h8h9"), "New").unwrap();
    assert_eq!((writer.version().unwrap(), writer.relink().unwrap()), (2, 0));
    assert_is_mended(&reader);
    assert_eq!(reader.entry(&at("h8h9")).unwrap().unwrap().comment, "New");
}

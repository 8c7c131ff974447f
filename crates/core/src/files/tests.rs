use std::{collections::BTreeMap, fs, path::Path};

use anyhow::bail;

use super::*;

const SAMPLES: [(FileKind, &[u8]); 19] = [
    (FileKind::Book, b"SQLite format 3\0\x10\0"),
    (FileKind::Database, b"\x04\x22\x4d\x18\x64\x40"),
    (FileKind::Table, b"index,key,label,value,depth,bound,text\n"),
    (FileKind::Library, b"\xffRenLib\xff\x03\0"),
    (FileKind::Games, b"(;GM[4]SZ[15];B[hh])"),
    (FileKind::Strategy, b"PENTADST\x01"),
    (FileKind::Network, b"PENTADNN\x02"),
    (FileKind::Checkpoint, b"PENTADCP\x02"),
    (FileKind::Samples, b"PENTADSP\x02"),
    (FileKind::Results, br#"{"format":"pentad-match","version":1}"#),
    (FileKind::SavedGame, b"{\n  \"format\": \"pentad-game\"\n}"),
    (FileKind::Json, br#"{"version":1,"rule":"renju","size":"15","result":"win"}"#),
    (FileKind::Page, b"<!doctype html>\n<title>A Pentad review</title>"),
    (FileKind::Picture, b"<svg font-size=\"14\" text-anchor=\"middle\">\n</svg>"),
    (FileKind::Foreign, b"<svg><circle r=\"1\"/></svg>"),
    (FileKind::Foreign, br#"{"version":3,"sources":[]}"#),
    (FileKind::Log, b"25197 0.000 # format 1, pentad 0.1.0\n"),
    (FileKind::Text, b"Black has no forced win.\n"),
    (FileKind::Foreign, b"\x1f\x8b\x08\0\0"),
];

fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths.map(|path| (name(&path), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn only_a_file_of_the_same_kind_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for (old, bytes) in SAMPLES {
        fs::write(&path, bytes).unwrap();
        for (new, _) in SAMPLES {
            let is_fit = old == new || (old, new) == (FileKind::Text, FileKind::Log);
            assert_eq!(OutputFile::new(&path, new).is_ok(), is_fit, "{new} over {old}");
        }
    }
}

#[test]
fn games_are_known_however_they_are_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let overline = "a1a3b1b3c1c3e1e3f1f3d1h8h9\n";
    for text in ["My puzzles\r\n\r\n1. H8 I9\r\n", "z26y25\n", "0,0, 1,1\n", "empty\n", overline] {
        fs::write(&path, text).unwrap();
        assert_eq!(
            FileKind::of_file(&path, FileKind::Text).unwrap(),
            Some(FileKind::Games),
            "{text}"
        );
    }
    fs::write(&path, "h8 i9\nh8 h8\n").unwrap();
    assert!(OutputFile::new(&path, FileKind::Text).unwrap().write(b"No win").unwrap().is_some());
}

#[test]
fn each_collection_that_differs_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    let output = OutputFile::new(&folder.path().join("a"), FileKind::Games).unwrap();
    let kept = ["h8", "h8", "h9", "h8", "h9", "h7"].map(|it| output.write(it.as_bytes()).unwrap());
    assert_eq!(kept.map(|it| it.is_some()), [false, false, true, true, true, true]);
    output.without_backup().write(b"h6").unwrap();
    let all = [("a", "h6"), ("a.1.bak", "h8"), ("a.2.bak", "h9")];
    assert_eq!(files_in(folder.path()), all.map(|(name, text)| (name.into(), text.into())).into());
}

#[test]
fn a_text_is_kept_unless_only_the_solvers_effort_differs() {
    let folder = tempfile::tempdir().unwrap();
    let output = OutputFile::new(&folder.path().join("a"), FileKind::Text).unwrap();
    let texts = ["My notes.\n", "No win.\n2 nodes in 0.001s\n", "No win.\n31 nodes in 0.020s\n"];
    texts.iter().for_each(|text| drop(output.write(text.as_bytes()).unwrap()));
    let all = [("a", texts[2]), ("a.1.bak", texts[0])];
    assert_eq!(files_in(folder.path()), all.map(|(name, text)| (name.into(), text.into())).into());
}

#[test]
fn a_file_that_changed_since_the_check_is_checked_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let output = OutputFile::new(&path, FileKind::Games).unwrap();
    fs::write(&path, "PENTADST1").unwrap();
    assert!(format!("{:#}", output.write(b"h8").unwrap_err()).contains("holds a strategy"));
    assert_eq!(files_in(folder.path()), [("a".into(), "PENTADST1".into())].into());
}

#[test]
fn an_unfinished_write_has_no_name_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let output = OutputFile::new(&folder.path().join("a"), FileKind::Games).unwrap();
    output.write(b"h8").unwrap();
    let before = files_in(folder.path());
    let failed = output.write_with::<()>(|stream| {
        stream.write_all(&[b'x'; 1 << 16])?;
        assert!(cfg!(windows) || files_in(folder.path()) == before);
        bail!("stopped")
    });
    assert!(failed.is_err());
    assert_eq!(files_in(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, hard, plain] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("a", &link).unwrap();
    let output = OutputFile::new(&link, FileKind::Text).unwrap();
    output.write(b"old words").unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    output.write(b"new words").unwrap();
    assert_eq!((mode(&file), fs::read(&file).unwrap()), (0o640, b"new words".into()));

    fs::hard_link(&file, &hard).unwrap();
    assert!(OutputFile::apart_from(&link, FileKind::Text, [&hard]).is_err());
    fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
    assert!(format!("{:#}", output.write(b"x").unwrap_err()).contains("write-protected"));
}

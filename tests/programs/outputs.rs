//! No command's output costs the user a file.

use std::{collections::BTreeMap, fs, path::Path};

use crate::launch::{Launch, pentad_in};

const WIN: &str = "h8a1i8a15j8o1";
/// Each kind of file, and the commands that write it to the name that follows them.
const WRITERS: [(&str, &[&str]); 10] = [
    ("book", &["book edit h8 --comment mine --book"]),
    ("db", &["book export --book source --to db --overwrite -o"]),
    ("csv", &["book export --book source --to csv --overwrite -o"]),
    ("strategy", &["prove WIN -j 1 --memory 16MB -o"]),
    ("lib", &["convert WIN --to lib -o", "book export --book source --to lib --overwrite -o"]),
    (
        "games",
        &[
            "convert WIN --to sgf -o",
            "convert WIN --to psq -o",
            "convert WIN --to sav -o",
            "convert WIN --to offset -o",
            "solve WIN --memory 16MB --sgf -o",
            "openings -n 1 --nodes 100 --tolerance 50 -o",
        ],
    ),
    ("json", &["solve WIN --memory 16MB --json -o"]),
    (
        "text",
        &[
            "show WIN -o",
            "solve WIN --memory 16MB --all -o",
            "solve h8a1i8a15j8 --memory 16MB --vcf --defend --why -o",
            "solve two.txt --memory 16MB --vcf --all -o",
            "solve two.txt --memory 16MB -o",
        ],
    ),
    ("svg", &["show WIN --svg -o"]),
    ("html", &["analyze h8i9 --nodes 50 --html"]),
];

fn run(folder: &Path, command: &str, file: &str) -> Result<(), String> {
    pentad_in(folder, &command.replace("WIN", WIN)).arg(file).run().result().map(drop)
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect()
}

#[test]
fn an_output_replaces_only_an_unprotected_file_of_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("two.txt"), format!("{WIN}\n{WIN}\n")).unwrap();
    run(folder, "book edit h8h9 --comment mine --book", "source").unwrap();
    for (kind, commands) in WRITERS {
        for command in commands.iter().chain(commands) {
            run(folder, command, kind).expect(command);
        }
    }
    let before = files_in(folder);
    for (kind, commands) in &WRITERS[1..] {
        for (other, _) in WRITERS.iter().filter(|(other, _)| other != kind) {
            let refusal = run(folder, commands[0], other).expect_err(commands[0]);
            assert!(refusal.contains("it holds"), "{kind} over {other}: {refusal}");
        }
    }
    for (kind, commands) in &WRITERS[1..] {
        let mut permissions = fs::metadata(folder.join(kind)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.join(kind), permissions).unwrap();
        for command in *commands {
            assert!(run(folder, command, kind).unwrap_err().contains("write-protected"));
        }
    }
    assert!(files_in(folder) == before);
}

#[test]
fn a_replaced_library_is_kept_unless_it_is_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "convert h8i9 -o", "study.lib").unwrap();
    let study = fs::read(folder.join("study.lib")).unwrap();
    for _ in 0..2 {
        run(folder, "solve WIN --memory 16MB -o", "study.lib").unwrap();
    }
    let files = files_in(folder);
    assert_eq!(files.keys().collect::<Vec<_>>(), ["study.lib", "study.lib.1.bak"]);
    assert_eq!(files["study.lib.1.bak"], study);
}

#[test]
fn outputs_are_checked_before_a_book_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["solve WIN -o", "prove WIN -o", "analyze WIN --html"] {
        let command = command.replace("WIN", "WIN --book new.book");
        assert!(run(folder.path(), &command, "no/file").unwrap_err().contains("no such folder"));
        assert!(files_in(folder.path()).is_empty(), "{command}");
    }
}

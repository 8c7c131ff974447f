//! `9ce7528/` holds what the programs of that commit wrote, in each format or version that was new
//! since `files/`. The larger files are gzipped, and none is edited. `browser.json` is what its
//! board stored, which the browser tests open.

use std::{fs, io, path::Path};

use flate2::read::GzDecoder;
use pentad::{
    engine::Network,
    game::{Move, Rule, format_moves},
    records::{Reader, Tree},
};
use pentad_core::eval::Trainable;
use pentad_lab::training::samples::Shelf;
use serde_json::Value;

use crate::{
    launch::{Folder, Launch},
    stored::{assert_extends, json, same_type},
};

/// A folder with these files, unpacked.
fn folder_with(names: &[&str]) -> Folder {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/9ce7528");
    let folder = Folder::new();
    for name in names {
        let mut copy = fs::File::create(folder.path(name)).unwrap();
        match fs::File::open(stored.join(format!("{name}.gz"))) {
            Ok(packed) => io::copy(&mut GzDecoder::new(packed), &mut copy),
            Err(_) => io::copy(&mut fs::File::open(stored.join(name)).unwrap(), &mut copy),
        }
        .unwrap();
    }
    folder
}

#[test]
fn a_study_keeps_its_variations_comments_and_labels() {
    let folder = folder_with(&["study.sgf", "study.lib", "game.sav"]);
    let open = |name| Reader::new().open_trees(folder.path(name)).unwrap().next().unwrap().unwrap();
    let line = |tree: &Tree, node| format_moves(&tree.record_at(node).unwrap().moves);
    for tree in [open("study.sgf"), open("study.lib")] {
        assert_eq!(tree.rule(), Rule::Renju);
        assert_eq!(
            Vec::from_iter(tree.leaves().map(|end| line(&tree, end))),
            ["h8h9i9", "h8i9j10"]
        );
        let centre = tree.find(&Move::parse_line("h8").unwrap()).unwrap();
        assert_eq!(tree.comment(centre).unwrap(), "Centre 天元");
        assert_eq!(tree.comment(tree.end()).unwrap(), "Kagetsu");
        assert_eq!(Vec::from_iter(tree.labels(centre)), [("h9".parse().unwrap(), "A")]);
    }
    let game = open("game.sav");
    assert_eq!(line(&game, game.end()), "h8h9i9");
}

#[test]
fn a_saved_game_resumes_from_its_setup() {
    let folder = folder_with(&["saved-game.json"]);
    let mut saved = json(&folder.read("saved-game.json"));
    folder.pentad("play --resume saved-game.json --save again.json").run().success();
    let again = json(&folder.read("again.json"));
    saved["version"] = again["version"].clone();
    assert_extends(&again, &saved, Value::eq, "");
    assert_eq!(again["actions"], saved["actions"]);
}

#[test]
fn proofs_from_a_setup_hold() {
    for (name, verdict) in [
        ("proof.json", "Black wins with j8"),
        ("solutions.json", "Black wins with g8 or k8"),
        ("defence.json", "White loses by each of 114 moves"),
    ] {
        let text = folder_with(&[name]).pentad(&format!("verify {name}")).run().success();
        assert!(text.contains(verdict), "{text}");
    }
}

#[test]
fn a_strategy_holds_and_unfolds_to_the_same_lines() {
    let folder = folder_with(&["win.strategy", "win.pos"]);
    let text = folder.pentad("verify win.strategy").run().success();
    assert!(
        text.contains("after h8a1i8a15") && text.contains("136 stored moves (1 quiet)"),
        "{text}"
    );
    assert_eq!(
        folder.pentad("convert win.strategy --to pos").run().success(),
        folder.read("win.pos")
    );
}

/// `book.jsonl` has the pages that `book show --json` gave.
#[test]
fn a_book_and_its_export_show_what_they_did() {
    let folder = folder_with(&["study.book", "study.db", "book.jsonl"]);
    folder.pentad("book import study.db --book imported.book").run().success();
    let show = |moves, book| {
        folder.pentad(&format!("book show {moves} --rule renju --json --book {book}")).run().json()
    };
    let lines = ["h8", "h8h9", "h8h9i9", "h8i9", "h8a1i8a15j9o1j10o15"];
    for (moves, old) in lines.into_iter().zip(folder.read("book.jsonl").lines().map(json)) {
        let (page, imported) = (show(moves, "study.book"), show(moves, "imported.book"));
        assert_extends(&page, &old, Value::eq, moves);
        for (page, key) in [(&page, "moves"), (&page, "best_line"), (&imported, "moves")] {
            assert_eq!(page[key].as_array().unwrap().len(), old[key].as_array().unwrap().len());
        }
        for key in ["comment", "labels", "result"] {
            assert_eq!(imported[key], old[key], "{moves}");
        }
    }
}

/// The values are the search's, which may improve.
#[test]
fn analyses_keep_their_fields_and_their_types() {
    for (name, arguments) in [
        ("analysis.json", "--black h8,i9 --white a1 --to-move white --lines 2 --nodes 2000"),
        ("review.json", "h8passi8a2j8a3k8a5l8 --from 7 --nodes 2000"),
        ("opening.json", "h8h9j10 --opening soosorv-8 --nodes 500"),
    ] {
        let folder = folder_with(&[name]);
        let new = folder.pentad(&format!("analyze --json {arguments}")).run().json();
        let mut old = json(&folder.read(name));
        // The fields of an action depend on its kind, and their order on the search.
        if let Some(Value::Array(actions)) = old.get_mut("actions") {
            actions.truncate(1);
        }
        assert_extends(&new, &old, same_type, name);
    }
}

/// A task that does not search must also give the same values.
#[test]
fn requests_get_the_answers_that_they_got() {
    let folder = folder_with(&["requests.jsonl", "answers.jsonl", "study.book"]);
    let out =
        folder.pentad("serve --book study.book").feed(folder.read("requests.jsonl")).success();
    let answers = Vec::from_iter(out.lines().map(json));
    for old in folder.read("answers.jsonl").lines().map(json) {
        let id = old["id"].as_str().unwrap();
        let new = answers.iter().rfind(|answer| answer["id"] == id).expect(id);
        let is_fixed = ["status", "opening", "read", "convert", "library", "cancel"].contains(&id);
        assert_extends(new, &old, if is_fixed { Value::eq } else { same_type }, id);
    }
}

#[test]
fn a_network_its_games_and_its_checkpoint_resume_to_the_same_result() {
    let folder = folder_with(&["first.pnn", "games.samples", "training.checkpoint"]);
    let checksum = |name| Network::load(folder.path(name)).unwrap().checksum();
    assert_eq!(checksum("first.pnn"), 0xbb80_b7ac);

    let games = Shelf::of(&[folder.path("games.samples")]).unwrap().read_all().unwrap();
    assert_eq!(games.iter().map(|game| game.scored_positions()).sum::<usize>(), 302);
    assert!(games.len() == 2 && games.iter().all(|game| game.outcome.is_some()));
    assert!(games.iter().flat_map(|game| &game.moves).any(|step| step.choices.len() > 1));

    let text = folder.pentad("train --folder . --from first.pnn --epochs 1").run().success();
    assert!(text.contains("the checkpoint has 1 of the epochs already"), "{text}");
    assert_eq!(checksum("trained.pnn"), 0xe803_2fc7);
}

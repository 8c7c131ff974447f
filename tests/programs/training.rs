//! The training loop through the command line, at a tiny scale.

use std::{
    fs,
    path::{Path, PathBuf},
};

use pentad::{
    engine::{Engine, Network, Query, Settings},
    game::{Position, Rule, Size},
};
use pentad_core::eval::Trainable;
use pentad_core::files::{FileKind, OutputFile};
use pentad_lab::training::{
    samples::{SampleGame, Shelf},
    trainer::{Trainer, TrainingEvent},
};

use crate::launch::{Launch, pentad_in};

/// Runs `pentad` in `folder`, and returns its stdout, or its stderr if it fails.
fn pentad(folder: &Path, arguments: &str) -> Result<String, String> {
    pentad_in(folder, arguments).run().result()
}

fn games(path: PathBuf) -> Vec<SampleGame> {
    Shelf::of(&[path]).unwrap().read_all().unwrap()
}

#[test]
fn a_generation_goes_from_self_play_to_a_network_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join("runs").join(name);
    let run =
        "train --generations 1 --from seed --games 16 --nodes 60 --pairs 2 --epochs 2 --size 9";
    pentad(folder.path(), run).unwrap();
    let played = games(file("generation-1.samples"));
    assert_eq!(played.len(), 16);
    assert!(played.iter().all(|game| game.size.area() == 81 && game.outcome.is_some()));
    assert!(played.iter().all(|game| game.moves.iter().any(|step| !step.choices.is_empty())));
    assert!(fs::read(file("best.pnn")).unwrap() == fs::read(file("generation-1.pnn")).unwrap());

    fs::remove_file(file("training.checkpoint")).unwrap();
    pentad(folder.path(), run).unwrap();
    assert!(!file("training.checkpoint").exists(), "a finished generation ran again");
    assert!(pentad(folder.path(), "train --size 15").unwrap_err().contains("none of the 16 games"));

    let trainer =
        Trainer { start: None, epochs: 12, rate: 0.02, seed: 0, jobs: 2, draws_only: false };
    let train = || {
        let (shelf, mut losses) = (Shelf::of(&[file("")]).unwrap(), Vec::new());
        let network = trainer.train(&shelf, &file("training.checkpoint"), &mut |event| {
            if let TrainingEvent::Epoch { training, .. } = event {
                losses.push(training.prior / training.moves as f64);
            }
            Ok(())
        });
        (network.unwrap(), losses)
    };
    let ((network, losses), (resumed, later_losses)) = (train(), train());
    assert!(losses.len() == 12 && losses[11] < losses[0] - 0.2, "{losses:?}");
    assert_eq!((resumed.checksum(), later_losses), (network.checksum(), vec![]));

    let mut settings = Settings::default();
    settings.network = network;
    let mut position = Position::new(Rule::Freestyle, Size::default());
    position.play(Size::default().centre()).unwrap();
    let report = Engine::new(settings).search(&position, &Query::nodes(500)).unwrap();
    assert!(position.is_legal(report.best_move()) && report.draw_chance().is_some());
}

#[test]
fn a_folder_holds_one_run_whose_best_network_never_steps_back() {
    let folder = tempfile::tempdir().unwrap();
    let train = |more| {
        let tiny = "train --folder seed --games 4 --nodes 30 --pairs 1 --epochs 1";
        pentad(folder.path(), &format!("{tiny} --generations {more}"))
    };
    let file = |name| folder.path().join("seed").join(name);
    train("1 --from seed --size 8").unwrap();
    Network::default()
        .save(&OutputFile::new(&file("generation-2.pnn"), FileKind::Network).unwrap())
        .unwrap();
    train("1 --from seed --size 8").unwrap();
    for (other_run, cause) in [
        ("3 --from seed/generation-2.pnn --size 8", "from another network"),
        ("3 --from seed --size 8 --seed 5", "--seed 0, no --rule and --size 8"),
        ("3 --from seed --size 8 --rule renju", "holds a run with"),
        ("3 --from seed", "holds a run with"),
    ] {
        let error = train(other_run).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(Network::load(file("best.pnn")).unwrap().checksum(), Network::default().checksum());
}

#[test]
fn games_of_other_settings_do_not_pass_for_a_runs_own() {
    let folder = tempfile::tempdir().unwrap();
    for settings in ["--nodes 30", "--nodes 31", "--nodes 30 --network seed", "--nodes 30"] {
        pentad(folder.path(), &format!("selfplay --games 1 --size 8 {settings}")).unwrap();
    }
    assert_eq!(games(folder.path().join("runs")).len(), 3);
}

#[test]
fn shards_and_a_resumed_run_give_the_games_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let play =
        |more| pentad(folder.path(), &format!("selfplay --nodes 60 --seed 3 {more}")).unwrap();
    play("--games 8 --out whole.samples");
    play("--games 3 --shard 1/2");
    let shard = folder.path().join("runs/seed-3-shard-1-of-2.samples");
    let begun = fs::read(&shard).unwrap();
    play("--games 8 --shard 1/2");
    assert!(fs::read(&shard).unwrap().starts_with(&begun) && games(shard).len() == 4);
    play("--games 8 --shard 2/2 --jobs 1");
    let [whole, shards] = ["whole.samples", "runs"].map(|name| games(folder.path().join(name)));
    assert_eq!((whole.len(), &whole), (8, &shards));
}

#[test]
fn another_seed_keeps_the_network_and_the_checkpoint_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join("runs").join(name)).ok();
    let kept =
        |end: &str| ["trained.pnn", "training.checkpoint"].map(|it| read(&format!("{it}{end}")));
    pentad(folder.path(), "selfplay --games 2 --nodes 30 --size 8").unwrap();
    pentad(folder.path(), "train --epochs 1").unwrap();
    let first = kept("");
    pentad(folder.path(), "train --epochs 1").unwrap();
    assert!(kept(".1.bak") == [None, None]);
    let said = pentad(folder.path(), "train --epochs 1 --seed 1").unwrap();
    assert!(kept(".1.bak") == first && kept("") != first);
    assert_eq!(said.matches(".1.bak").count(), 2, "{said}");
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "Some notes that took all day.").unwrap();
    for (arguments, cause) in [
        ("selfplay --out notes", "it holds plain text"),
        ("train --out notes", "it holds plain text"),
        ("train --out runs", "it is a folder"),
        ("train --out nowhere/new.pnn", "no such folder"),
        ("train notes", "not a Pentad sample file"),
        ("bench --network notes", "not a Pentad network"),
        ("train", "no games to learn from"),
        ("train --from seed --draws-only", "needs a trained network"),
        ("tune --test count_base=9 --sprt 5,0", "must be below"),
        ("tune --test count_base=9 --alpha 0.5", "below 0.5"),
        ("tune --only count,nope", "starts with nope"),
        ("tune nope=500", "no parameter has that name"),
        ("tune --screen --out notes", "it holds no screen"),
        ("tune --screen --out runs", "not a regular file"),
        ("tune --screen count_base=8 count_base=9", "given twice"),
        ("tune --screen --base count_base=8 count_base=8", "is 8 already"),
        ("tune --screen moves_to_go=5", "give --game"),
        ("tune --test", "both players are the same"),
        ("tune --only moves_to_go", "give --game"),
        ("tune --test moves_to_go=5", "give --game"),
        ("tune futility_slope=-5", "takes a whole number"),
    ] {
        let error = pentad(folder.path(), arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read(folder.path().join("notes")).unwrap(), b"Some notes that took all day.");
}

#[test]
fn generations_refuse_bad_files_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let runs = folder.path().join("runs");
    let run = "train --generations 1 --games 1 --nodes 30 --size 8";
    let error = pentad(folder.path(), &format!("{run} typo.samples")).unwrap_err();
    assert!(error.contains("cannot read typo.samples"), "{error}");
    fs::write(runs.join("training.checkpoint"), "notes").unwrap();
    let error = pentad(folder.path(), run).unwrap_err();
    assert!(error.contains("not a Pentad checkpoint"), "{error}");
    assert_eq!(games(runs), []);
}

#[test]
fn the_clock_is_tuned_only_in_games_on_a_clock() {
    let folder = tempfile::tempdir().unwrap();
    for (effort, has_clock) in [("--nodes 30", false), ("--game 1ms", true)] {
        let tuned = pentad(folder.path(), &format!("tune --pairs 1 --size 8 {effort}")).unwrap();
        assert_eq!(tuned.contains("moves_to_go"), has_clock, "{tuned}");
    }
}

#[test]
fn with_a_rule_the_values_include_its_offsets() {
    let folder = tempfile::tempdir().unwrap();
    let row = |rest: &str| {
        let list = pentad(folder.path(), &format!("tune --list{rest}")).unwrap();
        let row = list.lines().find(|row| row.starts_with("moves_to_go")).unwrap();
        (row.split_whitespace().nth(1).unwrap().to_string(), row.ends_with("+4 in caro-exact"))
    };
    assert_eq!(row(""), ("16".into(), true));
    assert_eq!(row(" --rule caro"), ("26".into(), false));
    assert_eq!(row(" --rule caro moves_to_go=5"), ("5".into(), false));
    let same = pentad(folder.path(), "tune --test --rule caro --game-nodes 100 moves_to_go=26");
    assert!(same.unwrap_err().contains("both players are the same"));
}

#[test]
fn tuning_moves_only_the_chosen_parameters() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune --pairs 3 --nodes 50 --size 8 --only count futility_slope=70";
    let tuned = pentad(folder.path(), tune).unwrap();
    assert!(tuned.starts_with("futility_slope=70 "), "{tuned}");
    let names: Vec<_> =
        tuned.split_whitespace().map(|word| word.split('=').next().unwrap()).collect();
    assert_eq!(names[1..], ["count_base", "count_slope", "count_at_principal"]);
    let test = pentad(
        folder.path(),
        &format!("tune --test --pairs 2 --nodes 50 --size 8 {}", tuned.trim()),
    );
    assert!(test.unwrap().contains("in 4 games"));
}

#[test]
fn a_screen_that_is_cut_short_or_sharded_measures_the_same_as_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let screen = |rest: &str| {
        let factors = "tune --screen --nodes 50 --size 8 count_base=9 surprise_base=64";
        // The times vary.
        let without_cost = |row: &str| row.split_whitespace().take(6).collect::<Vec<_>>().join(" ");
        let table = pentad(folder.path(), &format!("{factors} {rest}"))?;
        Ok::<_, String>(table.lines().map(without_cost).collect::<Vec<_>>())
    };
    let whole = screen("--pairs 8").unwrap();
    assert!(whole.len() == 4 && whole[3].starts_with("16 games"), "{whole:?}");

    screen("--pairs 5 --shard 1/2 --out one").unwrap();
    let text = fs::read_to_string(folder.path().join("one")).unwrap();
    fs::write(folder.path().join("one"), &text[..text.len() - 20]).unwrap();
    assert!(
        screen("--pairs 8 --shard 1/2 --out one").unwrap().last().unwrap().starts_with("8 games")
    );
    assert_eq!(screen("--pairs 8 --shard 2/2 --out two --merge one").unwrap(), whole);
    assert_eq!(screen("--report --merge one --merge two --merge one").unwrap(), whole);
    let refusal = |rest| screen(rest).unwrap_err();
    assert!(refusal("--seed 1 --out one").contains("differs in the seed (0, not 1)"));
    assert!(
        refusal("--rule caro-exact --out one")
            .contains("differs in the rule (any, not caro-exact)")
    );
    assert!(refusal("--base iir=0 --out one").contains("(defaults, not defaults iir=0)"));

    let text = fs::read_to_string(folder.path().join("one")).unwrap();
    let resaved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    fs::write(folder.path().join("one"), resaved).unwrap();
    assert_eq!(screen("--report --merge one --merge two").unwrap(), whole);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("one"), &utf16).unwrap();
    assert!(refusal("--pairs 9 --out one").contains("holds no screen"));
    assert_eq!(fs::read(folder.path().join("one")).unwrap(), utf16);
    fs::write(folder.path().join("one"), text.replace("\"signature\":", "\"signature\":1"))
        .unwrap();
    assert!(refusal("--out one").contains("differs in the search"));
    fs::write(folder.path().join("one"), r#"{"screen_version":2}"#).unwrap();
    assert!(refusal("--out one").contains("format version 2"));
}

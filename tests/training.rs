//! The training loop through the command line, at a tiny scale.

use std::{fs, path::Path, process::Command};

use pentad::{
    engine::{Engine, Network, Query, Settings},
    game::{Position, Rule, Size},
};
use pentad_core::eval::Trainable;
use pentad_lab::training::samples;

/// Runs `pentad` in `folder`, and returns its stdout, or its stderr if it fails.
fn pentad(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentad"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_generation_goes_from_self_play_to_a_network_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        "train --generations 1 --from seed --games 40 --nodes 100 --pairs 2 --epochs 2 --size 9";
    let first = pentad(folder.path(), run).unwrap();
    assert!(
        first.contains("40 new games") && first.contains("epoch 2") && first.contains("is kept")
    );
    assert!(
        !pentad(folder.path(), run).unwrap().contains("epoch"),
        "a finished generation ran again"
    );

    assert!(pentad(folder.path(), "train --size 15").unwrap_err().contains("none of the 40 games"));

    let log =
        pentad(folder.path(), "train --from seed --epochs 12 --rate 0.02 --out new.pnn").unwrap();
    let prior_loss = |epoch: &str| -> f64 {
        let line = log.lines().find(|line| line.starts_with(epoch)).unwrap();
        line.split("priors ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap()
    };
    assert!(prior_loss("epoch 12:") < prior_loss("epoch 1:") - 0.2, "{log}");

    // The same run again finds its last checkpoint.
    let again =
        pentad(folder.path(), "train --from seed --epochs 12 --rate 0.02 --out again.pnn").unwrap();
    assert!(again.contains("has 12 of the epochs") && !again.contains("epoch 12"), "{again}");
    let [new, again] = ["new.pnn", "again.pnn"].map(|name| folder.path().join(name));
    assert!(fs::read(&new).unwrap() == fs::read(again).unwrap());

    let mut settings = Settings::default();
    settings.network = Network::load(&new).unwrap();
    let mut position = Position::new(Rule::Renju, Size::default());
    position.play(Size::default().centre()).unwrap();
    assert!(position.is_legal(
        Engine::new(settings).search(&position, &Query::nodes(500)).unwrap().best_move()
    ));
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
    Network::default().save(&file("generation-2.pnn")).unwrap();
    train("1 --from seed --size 8").unwrap();
    for (other_run, cause) in [
        ("3 --size 8", "from another network"),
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
    for settings in ["--nodes 30", "--nodes 31", "--nodes 30 --network seed"] {
        let log = pentad(folder.path(), &format!("selfplay --games 1 --size 8 {settings}"));
        assert!(log.unwrap().contains("1 new games"), "{settings}");
    }
}

#[test]
fn shards_and_a_resumed_run_give_the_games_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let play =
        |more| pentad(folder.path(), &format!("selfplay --nodes 60 --seed 3 {more}")).unwrap();
    play("--games 8 --out whole.samples");
    play("--games 3 --shard 1/2");
    let resumed = play("--games 8 --shard 1/2");
    assert!(resumed.contains("2 games were there") && resumed.contains("2 new games"));
    play("--games 8 --shard 2/2 --jobs 1");
    let [whole, shards] = ["whole.samples", "runs"]
        .map(|name| samples::Shelf::of(&[folder.path().join(name)]).unwrap().read_all().unwrap());
    assert_eq!((whole.len(), &whole), (8, &shards));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "Some notes that took all day.").unwrap();
    for (arguments, cause) in [
        ("selfplay --out notes", "not a Pentad sample file"),
        ("train --out notes", "not a Pentad network"),
        ("train --out runs", "it is a folder"),
        ("train --out nowhere/new.pnn", "its folder does not exist"),
        ("train notes", "not a Pentad sample file"),
        ("bench --network notes", "not a Pentad network"),
        ("train", "no games to learn from"),
        ("tune --only razor,nope", "starts with nope"),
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
    assert_eq!(samples::Shelf::of(&[runs]).unwrap().read_all().unwrap(), []);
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
fn tuning_moves_only_the_chosen_parameters() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune --pairs 3 --nodes 50 --size 8 --only razor futility_slope=70";
    let tuned = pentad(folder.path(), tune).unwrap();
    assert!(tuned.starts_with("futility_slope=70 "), "{tuned}");
    let names: Vec<_> =
        tuned.split_whitespace().map(|word| word.split('=').next().unwrap()).collect();
    assert_eq!(names[1..], ["razor_base", "razor_slope", "razor_rise", "razor_rise_slope"]);
    let test = pentad(
        folder.path(),
        &format!("tune --test --pairs 2 --nodes 50 --size 8 {}", tuned.trim()),
    );
    assert!(test.unwrap().contains("in 4 games"));
}

//! `training/` holds a run's folder as 0.1.0 left it: its built-in network, one game of renju on
//! 5×5, and the checkpoint of one epoch on that game.

use std::{fs, io, path::Path};

use flate2::read::GzDecoder;
use pentad::{
    engine::{Engine, Network, Query, Settings},
    game::{Position, Rule, Size, parse_moves},
};
use pentad_core::{
    board::Board,
    eval::{Evaluator, Kernel, Trainable},
};
use pentad_lab::training::samples::{SampleGame, Shelf};
use tempfile::TempDir;

use crate::launch::{Launch, pentad_in};

fn run_folder() -> TempDir {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/training");
    let folder = TempDir::new().unwrap();
    for name in ["generation-0.pnn", "generation-1.samples", "generations.json"] {
        fs::copy(stored.join(name), folder.path().join(name)).unwrap();
    }
    let packed = fs::File::open(stored.join("training.checkpoint.gz")).unwrap();
    let mut checkpoint = fs::File::create(folder.path().join("training.checkpoint")).unwrap();
    io::copy(&mut GzDecoder::new(packed), &mut checkpoint).unwrap();
    folder
}

fn pentad(folder: &TempDir, arguments: &str) {
    pentad_in(folder, arguments).run().success();
}

fn games(folder: &TempDir) -> Vec<SampleGame> {
    Shelf::of(&[folder.path().to_owned()]).unwrap().read_all().unwrap()
}

#[test]
fn a_network_gives_its_old_outputs_with_every_kernel() {
    let network = Network::load(run_folder().path().join("generation-0.pnn")).unwrap();
    // For each rule and position: the value, its fall and rise, and the priors of g7 and e3.
    let expected = [
        [[175, 48, 67, 782, -8215], [203, 17, 25, -1614, -1978]],
        [[266, 49, 70, 775, -6528], [191, 17, 25, -829, -944]],
        [[-52, 67, 72, 1, -8692], [403, 21, 31, -941, -2580]],
        [[114, 20, 22, 18, -3539], [87, 10, 10, -407, -5296]],
        [[78, 13, 19, -528, -3815], [59, 7, 7, 22, -4619]],
    ];
    let position = |rule, moves| {
        Position::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
    };
    for kernel in Kernel::available() {
        for (&rule, expected) in Rule::ALL.iter().zip(expected) {
            let outputs = ["h8h9j10i9g9i7i8j8f8g8", "b2c3d2c5d4"].map(|moves| {
                let (board, mut priors) = (Board::from(&position(rule, moves)), [0; 2]);
                let mut evaluator = Evaluator::with_kernel(&network, &board, kernel);
                evaluator.priors(&board, &parse_moves("g7e3").unwrap(), &mut priors);
                let outlook = evaluator.outlook(&board);
                [outlook.value, outlook.fall.into(), outlook.rise.into(), priors[0], priors[1]]
            });
            assert_eq!(outputs, expected, "{rule}");
        }
    }
    let mut settings = Settings::default();
    settings.network = network;
    let report = Engine::new(settings).search(&position(Rule::Renju, "h8"), &Query::nodes(50));
    assert_eq!(report.unwrap().draw_chance(), None);
}

#[test]
fn a_checkpoint_resumes_to_the_network_that_it_gave() {
    let folder = run_folder();
    let checkpoint = || fs::read(folder.path().join("training.checkpoint")).unwrap();
    let before = checkpoint();
    pentad(&folder, "train --folder . --from generation-0.pnn --epochs 1 --out resumed.pnn");
    assert!(checkpoint() == before, "the epoch was trained again");
    assert_eq!(Network::load(folder.path().join("resumed.pnn")).unwrap().checksum(), 0x54f9_187d);
}

#[test]
fn a_checkpoint_of_another_run_and_a_replaced_network_are_kept() {
    let folder = run_folder();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let before = ["training.checkpoint", "generation-0.pnn"].map(read);
    let train = "train --folder . --from generation-0.pnn --out generation-0.pnn --epochs 1";
    pentad(&folder, &format!("{train} --seed 1"));
    assert!(["training.checkpoint.1.bak", "generation-0.previous.pnn"].map(read) == before);
    assert!(read("generation-0.pnn") != before[1]);
}

#[test]
fn games_without_results_are_refused_for_learning_draws() {
    let folder = run_folder();
    let error = pentad_in(&folder, "train --folder . --draws-only").run().refusal();
    assert!(error.contains("keep no results"), "{error}");
}

#[test]
fn a_run_goes_on_from_its_own_network_and_keeps_its_games() {
    let folder = run_folder();
    let [old] = &games(&folder)[..] else { panic!("the file holds one game") };
    assert_eq!((old.rule, old.scored_positions(), old.outcome), (Rule::Renju, 63, None));
    let settings = "--games 2 --nodes 30 --pairs 1 --epochs 1 --size 5 --rule renju";
    pentad(&folder, &format!("train --folder . --generations 1 {settings}"));
    let games = games(&folder);
    assert!(games.len() == 2 && games.contains(old));
    Network::load(folder.path().join("generation-1.pnn")).unwrap();
}

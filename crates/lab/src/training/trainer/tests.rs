use std::slice;

use pentad_core::{
    board::Board,
    eval::{Evaluator, Outlook, PRIOR_SCALE, Trainable},
    game::{Colour, Outcome, Position, Rule, Size, parse_moves},
    score::PER_LOGIT,
};
use rand::RngExt;

use super::{
    examples::{Target, plies_left, sites_of},
    *,
};
use crate::training::samples::{Game, Move, Writer};

fn random_model() -> Model {
    let mut model =
        Trainer { start: None, epochs: 1, rate: 0.0, seed: 3, jobs: 1, draws_only: false }.model();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    model
        .parts
        .as_flattened_mut()
        .iter_mut()
        .for_each(|weight| *weight += rng.random_range(-0.03..0.03));
    model
}

/// Seeded clusters of stones under every rule.
fn boards() -> impl Iterator<Item = Board> {
    (0..15).map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let size: Size = ["9", "15"][seed % 2].parse().unwrap();
        let mut position = Position::new(Rule::ALL[seed % Rule::ALL.len()], size);
        let mut points: Vec<_> = size.points().filter(|p| p.x() < 8 && p.y() < 8).collect();
        points.shuffle(&mut rng);
        for &point in &points[..rng.random_range(8..30)] {
            let colour = position.to_move();
            position.play(point).unwrap();
            if position.free_points().any(|free| position.wins(free, colour)) {
                position.undo();
            }
        }
        Board::from(&position)
    })
}

fn example_of(extractor: &Extractor, board: &Board) -> Example {
    extractor.example(
        board,
        sites_of(board).0[0],
        Target {
            win_chance: 0.8,
            searched: 1.0,
            is_drawn: Some(board.free_count().is_multiple_of(2)),
        },
    )
}

#[test]
fn gradients_agree_with_finite_differences() {
    let (mut model, extractor) = (Model { snaps: false, ..random_model() }, Extractor::new());
    let batch: Vec<_> = boards().map(|board| example_of(&extractor, &board)).collect();
    let mut pass = Pass::new(&model);
    pass.run(&model, &batch, true);
    let gradients = pass.part_gradients.clone();
    let first_draw_part = model.sharing.first_draw_part();
    let mut loss = |model: &Model, part| {
        let losses = pass.run(model, &batch, false);
        if part < first_draw_part { losses.total() } else { losses.draw }
    };
    // Every part of a head, and a sample of the others.
    let head =
        (0..rows::HEAD_ROWS).flat_map(|row| model.sharing.parts_of(rows::HEAD + row).take(1));
    let parts: Vec<_> = head.chain((0..gradients.len()).step_by(29)).collect();
    let (mut error, mut size) = (0.0, 0.0);
    for part in parts {
        const STEP: f32 = 3e-4;
        let lane = (0..gradients[part].len())
            .max_by_key(|&lane| gradients[part][lane].abs().to_bits())
            .unwrap();
        let (weight, exact) = (model.parts[part][lane], f64::from(gradients[part][lane]));
        let [above, below] = [STEP, -STEP].map(|step| {
            model.parts[part][lane] = weight + step;
            loss(&model, part)
        });
        model.parts[part][lane] = weight;
        let miss = ((above - below) / f64::from(2.0 * STEP) - exact).abs();
        // A step can cross the kink of a clamp, so single weights get more slack than their sum.
        assert!(miss < 0.02 + 0.2 * exact.abs(), "part {part}: {exact} is off by {miss}");
        (error, size) = (error + miss, size + exact.abs());
    }
    assert!(size > 10.0 && error < 0.02 * size, "off by {error} of {size}");
}

#[test]
fn the_quantised_network_tracks_the_trained_one() {
    // The built-in network, with its heads nudged off the integers' grid.
    let mut model = Trainer {
        start: Some(Network::default()),
        epochs: 1,
        rate: 0.0,
        seed: 0,
        jobs: 1,
        draws_only: false,
    }
    .model();
    let (mut rng, extractor) = (Xoshiro256PlusPlus::seed_from_u64(5), Extractor::new());
    model.parts.as_flattened_mut().fill_with(|| rng.random_range(-0.003..0.003));
    let network = rows::quantise(&model.fold_all());
    let mut pass = Pass::new(&model);
    let (mut value_errors, mut swing_errors, mut prior_errors) = (vec![], vec![], vec![]);
    for board in boards() {
        let mut evaluator = Evaluator::new(&network, &board);
        let (points, moves) = sites_of(&board);
        let mut logits = vec![0; moves];
        evaluator.priors(&board, &points[..moves], &mut logits);
        pass.run(&model, slice::from_ref(&example_of(&extractor, &board)), false);
        let Outlook { value, fall, rise } = evaluator.outlook(&board);
        value_errors.push(value as f32 / PER_LOGIT as f32 - pass.outputs[0]);
        for (steps, float) in zip([fall, rise], &pass.outputs[1..]) {
            let integer = (i32::from(steps) * Outlook::STEP) as f32 / PER_LOGIT as f32;
            swing_errors.push(integer - float.clamp(0.0, 5.0));
        }
        let drawishness = evaluator.drawishness(&board, plies_left(&board)).unwrap();
        assert!((drawishness - 1.0 / (1.0 + (-pass.draw).exp())).abs() < 0.05);
        let logits = zip(&logits, &pass.logits);
        prior_errors
            .extend(logits.map(|(&integer, float)| integer as f32 / PRIOR_SCALE as f32 - float));
    }
    for (name, errors) in
        [("value", value_errors), ("swing", swing_errors), ("prior", prior_errors)]
    {
        let mean = errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
        assert!(mean < 0.05, "{name} logits are off by {mean} on average");
    }
}

#[test]
fn a_network_survives_the_way_to_floats_and_back() {
    let network = Network::default();
    assert_eq!(rows::quantise(&rows::dequantise(&network)).checksum(), network.checksum());
}

fn short_game(id: u64, rule: Rule) -> Game {
    let points = parse_moves("h8i9j6h7").unwrap();
    let moves =
        points.iter().map(|&point| Move { score: Some(300), ..Move::unscored(point) }).collect();
    Game { id, rule, size: Size::default(), moves, detours: vec![], outcome: None }
}

fn shelve(games: &[Game], folder: &Path) -> Shelf {
    let (mut writer, _) = Writer::open(&folder.join("games.samples")).unwrap();
    games.iter().for_each(|game| writer.append(game).unwrap());
    Shelf::of(&[folder.to_owned()]).unwrap()
}

#[test]
fn learning_draws_alone_follows_the_results_and_leaves_the_play() {
    let mut weights = bytemuck::zeroed_box::<weights::Weights>();
    weights.views.copy_from_slice(&Network::default().weights().views);
    let (start, folder) = (Network::new(weights), tempfile::tempdir().unwrap());
    let endings = [(Rule::Caro, Outcome::Draw), (Rule::Standard, Outcome::Win(Colour::Black))];
    let game = |id| {
        let (rule, outcome) = endings[id as usize % 2];
        Game { outcome: Some(outcome), ..short_game(id, rule) }
    };
    let shelf = shelve(&(0..40).map(game).collect::<Vec<_>>(), folder.path());
    let trainer = Trainer {
        start: Some(start.clone()),
        epochs: 12,
        rate: 0.1,
        seed: 0,
        jobs: 1,
        draws_only: true,
    };
    let trained = trainer.train(&shelf, &folder.path().join("checkpoint"), |_| Ok(())).unwrap();
    assert!(
        bytemuck::bytes_of(&start.weights().views) == bytemuck::bytes_of(&trained.weights().views)
    );
    let drawishness = |network, rule| {
        let position = Position::from_moves(rule, Size::default(), &parse_moves("h8i9").unwrap());
        let board = Board::from(&position.unwrap());
        Evaluator::new(network, &board).drawishness(&board, plies_left(&board))
    };
    assert_eq!([drawishness(&start, Rule::Caro), drawishness(&trained, Rule::Renju)], [None; 2]);
    assert!(drawishness(&trained, Rule::Caro) > Some(0.6));
    assert!(drawishness(&trained, Rule::Standard).unwrap() < 0.4);
}

#[test]
fn only_the_rules_with_enough_games_change() {
    let (start, folder) = (Network::default(), tempfile::tempdir().unwrap());
    let (held_out, learnt): (Vec<_>, Vec<_>) =
        (0..200).partition(|&id| scramble(id).is_multiple_of(HELD_OUT));
    let mut games: Vec<_> = learnt[..40].iter().map(|&id| short_game(id, Rule::Renju)).collect();
    games.push(short_game(learnt[40], Rule::Caro));
    games.extend(held_out[..3].iter().map(|&id| short_game(id, Rule::Standard)));
    let trainer = Trainer {
        start: Some(start.clone()),
        epochs: 2,
        rate: 0.02,
        seed: 0,
        jobs: 1,
        draws_only: false,
    };
    let trained = trainer
        .train(&shelve(&games, folder.path()), &folder.path().join("checkpoint"), |_| Ok(()))
        .unwrap();
    let changed = zip(&start.weights().views, &trained.weights().views)
        .map(|(old, new)| bytemuck::bytes_of(old) != bytemuck::bytes_of(new));
    // The third view is White's in renju, and the last is Black's.
    assert_eq!(changed.collect::<Vec<_>>(), [false, false, true, false, false, true]);
}

#[test]
fn a_checkpoint_with_any_damaged_field_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut model) = (folder.path().join("checkpoint"), random_model());
    let mut adam = Adam::new(&model);
    adam.save(&path, &model, 7, 3).unwrap();
    assert_eq!(adam.resume(&path, &mut model, 7).unwrap(), 3);
    assert_eq!(adam.resume(&path, &mut model, 8).unwrap(), 0);
    let sound = std::fs::read(&path).unwrap();
    for at in (0..32).step_by(4) {
        let mut damaged = sound.clone();
        damaged[at] ^= 1;
        std::fs::write(&path, damaged).unwrap();
        assert!(adam.resume(&path, &mut model, 7).is_err(), "byte {at}");
    }
}

use std::slice;

use pentad_core::{
    board::Board,
    eval::{Evaluator, Outlook, PRIOR_SCALE, Trainable},
    game::{Colour, Outcome, Position, Rule, Size, parse_moves},
    score::PER_LOGIT,
};
use rand::RngExt;

use super::{
    examples::{plies_left, sites_of},
    targets::ValueTarget,
    *,
};
use crate::training::samples::{PolicyTarget, SampleGame, SampleMove, SampleWriter};

fn nudged(mut model: Model, spread: f32) -> Model {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for weight in model.parts.iter_mut().flat_map(|row| &mut row.0) {
        *weight += rng.random_range(-spread..spread);
    }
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
    let (points, moves) = sites_of(board);
    let choices =
        zip(&points[..moves], [0.6, 0.25]).map(|(&point, chance)| PolicyTarget::new(point, chance));
    let step = SampleMove { choices: choices.collect(), ..SampleMove::unscored(points[0]) };
    let is_drawn = Some(board.free_count().is_multiple_of(2));
    let target = Some(ValueTarget { win_chance: 0.8, searched: 1.0, is_drawn });
    Example { target, ..extractor.example(board, &step) }
}

#[test]
fn gradients_agree_with_finite_differences() {
    let (mut model, extractor) =
        (Model { snaps: false, ..nudged(Model::random(3), 0.03) }, Extractor::new());
    let batch: Vec<_> = boards().map(|board| example_of(&extractor, &board)).collect();
    let mut pass = Pass::new(&model);
    pass.run(&model, &batch, true);
    let gradients = pass.part_gradients.clone();
    let first_draw_part = model.sharing.first_draw_part;
    let mut loss = |model: &Model, part| {
        let losses = pass.run(model, &batch, false);
        if part < first_draw_part { losses.total() } else { losses.draw }
    };
    // The centres, some rows of each head, and a sample of the others.
    let heads = (rows::CENTRE..VIEW_ROWS).filter(|row| (row - rows::CENTRE).is_multiple_of(9));
    let outputs = (rows::OUTPUTS..rows::HEAD_ROWS).map(|row| rows::head_start(0) + row);
    let head = heads.chain(outputs).flat_map(|row| model.sharing.parts_of(row).take(1));
    let parts: Vec<_> = head.chain((0..gradients.len()).step_by(101)).collect();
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
    let (model, extractor) =
        (nudged(Model::for_draws_of(&Network::default()), 0.003), Extractor::new());
    let network = integers::quantise(&model.fold_all());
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
    assert_eq!(integers::quantise(&integers::dequantise(&network)).checksum(), network.checksum());
}

fn short_game(id: u64, rule: Rule) -> SampleGame {
    let points = parse_moves("h8i9j6h7").unwrap();
    let moves = points
        .iter()
        .map(|&point| SampleMove { score: Some(300), ..SampleMove::unscored(point) })
        .collect();
    SampleGame { id, rule, size: Size::default(), moves, detours: vec![], outcome: None }
}

fn shelve(games: &[SampleGame], folder: &Path) -> Shelf {
    let (mut writer, _) = SampleWriter::open(&folder.join("games.samples")).unwrap();
    games.iter().for_each(|game| writer.append(game).unwrap());
    Shelf::of(&[folder.to_owned()]).unwrap()
}

#[test]
fn learning_draws_alone_follows_the_results_and_leaves_the_play() {
    let without_draws = |network: &Network| {
        let mut weights = bytemuck::zeroed_box::<weights::Weights>();
        for (view, old) in zip(&mut weights.views, &network.weights().views) {
            bytemuck::bytes_of_mut(view).copy_from_slice(bytemuck::bytes_of(old));
            view.heads.iter_mut().for_each(|head| head.draw = bytemuck::Zeroable::zeroed());
        }
        Network::new(weights)
    };
    let (start, folder) = (without_draws(&Network::default()), tempfile::tempdir().unwrap());
    let endings = [(Rule::Caro, Outcome::Draw), (Rule::Standard, Outcome::Win(Colour::Black))];
    let game = |id| {
        let (rule, outcome) = endings[id as usize % 2];
        SampleGame { outcome: Some(outcome), ..short_game(id, rule) }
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
    let trained =
        trainer.train(&shelf, &folder.path().join("checkpoint"), &mut |_| Ok(())).unwrap();
    assert_eq!(without_draws(&trained).checksum(), start.checksum());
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
fn only_the_rules_with_enough_games_change_and_gain_no_units() {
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
        .train(&shelve(&games, folder.path()), &folder.path().join("checkpoint"), &mut |_| Ok(()))
        .unwrap();
    let changed = zip(&start.weights().views, &trained.weights().views)
        .map(|(old, new)| bytemuck::bytes_of(old) != bytemuck::bytes_of(new));
    // The third view is White's in renju, and the last is Black's.
    assert_eq!(changed.collect::<Vec<_>>(), [false, false, true, false, false, true]);
    for head in trained.weights().views.iter().flat_map(|view| &view.heads) {
        assert_eq!(head.first.biases[32..], [0; 32]);
        assert!(head.first.weights.iter().all(|units| units[32..] == [[0; 2]; 32]));
    }
}

#[test]
fn a_checkpoint_with_any_damaged_field_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut model) = (folder.path().join("checkpoint"), Model::random(3));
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

#[test]
fn a_position_with_a_win_by_fours_teaches_only_its_move() {
    // Before the last move, Black has the four k8, and then the four and three at k11.
    let points = parse_moves("h8g8i8k7j8a5i11a1j11a3k10o1k12o3k8").unwrap();
    let moves =
        points.iter().map(|&point| SampleMove { score: Some(0), ..SampleMove::unscored(point) });
    let game = SampleGame { moves: moves.collect(), ..short_game(0, Rule::Freestyle) };
    let examples = Extractor::new().examples(&game);
    assert!(examples[..6].iter().all(|example| example.target.is_some()));
    assert!(examples[14].target.is_none() && examples[14].choices.len() == 1);
}

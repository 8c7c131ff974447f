use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{weights::Weights, *};
use crate::board::{Window, tests::positions};

/// Any bytes at all: sums saturate and wrap, and must still do so alike everywhere.
fn wild_network() -> Network {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    Xoshiro256PlusPlus::seed_from_u64(7).fill_bytes(bytemuck::bytes_of_mut(&mut *weights));
    for (_, [row, _]) in
        zip(Window::all(), weights::rows_of_windows()).filter(|(w, _)| !w.has_stones())
    {
        for view in weights.views.iter_mut() {
            (view.windows[usize::from(row)], view.threats[0]) = Default::default();
        }
    }
    Network::new(weights)
}

fn outputs(evaluator: &mut Evaluator, board: &Board) -> (Outlook, Vec<i32>) {
    let moves: Vec<_> = board.free_points().iter().collect();
    let mut logits = vec![0; moves.len()];
    evaluator.priors(board, &moves, &mut logits);
    (evaluator.outlook(board), logits)
}

#[test]
fn every_kernel_follows_a_changing_board_as_a_fresh_portable_one_sees_it() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let portable = Kernel::available().next().unwrap();
    for network in [wild_network(), Network::default()] {
        for mut position in positions(&["7", "15", "26"], 15) {
            let mut board = Board::from(&position);
            let new = |kernel| Evaluator::with_kernel(&network, &board, kernel);
            let mut evaluators: Vec<_> = Kernel::available().map(new).collect();
            for _ in 0..60 {
                let next = board.candidates().iter().choose(&mut rng);
                if let Some(point) = next.filter(|_| board.ply() == 0 || rng.random_bool(0.55)) {
                    board.play(point);
                    position.play(point).unwrap();
                } else {
                    board.undo();
                    position.undo();
                }
                if rng.random_bool(0.5) {
                    let fresh = Board::from(&position);
                    let mut evaluator = Evaluator::with_kernel(&network, &fresh, portable);
                    let expected = outputs(&mut evaluator, &fresh);
                    evaluators.iter_mut().for_each(|e| assert_eq!(outputs(e, &board), expected));
                }
            }
        }
    }
}

#[test]
fn leaving_out_the_units_without_weights_changes_no_output() {
    let (narrow, mut weights) = (Network::default(), bytemuck::zeroed_box::<Weights>());
    bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(bytemuck::bytes_of(narrow.weights()));
    // These units are computed, but never fire.
    for head in weights.views.iter_mut().flat_map(|view| &mut view.heads) {
        head.first.biases[BLOCK..].fill(-1);
    }
    let wide = Network::new(weights);
    for position in positions(&["15"], 15) {
        let board = Board::from(&position);
        let [narrow, wide] = [&narrow, &wide].map(|network| {
            let blocks = network.layout(board.rule()).layers(&board).first_layer().len();
            (blocks, outputs(&mut Evaluator::new(network, &board), &board))
        });
        assert_eq!((narrow.0, wide.0), (1, 2));
        assert_eq!(narrow.1, wide.1);
    }
}

#[test]
fn surprises_are_close_to_a_softmax() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for count in [1, 2, 10, 676] {
        let logits: Vec<i32> = (0..count).map(|_| rng.random_range(-9000..9000)).collect();
        let real = |logit: &i32| f64::from(*logit) / f64::from(PRIOR_SCALE);
        let norm = logits.iter().map(|logit| real(logit).exp()).sum::<f64>().ln();
        let mut surprises = logits.clone();
        to_surprises(&mut surprises);
        assert!(zip(&logits, &surprises).all(|(l, s)| (norm - real(l) - real(s)).abs() < 0.1));
    }
}

#[test]
fn a_network_of_version_1_is_saved_in_version_2_and_keeps_its_checksum() {
    let mut old = vec![0; first_version::BYTES];
    Xoshiro256PlusPlus::seed_from_u64(3).fill_bytes(&mut old);
    let saved = Network::new(first_version::read(&old)).to_bytes();
    assert_eq!(saved[8], 2);
    assert_eq!(Network::from_bytes(&saved).unwrap().checksum(), crc32fast::hash(&old));
    let mut weights = first_version::read(&old);
    weights.views[5].heads[1].offsets[0][0] ^= 1;
    assert_ne!(Network::new(weights).checksum(), crc32fast::hash(&old));
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let good = wild_network().to_bytes();
    assert_eq!(Network::from_bytes(&good).unwrap().to_bytes(), good);
    let flipped = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (vec![], "not a Pentad network"),
        (good[..10].to_vec(), "cut short"),
        (good[..5000].to_vec(), "cut short"),
        ([&good[..], &[0]].concat(), "longer"),
        (flipped(8), "format version 0"),
        (flipped(16), "dimensions"),
        (flipped(9999), "checksum"),
    ] {
        let error = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

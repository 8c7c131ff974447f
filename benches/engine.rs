//! The speed of the board, the network's kernels and a fixed search.
#![allow(missing_docs)] // Criterion's macros make undocumented functions.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use pentad::{
    engine::{Engine, Network, Query},
    game::{Point, Position, Rule, Size, parse_moves},
};
use pentad_core::{
    board::Board,
    eval::{Evaluator, Kernel},
};

const QUIET: &str = "h8h9j10i9g9i7i8j8f8g8";
/// Black has an open three, and White is to move.
const THREATENED: &str = "h8h9j10i9g9i7i8j9j8";

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

/// Calls `measure` after each of the candidate moves in turn, one for each call.
fn after_each_move(mut board: Board, mut measure: impl FnMut(&Board)) -> impl FnMut() {
    let mut moves = board.candidates().iter().collect::<Vec<_>>().into_iter().cycle();
    move || {
        board.play(moves.next().unwrap());
        measure(black_box(&board));
        board.undo();
    }
}

fn board(criterion: &mut Criterion) {
    for rule in [Rule::Freestyle, Rule::Renju] {
        let mut step = after_each_move(Board::from(&position(rule, QUIET)), |_| {});
        criterion.bench_function(&format!("move and undo/{rule}"), |b| b.iter(&mut step));
    }
    let [quiet, threatened] =
        [QUIET, THREATENED].map(|moves| Board::from(&position(Rule::Renju, moves)));
    criterion.bench_function("moves/candidates", |b| {
        b.iter(|| black_box(&quiet).candidates().iter().count())
    });
    criterion.bench_function("moves/defences", |b| {
        b.iter(|| black_box(&threatened).defences().unwrap())
    });
}

fn kernels(criterion: &mut Criterion) {
    let (network, board) = (Network::default(), Board::from(&position(Rule::Freestyle, QUIET)));
    let moves: Vec<Point> = board.candidates().iter().collect();
    for kernel in Kernel::available() {
        let name = |task| format!("{task}/{}", kernel.name());
        let mut evaluator = Evaluator::with_kernel(&network, &board, kernel);
        let mut logits = vec![0; moves.len()];
        // A pass changes no features, but makes the evaluator do all the rest again.
        let mut passing = board.clone();
        criterion.bench_function(&name("patches and layers"), |b| {
            b.iter(|| {
                if passing.ply() == 0 {
                    passing.pass()
                } else {
                    passing.undo()
                }
                evaluator.value(black_box(&passing))
            })
        });
        criterion.bench_function(&name("priors"), |b| {
            b.iter(|| evaluator.priors(&board, &moves, black_box(&mut logits)))
        });
        let mut step =
            after_each_move(board.clone(), |board| _ = black_box(evaluator.value(board)));
        criterion.bench_function(&name("move, update and value"), |b| b.iter(&mut step));
    }
}

fn search(criterion: &mut Criterion) {
    let (position, query) = (position(Rule::Freestyle, "b2c3d2c5"), Query::nodes(20_000));
    criterion.bench_function("search/20000 nodes", |b| {
        b.iter(|| Engine::default().search(&position, &query))
    });
}

criterion_group!(benches, board, kernels, search);
criterion_main!(benches);

//! Zones against the exhaustive check, proofs against brute force, and strategies in real games.

mod damage;
mod games;
mod proving;
mod zones;

use std::sync::{Arc, LazyLock};

use pentad_core::{
    engine::Control,
    game::{Colour, Move, Outcome, Point, Position, Rule, Setup, parse_moves},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IteratorRandom};

use crate::{
    Checking, Proving, ProvingOutcome, Strategy, Verification,
    check::{Checker, Memo},
    leaves::Leaves,
};

const MEMORY: usize = 16 << 20;

/// A win that needs a quiet move, from a position that is its own mirror image.
static QUIET: LazyLock<Strategy> =
    LazyLock::new(|| proved(&position(Rule::Freestyle, "11", "f6f1f5f11"), &proving()).unwrap());

fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

fn position(rule: Rule, size: &str, moves: &str) -> Position {
    Position::from_moves(rule, size.parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
}

fn proving<'a>() -> Proving<'a> {
    Proving { memory: MEMORY, ..Proving::default() }
}

fn proved(root: &Position, proving: &Proving) -> Option<Strategy> {
    match proving.run(root, &Control::new(), |_| {}).unwrap().0 {
        ProvingOutcome::Proved(strategy) => Some(strategy),
        _ => None,
    }
}

fn verdict(strategy: &Strategy) -> Verification {
    strategy.verify(&Checking { memory: MEMORY, ..Checking::default() }, |_, _| {}).unwrap()
}

/// Asks the checker of the solver's proofs, which shares nothing with this crate.
fn assert_holds_without_zones(strategy: &Strategy) {
    let win = strategy.to_win(&Checking { memory: MEMORY, ..Checking::default() }).unwrap();
    win.proof.check(&strategy.root, None).unwrap();
    let end = after(&strategy.root, &win.line.iter().map(|&at| at.into()).collect::<Vec<_>>());
    assert_eq!(end.outcome(), Some(Outcome::Win(strategy.root.to_move())));
    assert!(win.line.len() <= win.plies as usize);
}

fn checker(root: &Position, is_exhaustive: bool) -> Checker<Leaves> {
    let leaves = Leaves::new(root, None, 1 << 18);
    let mut checker = Checker::new(root, leaves, Arc::new(Memo::new(1 << 21)));
    checker.is_exhaustive = is_exhaustive;
    checker
}

fn legal_moves(position: &Position) -> Vec<Point> {
    position.free_points().filter(|&point| position.is_legal(point)).collect()
}

fn has_five(position: &Position, colour: Colour) -> bool {
    position.free_points().any(|point| position.wins(point, colour))
}

/// Random stones, of which the side to move has `own`, with no five to make for either side.
fn scattered(rng: &mut Rng, rule: Rule, size: &str, [own, other]: [usize; 2]) -> Position {
    let mut setup = Setup::new(rule, size.parse().unwrap());
    setup.to_move = if rng.random() { Colour::Black } else { Colour::White };
    let mut position = setup.position().unwrap();
    for (colour, count) in [(setup.to_move, own), (!setup.to_move, other)] {
        for _ in 0..count {
            let larger = with_stone(&position, position.free_points().choose(rng).unwrap(), colour);
            if !has_five(&larger, colour) {
                position = larger;
            }
        }
    }
    position
}

/// The same side is to move as before.
fn with_stone(position: &Position, point: Point, colour: Colour) -> Position {
    let mut setup = Setup::from(position);
    setup.add(point, pentad_core::game::Stone::Live(colour));
    setup.position().unwrap()
}

fn after(position: &Position, line: &[Move]) -> Position {
    let mut position = position.clone();
    line.iter().for_each(|&turn| position.make(turn).unwrap());
    position
}

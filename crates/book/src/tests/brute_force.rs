//! Every way into a book, mixed at random near the end of small games, against a full search.

use std::{collections::HashMap, fs, time::Duration};

use pentad_core::{
    game::{Colour, Outcome, Point, Setup, Stone},
    solver::{Kind, Solution, Solver, Task, Win},
};
use pentad_records::{Format, Record};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::*;
use crate::{Claim, Database, Export, Import, Standing, board::fives};

type Rng = Xoshiro256PlusPlus;

/// The free points at the start of each trial.
const FREE: usize = 7;

/// The results for the side to move: 1, 0 or -1. None, if a line leaves Black no legal move.
#[derive(Default)]
struct Oracle(HashMap<Setup, Option<i16>>);

impl Oracle {
    fn result(&mut self, position: &Position) -> Option<i16> {
        let has_five = |side| {
            let is_ours = |&at: &Point| position.stone(at) == Some(Stone::Live(side));
            position.moves().iter().any(|at| is_ours(at) && position.wins(*at, side))
        };
        match position.outcome() {
            Some(Outcome::Draw) => return Some(0),
            Some(_) => return Some(if has_five(position.to_move()) { 1 } else { -1 }),
            None => {}
        }
        if let Some(&known) = self.0.get(&position.into()) {
            return known;
        }
        let results = Vec::from_iter(
            legal(position)
                .into_iter()
                .map(|point| self.result(&after(position, point)).map(|result| -result)),
        );
        let best = results.iter().copied().max().flatten();
        let result = best.filter(|&best| best == 1 || !results.contains(&None));
        self.0.insert(position.into(), result);
        result
    }
}

fn legal(position: &Position) -> Vec<Point> {
    position.free_points().filter(|&point| position.is_legal(point)).collect()
}

fn after(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.play(point).unwrap();
    after
}

fn win_in(position: &Position) -> Option<Win> {
    match Solver::new(1 << 16).solve(position, &Task::new(Kind::Vct)) {
        Ok(Solution::Win(win)) => Some(win),
        _ => None,
    }
}

/// An open game on 6×6 in which the side to move has a win, but nobody a five to make.
fn start(rule: Rule, rng: &mut Rng) -> Position {
    loop {
        let mut position = on(rule, 6, "");
        while position.free_points().count() > FREE {
            position.play(*Vec::from_iter(position.free_points()).choose(rng).unwrap()).unwrap();
        }
        let has_four = |side| position.free_points().any(|at| position.wins(at, side));
        let is_quiet = position.outcome().is_none() && !Colour::BOTH.into_iter().any(has_four);
        if is_quiet && win_in(&position).is_some() {
            return position;
        }
    }
}

/// Some moves on, also past a five.
fn later(start: &Position, rng: &mut Rng) -> Position {
    let most = *[1, 3, FREE, FREE].choose(rng).unwrap();
    (0..rng.random_range(0..=most)).fold(start.clone(), |position, _| {
        after(&position, *Vec::from_iter(position.free_points()).choose(rng).unwrap())
    })
}

fn any_claim(rng: &mut Rng) -> Claim {
    let labels = [Claim::WIN, Claim::LOSS, Claim::DRAW, Claim::BARRED, Claim::FORCED, -1];
    let value = *[0, 900, -900, 29_999, -29_998, 30_000, -30_000].choose(rng).unwrap();
    Claim { depth: rng.random_range(0..40), ..Claim::new(*labels.choose(rng).unwrap(), value) }
}

fn act(book: &Book, other: &Book, position: &Position, rng: &mut Rng) {
    let is_open = position.outcome().is_none() && !legal(position).is_empty();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.db");
    match rng.random_range(0..12) {
        0 if is_open => drop(ask(book, position, &Query::nodes(200))),
        1 if is_open => drop(ask(book, position, &analysis(200, rng.random_range(1..4)))),
        2 | 10 => {
            let add =
                |win| crate::BookRef::Own(book).add_win(position, Kind::Vct, &win, None).unwrap();
            assert!(win_in(position).is_none_or(add));
        }
        3..=5 => book.set_claim(position, any_claim(rng)).unwrap(),
        6 => {
            let game = Record::new(position.rule(), position.size(), position.moves().into());
            fs::write(file.with_extension("sgf"), game.to_text(Format::Sgf)).unwrap();
            let whole = Import { depth: 36, ..Import::default() };
            book.import(&file.with_extension("sgf"), &whole).unwrap();
        }
        7 => {
            other.export(&file, Export::Db, None).unwrap();
            book.merge(Database::open(&file).unwrap().book()).unwrap();
        }
        8 => drop(book.merge(other).unwrap()),
        9 => drop(book.delete(position).unwrap()),
        _ => {
            book.add(position).unwrap();
            position.free_points().for_each(|point| book.add(&after(position, point)).unwrap());
        }
    }
}

/// Returns whether there was a five to make or to stop.
fn assert_plays_soundly(book: &Book, position: &Position) -> bool {
    let is_safe = |&point: &Point| fives(&after(position, point)).next().is_none();
    let (all, mut right) = (legal(position), Vec::from_iter(fives(position)));
    if right.is_empty() {
        right.extend(all.iter().copied().filter(is_safe));
    }
    if position.outcome().is_some() || right.is_empty() || right.len() == all.len() {
        return false;
    }
    let best = ask(book, position, &Query::nodes(200)).report.best_move();
    assert!(right.contains(&best), "{best} in {:?}", Record::from(position).to_text(Format::Sgf));
    true
}

/// `TRIALS` asks for more.
#[test]
fn no_proved_result_is_false_and_no_five_or_block_is_missed() {
    let trials = std::env::var("TRIALS").map_or(1, |trials| trials.parse().unwrap());
    for (number, &rule) in (0..).zip(Rule::ALL) {
        let (rng, mut deep_proofs, mut urgent_moves) = (&mut Rng::seed_from_u64(number), 0, 0);
        for _ in 0..trials {
            let (start, books, mut oracle) =
                (start(rule, rng), [empty(), empty()], Oracle::default());
            for step in 0..50 {
                let (book, other) = (&books[step % 2], &books[1 - step % 2]);
                let mut position = later(&start, rng);
                act(book, other, &position, rng);
                while position.moves().len() >= start.moves().len() {
                    urgent_moves += usize::from(assert_plays_soundly(book, &position));
                    position.take_back();
                }
            }
            let (book, time) = (&books[0], Duration::from_secs(600));
            book.check(Kind::Vcf, time, &Control::new(), |_, _| Ok(())).unwrap();
            for book in &books {
                assert_eq!(book.relink().unwrap(), 0);
                for (key, node) in nodes(book) {
                    let proved = node.verdict(&key).filter(|it| it.standing == Standing::Proved);
                    let position = key.setup().position().unwrap();
                    assert!(proved.is_some() || position.outcome().is_none(), "{:?}", key.setup());
                    if let Some(proved) =
                        proved.filter(|_| position.free_points().count() <= FREE + 2)
                        && let Some(result) = oracle.result(&position)
                    {
                        assert_eq!(proved.value.signum(), result, "{:?}", key.setup());
                        deep_proofs += usize::from(key.evident_value().is_none());
                    }
                }
            }
        }
        assert!(deep_proofs > 0 && urgent_moves > 5, "{rule}: {deep_proofs}, {urgent_moves}");
    }
}

//! A position is its stones and its side to move, whichever way it is turned.

use rand::seq::SliceRandom;

use super::*;
use crate::{
    engine::{Engine, Query},
    game::{Setup, Symmetry},
};

/// Seeded unfinished games under every rule. Half of them have passes.
fn games(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size: Size = ["7", "8x7"][seed as usize / 10 % 2].parse().unwrap();
        let mut game = Position::new(Rule::ALL[seed as usize % Rule::ALL.len()], size);
        let mut points: Vec<_> = size.points().collect();
        points.shuffle(&mut rng);
        for (index, &point) in points[..20 + seed as usize % 7].iter().enumerate() {
            if seed % 2 == 1 && index % 5 == 0 {
                game.pass();
            }
            if !game.wins(point, game.to_move()) {
                game.play(point).unwrap();
            }
        }
        game
    })
}

fn stones_of(position: &Position) -> Position {
    Setup::from(position).position().unwrap()
}

fn forbidden(position: &Position) -> Vec<Point> {
    let board = Board::from(position);
    let points = position.free_points().filter(|&point| position.is_forbidden(point)).collect();
    let by_board = position.free_points().filter(|&point| board.is_forbidden(point, Colour::Black));
    assert_eq!(points, by_board.collect::<Vec<_>>());
    points
}

/// Whether there is a win, unless the nodes run out, and its length where that is the least.
fn verdict(position: &Position, kind: Kind) -> Option<Option<u32>> {
    match solve(position, kind, 5_000) {
        Solution::Win(win) => Some(Some(if kind == Kind::ShortestVcf { win.plies } else { 0 })),
        Solution::NoWin => Some(None),
        Solution::Unknown => None,
    }
}

/// The network's priors see the last two moves, which a setup lacks. So nodes and the choice among
/// wins may differ, but nothing that is exact.
#[test]
fn a_setup_has_the_wins_and_forbidden_points_of_the_game_that_reaches_it() {
    let (mut won, mut fouls) = (0, 0);
    for game in games(400) {
        let setup = stones_of(&game);
        assert_eq!(Board::from(&setup).hash(), Board::from(&game).hash());
        assert_eq!(forbidden(&setup), forbidden(&game));
        fouls += forbidden(&game).len();
        assert_eq!(solve(&setup, Kind::Vcf, 5_000), solve(&game, Kind::Vcf, 5_000));
        if let (Some(one), Some(other)) = (verdict(&setup, Kind::Vct), verdict(&game, Kind::Vct)) {
            assert_eq!(one, other, "{game:?}");
        }
        if let Some(win) = wins(&setup, Kind::Vct, 5_000) {
            assert_eq!(win.proof.check(&game, None), Ok(()));
            won += 1;
        }
    }
    assert!(won > 30 && fouls > 10, "only {won} wins and {fouls} forbidden points");
}

/// With the same last two moves after it, a setup must give the very same search.
#[test]
fn a_setup_is_searched_as_the_game_that_reaches_it() {
    for game in games(20) {
        let mut earlier = game.clone();
        let last_two = [(); 2].map(|()| earlier.take_back().unwrap());
        let mut setup = stones_of(&earlier);
        last_two.iter().rev().for_each(|&turn| setup.make(turn).unwrap());
        let [one, other] = [&setup, &game].map(|position| {
            let query = Query { analysis: true, lines: 2, ..Query::nodes(1_500) };
            let report = Engine::default().search(position, &query).unwrap();
            (report.lines, report.nodes)
        });
        assert_eq!(one, other, "{game:?}");
    }
}

#[test]
fn the_side_to_move_of_a_setup_decides_who_wins() {
    for (&rule, to_move) in Rule::ALL.iter().flat_map(|rule| Colour::BOTH.map(|side| (rule, side)))
    {
        let [black, white] = ["h8 i8 j8", "c2 c3 c4 o15 a15"].map(|at| parse_moves(at).unwrap());
        let mut setup = Setup::new(rule, Size::default());
        (setup.black, setup.white, setup.to_move) = (black, white, to_move);
        let position = setup.position().unwrap();
        let line = wins(&position, Kind::Vcf, 1_000).unwrap().line;
        let best = Engine::default().search(&position, &Query::nodes(1_000)).unwrap().best_move();
        for first in [line[0], best] {
            assert_eq!(first.y() == 7, to_move == Colour::Black, "{first} in {setup:?}");
        }
    }
}

#[test]
fn symmetries_keep_forbidden_points_and_the_solvers_results() {
    for game in games(60) {
        for map in Symmetry::all(game.size()) {
            let image = map.apply_to_setup(&Setup::from(&game)).position().unwrap();
            let mut fouls: Vec<_> = forbidden(&game).iter().map(|&at| map.apply(at)).collect();
            fouls.sort_unstable();
            assert_eq!(fouls, forbidden(&image));
            for kind in [Kind::ShortestVcf, Kind::Vct] {
                if let (Some(one), Some(other)) = (verdict(&game, kind), verdict(&image, kind)) {
                    assert_eq!(one, other, "{map:?} of {game:?}");
                }
            }
        }
    }
}

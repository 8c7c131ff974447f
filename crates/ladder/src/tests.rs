use pentad_core::game::{Colour, Position, Rule, Size, parse_moves};

use super::Rung;

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

/// A game against itself, in which the bare rules check every move.
fn checked_game(rung: Rung, rule: Rule, size: &str, seed: u64, plies: usize) -> Position {
    let mut position = Position::new(rule, size.parse().unwrap());
    while position.game_result().is_none() && position.moves().len() < plies {
        let (point, colour) = (rung.play(&position, seed).unwrap(), position.to_move());
        assert!(position.is_legal(point), "{rung} plays {point} after {:?}", position.moves());
        let can_win = position.free_points().any(|point| position.wins(point, colour));
        assert_eq!(position.wins(point, colour), can_win, "{rung} after {:?}", position.moves());
        position.play(point).unwrap();
    }
    position
}

#[test]
fn every_rung_plays_legal_moves_and_takes_its_five_on_any_board() {
    for (rung, &rule) in Rung::all().flat_map(|rung| Rule::ALL.iter().map(move |it| (rung, it))) {
        checked_game(rung, rule, "5", 1, usize::MAX);
        for size in ["6x9", "15", "26"].into_iter().filter(|_| rung.number() <= 9) {
            checked_game(rung, rule, size, 2, 80);
        }
    }
}

#[test]
fn no_rung_plays_a_tempting_forbidden_point() {
    // h8 would be a double three, and then the only block of White's four.
    for moves in ["g8a1i8a3h7a5h9a7", "g8d4i8e5h7f6c3g7h9a1"] {
        let position = position(Rule::Renju, moves);
        assert!(
            position.to_move() == Colour::Black && position.is_forbidden("h8".parse().unwrap())
        );
        for rung in Rung::all() {
            assert!(position.is_legal(rung.play(&position, 3).unwrap()), "{rung}");
        }
    }
}

#[test]
fn the_first_rung_sometimes_overlooks_a_four_and_the_last_never_does() {
    let position = position(Rule::Freestyle, "e5d4f6a1g7a9h8");
    let blocks = |rung: u8| {
        let rung = Rung::try_from(rung).unwrap();
        (0..100).filter(|&seed| rung.play(&position, seed) == "i9".parse().ok()).count()
    };
    assert!((20..80).contains(&blocks(1)), "{}", blocks(1));
    assert_eq!(blocks(12), 100);
}

use pentad_core::{
    board::{Board, scramble},
    game::{Colour, Position, Rule, Size, format_moves, parse_moves},
};

use super::{Rung, values::Prospects};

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
        for size in ["6x9", "26"].into_iter().filter(|_| rung.number() <= 9) {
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

/// The rungs' strength is promised. If a change to the board fails this, make the ladder play as before.
#[test]
fn the_rungs_play_the_games_that_were_measured() {
    let signatures = Rung::all().map(|rung| {
        let (games, plies) = if rung.number() <= 9 { (4, 40) } else { (1, 16) };
        let leagues = Rule::ALL.iter().flat_map(|&rule| (0..games).map(move |seed| (rule, seed)));
        let games = leagues.map(|(rule, seed)| checked_game(rung, rule, "15x13", seed, plies));
        let moves: String = games.map(|game| format_moves(game.moves())).collect();
        moves.bytes().fold(0, |hash, byte| scramble(hash ^ u64::from(byte))) as u16
    });
    let pinned = [50498, 38002, 5609, 49833, 2989, 11305, 30420, 7490, 23250, 26534, 11126, 59327];
    assert_eq!(Vec::from_iter(signatures), pinned);
}

#[test]
fn the_prospects_after_a_move_are_those_of_the_whole_board() {
    for &rule in Rule::ALL {
        let game = checked_game(Rung::try_from(6).unwrap(), rule, "15", 4, 60);
        let mut board = Board::from(&Position::new(rule, game.size()));
        let mut prospects = Prospects::of(&board);
        for &point in game.moves() {
            board.play(point);
            prospects = prospects.after_move(&board);
            assert_eq!(prospects, Prospects::of(&board));
        }
    }
}

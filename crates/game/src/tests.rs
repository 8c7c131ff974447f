use std::collections::HashSet;

use proptest::prelude::*;

use super::*;

fn setup(black: &str, white: &str, to_move: Colour) -> Setup {
    let [black, white] = [black, white].map(|points| parse_moves(points).unwrap());
    Setup { black, white, to_move, ..Setup::default() }
}

fn game(size: Size, moves: &[Point]) -> Position {
    Position::from_moves(Rule::Freestyle, size, moves).unwrap()
}

#[test]
fn an_impossible_setup_names_the_point() {
    let error = |black, white| setup(black, white, Colour::Black).position().unwrap_err();
    assert_eq!(error("h8 i9 h8", "").to_string(), "h8 is given twice");
    assert_eq!(error("h8", "a1 h8").to_string(), "h8 is given twice");
    assert_eq!(error("h8", "p3").to_string(), "p3 is off the 15x15 board");
}

#[test]
fn passes_are_taken_back_and_a_setup_is_not() {
    let start = setup("h8 i9", "", Colour::White).position().unwrap();
    let mut position = start.clone();
    let line = Move::parse_line("pass a1 PASS,pass b2pass").unwrap();
    line.iter().for_each(|&turn| position.make(turn).unwrap());
    assert_eq!(position.history(), line);
    assert_eq!(Setup::from(&position), setup("a1 h8 i9", "b2", Colour::White));
    assert_eq!(position.undo(), "b2".parse().ok());
    assert_eq!(position.history(), line[..4]);
    let taken_back: Vec<_> = std::iter::from_fn(|| position.take_back()).collect();
    assert!(taken_back.iter().rev().eq(&line[..4]));
    position.pass();
    assert_eq!((position.undo(), position.take_back()), (None, Some(Move::Pass)));
    assert_eq!(position, start);
}

#[test]
fn only_alternating_moves_from_the_empty_board_are_a_plain_game() {
    let after = |setup: Setup, line| {
        let mut position = setup.position().unwrap();
        Move::parse_line(line).unwrap().into_iter().for_each(|turn| position.make(turn).unwrap());
        position
    };
    assert_eq!(
        after(Setup::default(), "h8i9"),
        game(Size::default(), &parse_moves("h8i9").unwrap())
    );
    assert!(after(Setup::default(), "").is_plain_game());
    assert!(after(Setup::default(), "h8i9j10").is_plain_game());
    assert!(!after(Setup::default(), "h8 pass pass").is_plain_game());
    assert!(!after(setup("h8", "", Colour::White), "").is_plain_game());
    assert!(!after(setup("h8", "", Colour::Black), "pass").is_plain_game());
    assert!(!after(setup("", "", Colour::White), "h8").is_plain_game());
}

#[test]
fn a_stone_placed_out_of_turn_belongs_to_the_start() {
    let [first, second, third] = parse_moves("h8i9j10").unwrap()[..] else { panic!() };
    let mut position = game(Size::default(), &[first]);
    position.place(second, Stone::Live(Colour::Black)).unwrap();
    position.play(third).unwrap();
    assert_eq!(position.start(), setup("h8 i9", "", Colour::Black));
    assert_eq!(position.history(), [Move::Play(third)]);
    assert_eq!([(); 3].map(|()| position.undo()), [third, second, first].map(Some));
}

#[test]
fn single_stones_fall_into_the_known_number_of_classes() {
    for (size, classes) in [("15", 36), ("20", 55), ("19x15", 80)] {
        let size: Size = size.parse().unwrap();
        let form = |point| Symmetry::canonical(&game(size, &[point])).0;
        assert_eq!(size.points().map(form).collect::<HashSet<_>>().len(), classes, "{size}");
    }
}

#[test]
fn colours_count_in_the_canonical_form_and_move_order_does_not() {
    let form = |moves| Symmetry::canonical(&game(Size::default(), &parse_moves(moves).unwrap())).0;
    assert_eq!(form("h8h9j10"), form("j10h9h8"));
    assert_ne!(form("h8h9j10"), form("h9h8j10"));
}

#[test]
fn a_position_keeps_the_symmetries_of_its_stones() {
    let count =
        |moves| Symmetry::keeping(&game(Size::default(), &parse_moves(moves).unwrap())).count();
    assert_eq!(["h8", "h8h9", "h8i9", "g8i8", "h8h9i9"].map(count), [8, 2, 2, 2, 1]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn symmetries_invert_compose_and_share_a_canonical_form(
        (width, height) in prop_oneof![(5..=26u8).prop_map(|side| (side, side)), (5..=26u8, 5..=26u8)],
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut free: Vec<_> = size.points().collect();
        let moves: Vec<_> = picks.iter().map(|pick| free.swap_remove(pick.index(free.len()))).collect();
        let position = game(size, &moves);
        let (form, to_form) = Symmetry::canonical(&position);
        prop_assert_eq!(&to_form.apply_to_setup(&Setup::from(&position)), &form);
        for map in Symmetry::all(size) {
            prop_assert_eq!(map.then(map.inverse()), Symmetry::identity(size));
            prop_assert!(size.points().all(|at| map.inverse().apply(map.apply(at)) == at));
            for next in Symmetry::all(size) {
                prop_assert!(moves.iter().all(|&at| map.then(next).apply(at) == next.apply(map.apply(at))));
            }
            let image: Vec<_> = moves.iter().map(|&point| map.apply(point)).collect();
            prop_assert_eq!(&Symmetry::canonical(&game(size, &image)).0, &form);
        }
    }
}

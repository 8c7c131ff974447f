use std::collections::HashMap;

use pentad_core::game::{Point, Setup, Symmetry};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;
use crate::{
    Claim, SearchEffort, Standing,
    key::Place,
    node::{Facts, Survey},
};

/// The position after some picks among the first `choice` free points.
fn picked(rule: Rule, size: Size, picks: &[Index], choice: usize) -> Position {
    let mut position = Position::new(rule, size);
    for pick in picks {
        let free: Vec<_> = position.free_points().take(choice).collect();
        position.play(*pick.get(&free)).unwrap();
    }
    position
}

/// Positions that often transpose, each with the worth of its unlisted moves and a comment.
fn studies() -> impl Strategy<Value = Vec<(Position, i16, String)>> {
    let position = prop::collection::vec(any::<Index>(), 0..5)
        .prop_map(|picks| picked(Rule::Freestyle, Size::new(5, 5).unwrap(), &picks, 3));
    let comment = prop::sample::select(&["", "a", "b", "a\n\nc"][..]).prop_map(String::from);
    prop::collection::vec((position, -300..300i16, comment), 1..30)
}

fn book_of(studies: &[(Position, i16, String)]) -> Book {
    let book = empty();
    for (position, rest, comment) in studies {
        let survey = Survey {
            effort: SearchEffort::default(),
            rest: *rest,
            apart: vec![],
            skipped: vec![],
            network: 0,
        };
        let facts = Facts { surveys: vec![survey], comment: comment.clone(), ..Facts::default() };
        book.absorb([(Place::of(position).unwrap().key, facts)]).unwrap();
    }
    book
}

fn naive_minimax(position: &Position, rests: &HashMap<Setup, i16>) -> Option<i16> {
    let rest = *rests.get(&Symmetry::canonical(position).0)?;
    let after = |point| {
        let mut after = position.clone();
        after.play(point).unwrap();
        naive_minimax(&after, rests).map(|value| -value)
    };
    position.free_points().filter_map(after).chain([rest]).max()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_image_and_move_order_finds_one_entry(
        (width, height) in prop::sample::select(&[(5, 5), (6, 6), (9, 7), (15, 15), (17, 17)][..]),
        rule in prop::sample::select(Rule::ALL),
        picks in prop::collection::vec(any::<Index>(), 1..12),
        shift in 0..6usize,
    ) {
        let size = Size::new(width, height).unwrap();
        let (position, book) = (picked(rule, size, &picks, usize::MAX), empty());
        let labelled = position.free_points().nth(shift).unwrap();
        book.set_label(&position, labelled, "here").unwrap();
        for map in Symmetry::all(size) {
            let Setup { mut black, mut white, .. } = map.apply_to_setup(&(&position).into());
            let turn = shift % black.len();
            black.rotate_left(turn);
            white.reverse();
            let moves: Vec<Point> = (0..picks.len()).map(|n| [&black, &white][n % 2][n / 2]).collect();
            let image = Position::from_moves(rule, size, &moves).unwrap();
            book.add(&image).unwrap();
            let labels = book.entry(&image).unwrap().unwrap().labels;
            prop_assert!(labels.contains(&(map.apply(labelled), "here".into())));
        }
        prop_assert_eq!(book.count().unwrap(), 1);
    }

    #[test]
    fn backed_up_scores_equal_a_naive_minimax(mut studies in studies(), gone in any::<Index>()) {
        let mut rests = HashMap::new();
        studies.retain(|(position, rest, _)| {
            *rests.entry(Symmetry::canonical(position).0).or_insert(*rest) == *rest
        });
        let book = book_of(&studies);
        let gone = &gone.get(&studies).0;
        book.delete(gone).unwrap();
        rests.remove(&Symmetry::canonical(gone).0);
        for (position, ..) in &studies {
            let stored = book.entry(position).unwrap().and_then(|entry| entry.verdict);
            prop_assert_eq!(stored.map(|verdict| verdict.value), naive_minimax(position, &rests));
        }
        prop_assert_eq!(book.relink().unwrap(), 0);
    }

    #[test]
    fn merging_is_commutative_and_idempotent(one in studies(), other in studies()) {
        let (forth, back) = (book_of(&one), book_of(&other));
        forth.merge(&book_of(&other)).unwrap();
        back.merge(&book_of(&one)).unwrap();
        let merged = nodes(&forth);
        prop_assert_eq!(&merged, &nodes(&back));
        forth.merge(&book_of(&other)).unwrap();
        forth.merge(&back).unwrap();
        prop_assert_eq!(&merged, &nodes(&forth));
    }
}

#[test]
fn a_winning_move_backs_up_through_every_parent_and_a_losing_one_decides_nothing() {
    let book = empty();
    for moves in ["h8i9j8k12", "j8i9h8k12", "h8k12j8i9"] {
        book.add_line(&at(moves)).unwrap();
    }
    book.set_claim(&at("h8i9j8"), Claim::new(Claim::WIN, -29_990)).unwrap();
    for parent in ["h8i9", "j8i9"] {
        let verdict = verdict(&book, &at(parent));
        assert_eq!((verdict.to_string(), verdict.standing), ("+M11".into(), Standing::Believed));
    }
    assert_eq!(book.entry(&at("h8")).unwrap().unwrap().verdict, None);
}

#[test]
fn a_forbidden_move_does_not_win_by_transposition() {
    let (book, before) = (empty(), "g8a1i8a3h7a5h9a7");
    book.add(&at(before)).unwrap();
    book.set_claim(&at(&format!("{before}h8")), Claim::new(Claim::WIN, 0)).unwrap();
    assert_eq!(book.entry(&at(before)).unwrap().unwrap().verdict, None);
}

#[test]
fn deleting_a_branch_spares_what_another_line_reaches() {
    let book = empty();
    for moves in ["h8i9j8k12", "j8i9h8", "h8i9a1a2"] {
        book.add_line(&at(moves)).unwrap();
    }
    assert_eq!(book.delete_branch(&at("h8i9")).unwrap(), 3);
    let is_kept = |moves| book.entry(&at(moves)).unwrap().is_some();
    assert_eq!(["h8", "h8i9j8k12", "h8i9a1"].map(is_kept), [true, true, false]);
    assert_eq!(book.relink().unwrap(), 0);
}

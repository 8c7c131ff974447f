use std::{collections::HashSet, time::Duration};

use pentad_core::{
    game::{Colour, Outcome},
    solver::Kind,
};

use super::*;
use crate::{Claim, Goal, Growth, Ruling, Standing};

const DOUBLE_THREE: &str = "h8a1i8a15j9o1j10o15";

fn grown(root: &Position, searches: u64, shard: &str) -> Book {
    let (book, searches, shard) = (empty(), Some(searches), shard.parse().unwrap());
    let growth = Growth { effort: 500, searches, shard, ..Growth::default() };
    let plan = |_: &Book| Ok(vec![Goal::deepen(root.clone(), 0.0)]);
    growth.run(&book, &Control::new(), plan, |_| {}).unwrap();
    book
}

#[test]
fn the_second_look_is_the_first_without_a_search_unless_it_asks_for_more() {
    let (book, position) = (empty(), at("h8i9j8"));
    let [first, second] = [0, 1].map(|_| ask(&book, &position, &analysis(3000, 3)));
    assert_eq!((first.is_from_book, second.is_from_book), (false, true));
    let lines = |answer: Consulted| {
        HashSet::<_>::from_iter(answer.report.lines.into_iter().map(|it| (it.score, it.moves)))
    };
    assert_eq!(lines(first), lines(second));
    for more in [analysis(3000, 5), analysis(10_000, 1), analysis(10_000, 2)] {
        assert_eq!([0, 1].map(|_| ask(&book, &position, &more).is_from_book), [false, true]);
    }
}

#[test]
fn a_player_obeys_the_book_and_varies_among_equal_moves() {
    let (book, position, query) = (empty(), at("h8i9j8"), Query::nodes(2000));
    let after = |point| at(&format!("h8i9j8{point}"));
    let mut played = HashSet::new();
    for label in [Claim::BARRED, Claim::LOSS, Claim::BARRED] {
        let best = ask(&book, &position, &query).report.best_move();
        assert!(played.insert(best), "{best} again");
        book.set_claim(&after(best.to_string()), Claim::new(label, 0)).unwrap();
    }
    for point in ["a1", "a2"] {
        book.set_claim(&after(point.into()), Claim::new(Claim::WIN, 0)).unwrap();
    }
    let answers = (0..40).map(|_| ask(&book, &position, &query).report.lines.remove(0));
    let moves: HashSet<_> = answers.map(|line| (line.moves[0].to_string(), line.proved)).collect();
    assert_eq!(moves, [("a1".into(), false), ("a2".into(), false)].into());
}

#[test]
fn a_proved_win_outlasts_any_claim_and_is_played_to_its_end() {
    let (book, mut position) = (empty(), on(Rule::Freestyle, 15, DOUBLE_THREE));
    book.set_claim(&position, Claim::new(Claim::WIN, 0)).unwrap();
    let mut rulings = Vec::new();
    let hear = |checked: &crate::Checked, _| {
        rulings.push(checked.ruling());
        Ok(())
    };
    book.check(Kind::Vct, Duration::from_secs(600), &Control::new(), hear).unwrap();
    assert_eq!(rulings, [Ruling::Refuted]);
    book.set_claim(&position, Claim::new(Claim::DRAW, 0)).unwrap();
    let proved = verdict(&book, &position);
    assert!(proved.wins() && proved.standing == Standing::Proved);

    assert!(ask(&book, &position, &Query::nodes(1)).is_from_book);
    for _ in 0..proved.plies().unwrap() {
        let report = match position.to_move() {
            Colour::Black => ask(&book, &position, &Query::nodes(1)).report,
            Colour::White => Engine::default().search(&position, &Query::nodes(500)).unwrap(),
        };
        position.play(report.best_move()).unwrap();
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(Colour::Black)));
}

#[test]
fn a_true_loss_is_proved_and_an_idle_claim_stays_believed() {
    let book = empty();
    let [lost, open] = ["d5a1e5a9f5i1g5", "e5"].map(|moves| on(Rule::Freestyle, 9, moves));
    book.set_claim(&lost, Claim::new(Claim::WIN, 0)).unwrap();
    book.set_claim(&open, Claim::new(Claim::WIN, 0)).unwrap();
    book.check(Kind::Vcf, Duration::from_secs(600), &Control::new(), |_, _| Ok(())).unwrap();
    let standings = [&lost, &open].map(|position| verdict(&book, position).standing);
    assert_eq!(standings, [Standing::Proved, Standing::Believed]);
}

#[test]
fn shards_grow_different_lines_that_merge_into_one_book() {
    let root = on(Rule::Standard, 11, "f6g7b2");
    let [one, other] = ["1/2", "2/2"].map(|shard| grown(&root, 40, shard));
    assert_eq!(one.relink().unwrap(), 0);
    assert!(one.best_line(&root).unwrap().len() > 2 && verdict(&one, &root).effort.nodes > 5000);
    assert!(one.merge(&other).unwrap().positions > other.count().unwrap() / 4);
}

#[test]
fn growth_ends_when_the_game_is_decided() {
    let root = on(Rule::Freestyle, 15, DOUBLE_THREE);
    let book = grown(&root, u64::MAX, "1/1");
    assert!(verdict(&book, &root).wins());
}

#[test]
fn a_search_that_skips_a_move_is_remembered_but_gives_the_position_no_score() {
    let (book, position, mut query) = (empty(), at("h8i9j8"), analysis(2000, 1));
    query.excluded = vec!["i8".parse().unwrap()];
    assert_eq!([0, 1].map(|_| ask(&book, &position, &query).is_from_book), [false, true]);
    assert_eq!(book.entry(&position).unwrap().unwrap().verdict, None);
    assert!(!ask(&book, &position, &analysis(2000, 1)).is_from_book);
}

#[test]
fn a_deeper_look_searches_again_where_all_other_moves_lose() {
    let (book, position) = (empty(), at("h8a1i8a15j8"));
    let looks = [300, 300, 20_000, 20_000].map(|nodes| ask(&book, &position, &analysis(nodes, 3)));
    assert_eq!(looks.map(|answer| answer.is_from_book), [false, true, false, true]);
}

#[test]
fn the_only_defence_is_found_again_once_its_bar_or_its_false_result_is_erased() {
    let [position, defended] = ["h8g8i8a1j8a2k8", "h8g8i8a1j8a2k8l8"].map(at);
    for label in [Claim::BARRED, Claim::LOSS] {
        let book = empty();
        book.set_claim(&defended, Claim::new(label, 0)).unwrap();
        assert!(ask(&book, &position, &analysis(300, 1)).report.score().loss_in().is_some());
        book.set_claim(&defended, Claim::default()).unwrap();
        assert_eq!(book.entry(&position).unwrap().unwrap().verdict, None);
        let best = ask(&book, &position, &analysis(300, 1)).report.best_move();
        assert_eq!((best.to_string(), book.relink().unwrap()), ("l8".into(), 0));
    }
}

#[test]
fn a_barred_move_is_not_played_even_if_it_starts_a_proof() {
    let (book, position) = (empty(), on(Rule::Freestyle, 15, DOUBLE_THREE));
    assert!(ask(&book, &position, &analysis(20_000, 1)).report.lines[0].proved);
    let proved = ask(&book, &position, &Query::nodes(1)).report.best_move();
    let after = on(Rule::Freestyle, 15, &format!("{DOUBLE_THREE}{proved}"));
    book.set_claim(&after, Claim::new(Claim::BARRED, 0)).unwrap();
    assert_ne!(ask(&book, &position, &Query::nodes(500)).report.best_move(), proved);
}

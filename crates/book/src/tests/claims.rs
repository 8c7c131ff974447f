//! What outranks a claim.

use super::*;
use crate::{Claim, Standing};

fn free(moves: &str) -> Position {
    on(Rule::Freestyle, 15, moves)
}

fn played(book: &Book, position: &Position) -> String {
    ask(book, position, &Query::nodes(2000)).report.best_move().to_string()
}

#[test]
fn a_finished_game_takes_no_score_from_later_moves() {
    // White's stone at i8 seals the five, and White's four then wins.
    let [before, won, sealed] =
        ["", "h8", "h8i8"].map(|more| on(Rule::CaroExact, 15, &format!("d8c8e8i7f8i9g8i10{more}")));
    let book = empty();
    book.add_line(&sealed).unwrap();
    book.set_claim(&sealed, Claim::new(Claim::WIN, 0)).unwrap();
    book.set_claim(&won, Claim::new(Claim::LOSS, 0)).unwrap();
    for (position, score) in [(&before, "+M1"), (&won, "-M0")] {
        let verdict = verdict(&book, position);
        assert_eq!((&*verdict.to_string(), verdict.standing), (score, Standing::Proved));
    }
    assert_eq!(book.moves(&won).unwrap()[0].verdict, None);
    assert_eq!((played(&book, &before), book.relink().unwrap()), ("h8".into(), 0));
}

#[test]
fn no_claim_or_mark_costs_a_plain_win_or_defence() {
    let lies = [
        Claim::new(Claim::WIN, 0),
        Claim::new(Claim::WIN, -29_998),
        Claim::new(Claim::DRAW, 0),
        Claim { depth: 200, ..Claim::new(Claim::UNDECIDED, -900) },
        Claim::new(Claim::FORCED, 0),
    ];
    let slanders = [Claim::default(), Claim::new(Claim::LOSS, 0), Claim::new(Claim::LOSS, 29_999)];
    for (moves, right, is_win) in [
        ("h8g8i8a1j8a2k8a3", &["l8"][..], true),
        ("h8g8i8a1j8a2k8", &["l8"], false),
        ("h8a1i8a15j8o1", &["g8", "k8"], true),
        ("h8a1i8a15j8", &["g8", "k8"], false),
    ] {
        let barred = (right.len() == 1 || !is_win).then_some(Claim::new(Claim::BARRED, 0));
        for (lie, slander) in lies
            .iter()
            .flat_map(|&lie| slanders.into_iter().chain(barred).map(move |slander| (lie, slander)))
        {
            if lie.is(Claim::FORCED) && is_win && right.len() > 1 {
                continue; // It is the user's wish, and nothing shows that it loses.
            }
            let book = empty();
            book.set_claim(&free(&format!("{moves}o14")), lie).unwrap();
            for point in right {
                book.set_claim(&free(&format!("{moves}{point}")), slander).unwrap();
            }
            for _ in 0..2 {
                let best = played(&book, &free(moves));
                assert!(right.contains(&&*best), "{best} after {moves}: {lie:?}, {slander:?}");
            }
        }
    }
}

#[test]
fn a_claimed_win_that_loses_to_threats_is_refuted_for_good() {
    let (book, [position, slip]) =
        (empty(), ["", "o14"].map(|it| free(&format!("h8a1i8a15j9o1j10{it}"))));
    book.set_claim(&slip, Claim::new(Claim::WIN, 0)).unwrap();
    assert_ne!(played(&book, &position), "o14");
    assert!(verdict(&book, &slip).wins());
}

#[test]
fn an_analysis_finds_the_win_that_a_claim_denies() {
    let (book, position) = (empty(), free("h8a1i8a15j8o1"));
    for (point, label) in [("g8", Claim::LOSS), ("k8", Claim::LOSS), ("o14", Claim::WIN)] {
        book.set_claim(&free(&format!("h8a1i8a15j8o1{point}")), Claim::new(label, 0)).unwrap();
    }
    assert_eq!(ask(&book, &position, &analysis(2000, 1)).report.score().to_string(), "+M3");
    assert_eq!(verdict(&book, &position).to_string(), "+M3");
}

#[test]
fn a_search_that_saw_the_loss_outranks_a_later_claim() {
    let (book, moves) = (empty(), "h8a1i8a15j8o1k8");
    assert!(ask(&book, &free(moves), &analysis(2000, 1)).report.score().loss_in().is_some());
    book.set_claim(&free(moves), Claim::new(Claim::LOSS, 0)).unwrap();
    assert!(verdict(&book, &free(moves)).loses());
}

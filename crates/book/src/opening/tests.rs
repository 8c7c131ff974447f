use pentad_core::{
    engine::{Control, Engine, Query},
    game::{Position, Rule, Size, parse_moves},
    opening::OpeningRule,
};

use super::{Announced, Stage, Study};
use crate::{Book, Claim, Growth};

const THREE: &str = "h8h9j10";

fn position(moves: &str) -> Position {
    Position::from_moves(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn stage(rule: &str, moves: &str, told: &Announced) -> Stage {
    Stage::after(rule.parse().unwrap(), &position(moves), told).unwrap().unwrap()
}

fn declared(count: usize) -> Announced {
    Announced { declared: Some(count), ..Announced::default() }
}

/// A book in which Black's fifth moves along the first row have these scores.
fn book_of(fourths: &[(&str, &[i16])]) -> Book {
    let book = Book::in_memory().unwrap();
    for (four, fifths) in fourths {
        let score = |moves: &str, value| {
            book.set_claim(&position(moves), Claim::new(Claim::UNDECIDED, value)).unwrap();
        };
        score(four, fifths[0]);
        ('a'..).zip(*fifths).for_each(|(column, value)| score(&format!("{four}{column}1"), -value));
    }
    book
}

fn best(book: &Book, stage: &Stage) -> String {
    stage.advice(book, 3).unwrap().summary().unwrap()
}

#[test]
fn scores_back_up_under_each_rules_choices() {
    // After g7 Black has one fine move, and after g8 many fair ones.
    let steep: &[i16] = &[300, -80, -90, -100, -110, -120, -130, -140, -150, -160, -170, -180];
    let flat: &[i16] = &[100, 90, 60, 5, -30, -40, -50, -60, -70, -80, -90, -95];
    let (g7, g8) = ("h8h9j10g7", "h8h9j10g8");
    let book = book_of(&[(g7, steep), (g8, flat)]);
    let (plain, swapped) = (Announced::default(), Announced { swapped: true, ..declared(1) });
    let offered = Announced { offered: parse_moves("a1 c1 b1").unwrap(), ..Announced::default() };
    for (rule, moves, told, expected) in [
        ("swap2", THREE, &plain, "swap scores 100"),
        ("rif", THREE, &plain, "g7 scores 80"),
        ("rif", g8, &plain, "offer a1 b1 scores 90"),
        ("soosorv-8", THREE, &plain, "swap scores 5"),
        ("soosorv-8", g8, &plain, "declare 4 scores -5"),
        ("soosorv-8", g8, &declared(5), "swap scores 30"),
        ("soosorv-8", g8, &declared(3), "offer a1 b1 c1 scores 60"),
        ("soosorv-8", g8, &offered, "choose c1 scores -60"),
        ("yamaguchi", THREE, &plain, "declare 2 scores -80"),
        ("yamaguchi", THREE, &declared(1), "swap scores 100"),
        ("yamaguchi", THREE, &swapped, "g8 scores -100"),
        ("yamaguchi", THREE, &declared(3), "g7 scores 90"),
        ("yamaguchi", g7, &declared(2), "offer a1 b1 scores -80"),
    ] {
        assert_eq!(best(&book, &stage(rule, moves, told)), expected, "{rule} {moves} {told:?}");
    }
}

#[test]
fn ten_offers_are_made_only_if_the_worst_of_them_is_good() {
    let four = "h8h9j10g8";
    for (tenth, is_offered) in [(20, true), (-20, false)] {
        let book = book_of(&[(four, &[99, 98, 97, 96, 95, 94, 93, 92, 91, tenth])]);
        let advice = best(&book, &stage("taraguchi-10", four, &Announced::default()));
        assert_eq!(
            advice == format!("offer a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 scores {tenth}"),
            is_offered
        );
    }
}

#[test]
fn offers_that_mirror_each_other_off_the_centre_count_once() {
    // The stones mirror in column i, so g1 is k1's twin, and h1 is j1's.
    let four = "h8h9j8j9";
    let book = book_of(&[(four, &[0, 1, 2, 3, 4, 5, 50, 30, 6, 20, 40])]);
    assert_eq!(best(&book, &stage("rif", four, &Announced::default())), "offer g1 h1 scores 30");
}

#[test]
fn what_the_stones_cannot_mean_is_refused() {
    let after = |rule: &str, moves, told: &Announced| {
        Stage::after(rule.parse().unwrap(), &position(moves), told)
    };
    let (plain, swapped) =
        (Announced::default(), Announced { swapped: true, ..Announced::default() });
    for (rule, moves, told, cause) in [
        ("rif", "h8h10", &plain, "too far out"),
        ("rif", "h8h9j10g8", &declared(2), "nothing has been declared"),
        ("rif", "h8h9j10g8", &swapped, "must offer 2"),
        ("yamaguchi", "h8h9j10g8", &plain, "--declared"),
        ("soosorv-8", "h8h9j10g8", &declared(9), "1 to 8"),
    ] {
        let refusal = format!("{:#}", after(rule, moves, told).unwrap_err());
        assert!(refusal.contains(cause), "{rule} {moves}: {refusal}");
    }
    for rule in OpeningRule::ALL {
        assert!(after(rule.name(), "h8h9j10g8g7g6", &plain).unwrap().is_none(), "{rule}");
    }
}

#[test]
fn the_briefest_study_has_advice_at_every_stage() {
    let mut engine = Engine::default();
    for rule in OpeningRule::ALL {
        let book = Book::in_memory().unwrap();
        let mut stage = stage(rule.name(), "", &Announced::default());
        while !stage.is_over() {
            let (limits, control) = (&Query::nodes(1), &Control::new());
            let study = Study {
                book: crate::BookRef::Own(&book),
                engine: &mut engine,
                limits,
                control,
                placements: 1,
            };
            let advice = serde_json::json!(study.run(&stage, |_| {}).unwrap().to_result());
            let action = advice["actions"][0]["action"].as_str();
            stage = stage.then(action.unwrap().parse().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_fifth_move_has_one_score_and_the_deciding_one_a_search_of_its_own() {
    let (book, four) = (Book::in_memory().unwrap(), "h8h9j10g9");
    let mut engine = Engine::default();
    let mut study = |rule, told: &Announced| {
        let (limits, control) = (&Query::nodes(60_000), &Control::new());
        let study = Study {
            book: crate::BookRef::Own(&book),
            engine: &mut engine,
            limits,
            control,
            placements: 20,
        };
        serde_json::json!(study.run(&stage(rule, four, told), |_| {}).unwrap().to_result())
    };
    let advice = study("taraguchi-10", &Announced::default());
    let fifths = advice["fifth_moves"].as_array().unwrap();
    let actions = advice["actions"].as_array().unwrap();
    let mut compared = 0;
    for fifth in fifths {
        // White takes the better side of a fifth move that is placed.
        for placed in actions.iter().filter(|action| action["action"] == fifth["move"]) {
            assert_eq!(placed["score"], -fifth["score"].as_i64().unwrap().abs(), "{advice}");
            compared += 1;
        }
    }
    assert!(compared >= 5, "{advice}");
    let offer = actions.iter().find(|action| action["kind"] == "offer").unwrap();
    assert_eq!(offer["score"], fifths[9]["score"]);

    let advice = study("soosorv-8", &Announced { swapped: true, ..declared(3) });
    let nodes_of = |rank: usize| {
        let fifth = advice["fifth_moves"][rank]["move"].as_str().unwrap();
        let entry = book.entry(&position(&format!("{four}{fifth}"))).unwrap().unwrap();
        entry.rest.and(entry.verdict).map(|verdict| verdict.effort.nodes)
    };
    assert!(nodes_of(0).is_some() && nodes_of(2) >= Some(4000), "{advice}");
}

#[test]
fn growth_scores_all_the_fifth_moves_that_the_rule_needs() {
    let (book, four) = (Book::in_memory().unwrap(), "h8h9j10g8");
    let stage = stage("soosorv-8", four, &Announced::default());
    let growth = Growth { effort: 2000, searches: Some(6), ..Growth::default() };
    growth.run(&book, &Control::new(), |book| stage.goals(book), |_| {}).unwrap();
    let fifths = book.moves(&position(four)).unwrap();
    assert!(fifths.len() >= 8 && fifths.iter().any(|fifth| fifth.entry.rest.is_some()));
}

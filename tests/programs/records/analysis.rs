//! Reviews and openings. The positions are so plain that any evaluation agrees on them.

use pentad::engine::{Control, Engine, Query, Settings};
use pentad::game::{Colour, Move, Position, Rule, Setup, Size, format_moves, parse_moves};
use pentad::records::Record;
use pentad_app::analysis::{Review, ReviewOptions, Verdict};
use pentad_app::render::review_table;
use pentad_app::{Knowledge, Limits, Session};
use pentad_lab::balanced::OpeningRecipe;
use pentad_records::picture::Diagram;
use pentad_web::review_page;

use super::record;

fn review_of(record: Record, first: usize, nodes: u64) -> Review {
    let mut session = Session::new(Settings::default(), Knowledge::default());
    let options = ReviewOptions { from: Some(first), ..ReviewOptions::default() };
    session.review(record, Limits::nodes(nodes), &options, &Control::new(), None).unwrap()
}

fn review(rule: Rule, moves: &str, first: usize) -> Review {
    review_of(record(rule, moves), first, 2_000)
}

#[test]
fn a_review_finds_the_missed_block_and_the_missed_five() {
    // Black has h8 to k8, closed at g8. Both sides overlook l8 until Black takes it.
    let review = review(Rule::Freestyle, "h8g8i8i9j8j7k8o1o15l8", 8);
    let found: Vec<_> = review.moves.iter().map(|it| (it.number, it.verdict)).collect();
    assert_eq!(found[..2], [(8, Some(Verdict::Blunder)), (9, Some(Verdict::MissedWin))]);
    assert!(review.moves.iter().all(|it| it.best.point().to_string() == "l8"));
    assert_eq!(review.moves[0].played.score.loss_in(), Some(2));
    assert_eq!(review.moves[2].verdict, None);
}

#[test]
fn a_review_ends_with_the_game() {
    let review = review(Rule::Freestyle, "h8a1i8a3j8a5k8a7l8o15o14", 9);
    let [five] = &review.moves[..] else { panic!("{:?}", review.moves) };
    assert_eq!((five.played.claim(), five.verdict), (Some("proved win"), None));
}

#[test]
fn a_review_proves_a_win_by_either_end_of_the_three() {
    for ending in ["k8g8l8", "g8k8f8"] {
        let review = review(Rule::Freestyle, &format!("h8a1i8a15j8o1{ending}"), 6);
        let claims: Vec<_> = review.moves.iter().map(|it| it.played.claim()).collect();
        assert_eq!(claims, [Some("proved loss"), Some("proved win")].repeat(2), "{ending}");
    }
}

#[test]
fn a_review_names_a_much_faster_win() {
    for (moves, fastest, is_named) in [
        ("h8a1i8a15j8o1c3o15c4m15c5e15f8", 3, false), // An idle four costs one move.
        ("h8g8i8a1j8a15k8o1c3o15c4m15c5", 1, true),   // The five on l8 was there to be made.
    ] {
        let review = review(Rule::Freestyle, moves, 13);
        let [slow] = &review.moves[..] else { panic!("{:?}", review.moves) };
        assert_eq!([slow.played.score.win_in(), slow.best.score.win_in()], [5, fastest].map(Some));
        assert_eq!((slow.verdict, slow.slow_win), (None, is_named));
        assert_eq!(review_table(&review, false).contains("much faster was l8"), is_named);
    }
}

#[test]
fn a_game_from_a_setup_is_reviewed_across_its_passes() {
    let mut setup = Setup::default();
    [setup.black, setup.white] = ["g8", "h8 i8 j8"].map(|stones| parse_moves(stones).unwrap());
    setup.to_move = Colour::White;
    let mut position = setup.position().unwrap();
    Move::parse_line("k8 pass a1 l8")
        .unwrap()
        .into_iter()
        .for_each(|turn| position.make(turn).unwrap());
    assert!(Diagram::new(&position).numbers(true).text().contains(" X  O  O  O O1(X3)"));
    let review = review_of((&position).into(), 1, 1_000);
    let found: Vec<_> = review.moves.iter().map(|it| (it.number, it.colour)).collect();
    assert_eq!(found, [(1, Colour::White), (2, Colour::White), (3, Colour::Black)]);
    assert_eq!(review.moves[1].verdict, Some(Verdict::MissedWin));
    let json = serde_json::json!(review.to_result());
    assert_eq!((&json["version"], &json["moves"][1]), (&2.into(), &"pass".into()));
}

#[test]
fn a_forbidden_move_is_marked_and_loses() {
    let review = review(Rule::Renju, "g8a1i8a15h7o1h9o15h8", 9);
    assert_eq!(review.moves[0].verdict, Some(Verdict::Forbidden));
    assert!(review.moves[0].played.score.loss_in().is_some());
}

#[test]
fn names_and_comments_stay_text() {
    let mut review = review(Rule::Freestyle, "h8i9", 2);
    let name = "</script><b id=\"x\">\x1b[2J{data}";
    (review.record.black, review.record.reason) = (Some(name.into()), Some(name.into()));
    review.record.comments.insert(1, name.into());
    let page = review_page(&review, None);
    assert!(page.contains("&lt;/script&gt;&lt;b id=&quot;x&quot;&gt;"));
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    assert!(!page.contains('\x1b') && !review_table(&review, false).contains('\x1b'));
    assert_eq!(serde_json::json!(review.to_result())["black"], name);
}

fn openings(recipe: &OpeningRecipe, count: usize, jobs: usize) -> Vec<Position> {
    let mut openings = Vec::new();
    let keep = |opening: &Position| {
        openings.push(opening.clone());
        Ok(())
    };
    assert_eq!(recipe.generate(count, jobs, &Settings::default(), keep).unwrap(), openings.len());
    openings
}

fn recipe(rule: Rule, seed: u64) -> OpeningRecipe {
    OpeningRecipe { rule, size: Size::default(), stones: 3..=5, tolerance: 0.2, nodes: 400, seed }
}

#[test]
fn openings_depend_on_the_seed_and_not_on_the_jobs() {
    let list = |seed, jobs| -> Vec<_> {
        let openings = openings(&recipe(Rule::Renju, seed), 6, jobs);
        openings.iter().map(|opening| format_moves(opening.moves())).collect()
    };
    let (first, second) = (list(1, 1), list(2, 1));
    assert_eq!((first.len(), &first), (6, &list(1, 3)));
    assert!(first.iter().all(|opening| !second.contains(opening)));
}

#[test]
fn openings_have_the_stones_and_the_balance_asked_for() {
    for &rule in Rule::ALL {
        let recipe = recipe(rule, 3);
        let openings = openings(&recipe, 3, 1);
        assert_eq!(openings.len(), 3);
        for opening in openings {
            assert!(recipe.stones.contains(&opening.moves().len()));
            let score = Engine::default().search(&opening, &Query::nodes(400)).unwrap().score();
            assert!((score.win_chance() - 0.5).abs() < 0.35, "{opening:?} scores {score}");
        }
    }
}

#[test]
fn a_small_board_runs_out_of_distinct_openings() {
    let (size, stones) = ("5".parse().unwrap(), 2..=2);
    let recipe =
        OpeningRecipe { size, stones, tolerance: 0.5, nodes: 20, ..recipe(Rule::Freestyle, 1) };
    // Up to symmetry there are 85 ways to put a black and a white stone on this board.
    assert!((1..=85).contains(&openings(&recipe, 86, 1).len()));
}

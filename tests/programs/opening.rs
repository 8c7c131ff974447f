//! The opening rules, step by step as their rulebooks state them, and the engine's decisions.

use std::{collections::HashSet, thread, time::Duration};

use pentad::engine::{Control, Engine, Query, Settings};
use pentad::game::{Colour, Point, Rule, Size, parse_moves};
use pentad::opening::Seat::{First, Second};
use pentad::opening::{Action, Choice, Opening, OpeningError, OpeningRule, Seat};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

const TEN: &str = "offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";

/// The opening after steps such as `1: h8; 2: swap`, where each number must be the acting seat.
fn after(rule: &str, steps: &str) -> Opening {
    let mut opening = Opening::new(rule.parse().unwrap(), Rule::Renju, Size::default()).unwrap();
    for (seat, action) in steps.split(';').filter_map(|step| step.split_once(':')) {
        let seat = if seat.trim() == "1" { First } else { Second };
        assert_eq!(opening.to_act(), Some(seat), "before{action} in {steps}");
        opening.apply(action.parse().unwrap()).unwrap();
    }
    opening
}

fn assert_ends(rule: &str, steps: &str, black: Seat, stones: usize) {
    let opening = after(rule, steps);
    assert_eq!(opening.to_act(), None, "{steps}");
    assert_eq!((opening.seat(Colour::Black), opening.position().moves().len()), (black, stones));
}

fn refusal(rule: &str, steps: &str, action: &str) -> String {
    let mut opening = after(rule, steps);
    let error = opening.apply(action.parse().unwrap()).unwrap_err();
    assert_eq!(opening, after(rule, steps), "a refused action left a trace");
    error.to_string()
}

fn engine(seed: u64) -> Engine {
    let mut settings = Settings::default();
    settings.seed = Some(seed);
    settings.table_bytes = 1 << 20;
    Engine::new(settings)
}

fn decide(opening: &Opening, seed: u64) -> Action {
    opening.decide(&mut engine(seed), &Query::nodes(10_000), &Control::new()).unwrap()
}

#[test]
fn swap2_has_four_endings() {
    assert_ends("swap2", "1: a1 h8 c3; 2: swap", Second, 3);
    assert_ends("swap2", "1: a1 h8 c3; 2: d4", First, 4);
    assert_ends("swap2", "1: a1 h8 c3; 2: d4 e5; 1: swap", First, 5);
    assert_ends("swap2", "1: a1 h8 c3; 2: d4 e5; 1: f6", Second, 6);
}

#[test]
fn swap2_resumes_from_its_stones() {
    let from =
        |text| Opening::swap2_from(Rule::Renju, Size::default(), &parse_moves(text).unwrap());
    assert_eq!(from(""), Ok(after("swap2", "")));
    assert_eq!(from("a1h8c3d4e5"), Ok(after("swap2", "1: a1 h8 c3; 2: d4 e5")));
    assert_eq!(from("a1h8c3d4"), Err(OpeningError::BadStoneCount(4)));
    assert_eq!(from("a1h8a1").unwrap_err().to_string(), "a1 is already taken");
}

#[test]
fn rif_has_one_swap_and_two_offers() {
    assert_ends("rif", "1: h8 h9 j10; 2: a1; 1: offer g7 i9; 2: choose g7", First, 5);
    assert_ends("rif", "1: h8 h9 j10; 2: swap; 1: a1; 2: offer g7 i9; 1: choose g7", Second, 5);
}

#[test]
fn soosorv_has_a_second_swap_after_the_declaration() {
    let start = "1: h8 h9 j10; 2: a1; 2: declare 3";
    assert_ends("soosorv-8", &format!("{start}; 1: offer b1 c1 d1; 2: choose c1"), First, 5);
    let swapped = format!("{start}; 1: swap; 2: offer b1 c1 d1; 1: choose c1");
    assert_ends("soosorv-8", &swapped, Second, 5);
    let twice = "1: h8 h9 j10; 2: swap; 1: a1; 1: declare 1; 2: swap; 1: offer b1; 2: choose b1";
    assert_ends("soosorv-8", twice, First, 5);
}

#[test]
fn yamaguchi_declares_before_its_one_swap() {
    let start = "1: h8 h9 j10; 1: declare 3";
    assert_ends("yamaguchi", &format!("{start}; 2: a1; 1: offer b1 c1 d1; 2: choose c1"), First, 5);
    let swapped = format!("{start}; 2: swap; 1: a1");
    assert_ends("yamaguchi", &format!("{swapped}; 2: offer b1 c1 d1; 1: choose c1"), Second, 5);
    assert_eq!(refusal("yamaguchi", &swapped, "swap"), "now you must offer 3 fifth moves");
}

#[test]
fn taraguchi_swaps_after_each_move_or_offers_ten() {
    let swaps = "1: h8; 2: swap; 1: i9; 2: swap; 1: j6; 2: swap; 1: e5; 2: swap; 1: l12; 2: swap";
    assert_ends("taraguchi-10", swaps, Second, 5);
    let start = "1: h8; 2: i9; 1: j6; 2: e5";
    assert_ends("taraguchi-10", &format!("{start}; 1: d4; 2: a1"), First, 6);
    assert_ends("taraguchi-10", &format!("{start}; 1: {TEN}; 2: choose a3"), First, 5);
    let swapped = format!("{start}; 1: swap");
    assert_eq!(refusal("taraguchi-10", &swapped, TEN), "now you must place a stone");
}

#[test]
fn a_refusal_names_its_cause() {
    let four = "1: h8 h9 j10; 2: a1";
    let offered = &format!("{four}; 1: offer g7 i9");
    for (rule, steps, action, cause) in [
        ("swap2", "", "h8", "now you must place 3 stones"),
        ("swap2", "", "h8 h9 p1", "p1 is off the 15x15 board"),
        ("swap2", "1: a1 h8 c3; 2: swap", "d4", "the opening is over"),
        ("rif", "", "h9 h8 h7", "move 1 goes on h8"),
        ("rif", "", "h8 h10 h7", "move 2 goes in the square from g7 to i9"),
        ("rif", "", "h8 h9 k8", "move 3 goes in the square from f6 to j10"),
        ("rif", "1: h8 h9 j10; 2: swap", "swap", "now you must place a stone"),
        ("rif", four, "offer g7", "now you must offer 2 fifth moves"),
        ("rif", four, "offer g7 g7", "g7 is offered twice"),
        ("rif", four, "offer g7 h8", "h8 is already taken"),
        ("rif", offered, "choose g8", "g8 is not one of the offered moves"),
        ("soosorv-8", four, "declare 0", "declare 1 to 8"),
        ("soosorv-8", four, "declare 9", "declare 1 to 8"),
        ("taraguchi-10", "1: h8; 2: i9; 1: j6", "d8", "from e5 to k11"),
        ("taraguchi-10", "1: h8; 2: i9; 1: j6; 2: e5", "h13", "from d4 to l12"),
    ] {
        let refusal = refusal(rule, steps, action);
        assert!(refusal.contains(cause), "{action} after {steps}: {refusal}");
    }
}

#[test]
fn symmetric_offers_count_as_one() {
    for (stones, twins, distinct) in [
        ("1: h8 h9 h10; 2: h7", "g9 i9", "g9 g8"), // A mirror in the column.
        ("1: h8 i9 j10; 2: g7", "h9 i8", "h9 h7"), // A mirror in the diagonal.
        ("1: h8 h9 i9; 2: i8", "g7 j10", "g7 g10"), // A half turn about a point between lines.
        ("1: h8 h9 j8; 2: j9", "g7 k7", "g7 g10"), // A mirror off the centre, but no colour swap.
    ] {
        assert!(refusal("rif", stones, &format!("offer {twins}")).contains("symmetric"));
        assert_eq!(after("rif", &format!("{stones}; 1: offer {distinct}")).offers().len(), 2);
    }
}

#[test]
fn there_are_twenty_six_renju_openings() {
    let empty = after("rif", "");
    let mut shapes = HashSet::new();
    let near = || Size::default().points().filter(|p| p.x().abs_diff(7).max(p.y().abs_diff(7)) < 5);
    for stones in near().flat_map(|b| near().map(move |c| [Size::default().centre(), b, c])) {
        if empty.clone().apply(Action::Place(stones.to_vec())).is_ok() {
            let mut shape = stones.map(|p| (i32::from(p.x()) - 7, i32::from(p.y()) - 7));
            let images = (0..8).map(|step| {
                shape = shape.map(|(x, y)| if step == 4 { (y, x) } else { (-y, x) });
                shape
            });
            shapes.insert(images.min());
        }
    }
    assert_eq!(shapes.len(), 26);
}

#[test]
fn swap2_offers_vary_by_seed_and_repeat_with_it() {
    let empty = after("swap2", "");
    assert_eq!(decide(&empty, 1), decide(&empty, 1));
    assert!((0..8).map(|seed| decide(&empty, seed)).collect::<HashSet<_>>().len() >= 7);
}

#[test]
fn a_stop_from_another_thread_ends_an_endless_decision() {
    let (mut opening, control) = (after("swap2", ""), Control::new());
    let action = thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(20));
            control.stop();
        });
        opening.decide(&mut engine(0), &Query::nodes(u64::MAX), &control).unwrap()
    });
    assert_eq!(opening.apply(action), Ok(()));
}

/// Some action of an open kind, which may well be illegal.
fn random_action(opening: &Opening, random: &mut StdRng) -> Action {
    let points: Vec<Point> = opening.position().size().points().collect();
    let choice = *opening.choices().choose(random).unwrap();
    match choice {
        Choice::Place(count) => Action::Place(points.sample(random, count).copied().collect()),
        Choice::Offer(count) => Action::Offer(points.sample(random, count).copied().collect()),
        Choice::Declare(most) => Action::Declare(random.random_range(1..=most)),
        Choice::Choose => Action::Choose(*opening.offers().choose(random).unwrap()),
        _ => Action::Swap,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_engine_acts_legally_in_either_seat_however_little_it_may_think(
        opening_rule in prop::sample::select(OpeningRule::ALL),
        rule in prop::sample::select(Rule::ALL),
        (width, height) in (5..=26_u8, 5..=26_u8),
        nodes in prop::sample::select(&[0, 30, 1_000][..]),
        seed: u64,
    ) {
        let Ok(mut opening) = Opening::new(opening_rule, rule, Size::new(width, height)?) else {
            prop_assert!(opening_rule != OpeningRule::Swap2 && width.min(height) < 9);
            return Ok(());
        };
        let (mut engine, mut random) = (engine(seed), StdRng::seed_from_u64(seed));
        while opening.to_act().is_some() {
            let action = opening.decide(&mut engine, &Query::nodes(nodes), &Control::new())?;
            prop_assert_eq!(&action.to_string().parse::<Action>()?, &action);
            opening.clone().apply(action.clone())?;
            // A random action, where it is legal, leads to states that the engine would avoid.
            if opening.apply(random_action(&opening, &mut random)).is_err() {
                opening.apply(action)?;
            }
        }
        prop_assert!((3..=6).contains(&opening.position().moves().len()));
    }
}

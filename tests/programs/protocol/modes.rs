//! Yixin-Board's swap2 and Soosõrv modes.

use pentad::{
    game::{Point, Rule, Size},
    opening::{Action, Opening, OpeningRule},
};

use super::client::{QUICK, board, output, point};

const THREE: &str = "7,7\n6,7\n5,9\n";
const FOUR: &str = "7,7\n6,7\n5,7\n8,7\n";

/// The replies to a step, without their common start.
fn step(mode: &str, command: &str) -> Vec<String> {
    let script = format!("yxshowinfo\n{QUICK}INFO max_node 8000\nINFO rule 2\n{command}");
    let lines = output(script);
    let start = format!("MESSAGE {mode} ");
    let reply = |line: &String| line.strip_prefix(&start).unwrap_or(line).to_owned();
    lines[3..].iter().map(reply).collect()
}

fn point_in(reply: &str, word: &str) -> Point {
    let numbers: Vec<_> = reply.strip_prefix(word).expect(reply).split_whitespace().collect();
    point(&numbers[..2].join(","))
}

#[test]
fn the_first_three_stones_suit_their_rule() {
    for (mode, rule) in [("SWAP2", OpeningRule::Swap2), ("SOOSORV", OpeningRule::Soosorv8)] {
        let replies = step(mode, &format!("yx{mode}step1"));
        let stones = (1..).zip(&replies).map(|(n, reply)| point_in(reply, &format!("MOVE{n}")));
        let mut opening = Opening::new(rule, Rule::Renju, Size::default()).unwrap();
        assert_eq!(opening.apply(Action::Place(stones.collect())), Ok(()));
    }
}

#[test]
fn swap2_takes_the_better_side() {
    for (stones, number, reply) in [
        ("h8a1i9", 2, "SWAP1 YES"),
        ("a1h8o15", 2, "SWAP1 NO"),
        ("h8a1i9o1h9", 3, "SWAP2 YES"),
        ("a1h8o15i9a15", 3, "SWAP2 NO"),
        ("h8", 2, "ERROR this step follows 3 stones, not 1"),
    ] {
        assert_eq!(step("SWAP2", &format!("YX{}yxswap2step{number}", board(stones))), [reply]);
    }
}

#[test]
fn each_step_of_soosorv_gets_its_reply() {
    let ask =
        |number: &str, moves: &str| step("SOOSORV", &format!("yxsoosorvstep{number}\n{moves}done"));
    assert!(matches!(ask("2", THREE).concat().as_str(), "SWAP1 Y" | "SWAP1 N"));
    let fourth = ask("3", THREE).concat();
    assert!(!THREE.lines().any(|stone| point(stone) == point_in(&fourth, "MOVE4")));
    assert!(fourth.ends_with(|count| ('1'..='8').contains(&count)), "{fourth}");
    // White's two stones are far from the fight, so Black keeps its colour.
    assert_eq!(ask("4 1", "7,7\n6,6\n7,8\n0,0\n"), ["SWAP2 N"]);

    let offers = ask("5 8", FOUR);
    assert_eq!([&offers[0], &offers[9]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    let points: Vec<_> = offers[1..9].iter().map(|offer| point_in(offer, "MOVE5")).collect();
    for (index, one) in points.iter().enumerate() {
        let is_twin = |other: &Point| other.x() == one.x() && other.y() + one.y() == 14;
        assert!(!points[..index].iter().any(is_twin), "{points:?}");
    }
    assert_eq!(ask("6", &format!("{FOUR}6,6\n6,8\n0,0\n")), ["MOVE5C 0 0"]);
    assert_eq!(ask("5 9", FOUR), ["ERROR now you must declare 1 to 8 fifth moves"]);
    assert_eq!(ask("6", FOUR), ["ERROR this step follows 5 stones, not 4"]);
}

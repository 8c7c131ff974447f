//! What a game against the engine asks: rungs, hints, draws, and why a row does not win.

use serde_json::{Value, json};

use super::{assert_refused, result};

const BLACK_HAS_FOUR: &str = "h8a1i8a3j8a5k8a7";

fn best(request: Value) -> Value {
    result(request)["lines"][0].take()
}

#[test]
fn a_rung_repeats_with_a_seed_whatever_the_limits_and_varies_without() {
    let ask = |seed: Option<u64>, nodes| {
        best(json!({"task": "search", "position": "h8i9", "rung": 8, "seed": seed, "nodes": nodes}))
    };
    assert_eq!(ask(Some(5), 1), ask(Some(5), 1_000_000));
    let first = ask(None, 1);
    assert!((0..200).any(|_| ask(None, 1)["move"] != first["move"]));
}

#[test]
fn a_rung_keeps_to_the_moves_that_it_may_consider() {
    let ask = |field: &str, points| {
        best(json!({"task": "search", "position": BLACK_HAS_FOUR, "rung": 9, field: points}))
    };
    assert_eq!(ask("exclude", json!(["g8"]))["move"], "l8");
    assert_eq!(ask("only", json!(["o15"]))["move"], "o15");
}

#[test]
fn a_bad_rung_is_refused() {
    for rung in [0, 13] {
        assert_refused(json!({"task": "search", "rung": rung}), "rung", "from 1 to 12");
    }
    assert_refused(json!({"task": "search", "rung": 1, "strength": 0}), "rung", "not both");
    assert_refused(json!({"task": "search", "rung": 1, "lines": 2}), "lines", "leave out rung");
}

#[test]
fn a_move_that_makes_five_is_a_certain_win_whoever_is_asked() {
    for (field, value) in [("lines", 1), ("rung", 1), ("strength", 0), ("strength", 100)] {
        let line =
            best(json!({"task": "search", "position": BLACK_HAS_FOUR, field: value, "nodes": 1}));
        let claim = json!([line["win_chance"], line["win_in"], line["proved"]]);
        assert_eq!(claim, json!([1.0, 1, true]), "{field}");
    }
}

#[test]
fn a_draw_is_taken_by_the_side_that_needs_it() {
    let ask = |by: Option<&str>| {
        result(json!({"task": "draw", "position": BLACK_HAS_FOUR, "offered_by": by, "nodes": 100}))
    };
    assert_eq!(ask(None), json!({"accepted": true, "win_chance": 0.0}));
    assert_eq!(ask(Some("black")), ask(None));
    assert_eq!(ask(Some("white")), json!({"accepted": false, "win_chance": 1.0}));
    let over = json!({"task": "draw", "position": format!("{BLACK_HAS_FOUR}l8")});
    assert_refused(over, "position", "the game is over");
}

#[test]
fn a_row_that_does_not_win_says_why() {
    let five = ["b6", "c5", "d4", "e3", "f2"];
    let six = ["b6", "c5", "d4", "e3", "f2", "g1"];
    for (rule, black, white, reason) in [
        ("caro", &five[..], &["a7", "g1"][..], Some("sealed")),
        ("caro-exact", &five, &["a7", "g1"], Some("sealed")),
        ("caro", &five, &["a7"], None),
        ("caro", &five[..4], &["a7", "f2"], None),
        ("caro", &six, &["a7"], None),
        ("freestyle", &five, &["a7", "g1"], None),
        ("caro-exact", &six, &["a7"], Some("overline")),
        ("standard", &six, &[], Some("overline")),
        ("renju", &six, &[], Some("overline")),
    ] {
        let setup = json!({"black": black, "white": white, "to_move": "white"});
        let status = result(json!({"task": "status", "rule": rule, "setup": setup}));
        let row =
            reason.map(|reason| json!({"colour": "black", "stones": black, "reason": reason}));
        assert_eq!(status["non_winning_rows"], json!(row.as_slice()), "{rule} {black:?}");
    }
}

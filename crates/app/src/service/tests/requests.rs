use super::*;

#[test]
fn a_bad_field_is_named() {
    for (fields, field, words) in [
        (json!({"task": null}), "task", "required"),
        (json!({"task": "dance"}), "task", "choose info, status"),
        (json!({"version": 2}), "version", "knows version 1"),
        (json!({"postion": "h8"}), "postion", "no such field"),
        (json!({"kind": "vcf"}), "kind", "no such field"),
        (json!({"position": "h8h8"}), "position", "h8 is already taken"),
        (json!({"position": ["h8", "8h"]}), "position[1]", "is not a point"),
        (json!({"position": 5}), "position", "expected moves"),
        (json!({"position": "pass ".repeat(2001)}), "position", "limit of 2000"),
        (json!({"position": "h8a1i8a2j8a3k8a4l8"}), "position", "game is over"),
        (json!({"rule": "chess"}), "rule", "not a rule"),
        (json!({"size": 99}), "size", "not a board size"),
        (json!({"setup": {"black": ["h8"]}}), "setup", "to_move"),
        (json!({"setup": {"black": ["z9"], "to_move": "white"}}), "setup", "off the"),
        (json!({"setup": {"to_move": "red"}}), "setup.to_move", "red"),
        (json!({"nodes": -1}), "nodes", "-1"),
        (json!({"time_ms": "1s"}), "time_ms", "1s"),
        (json!({"depth": 0}), "depth", "nonzero"),
        (json!({"strength": 101}), "strength", "0 to 100"),
        (json!({"strength": 50, "lines": 2}), "lines", "one move"),
        (json!({"position": "h8", "only": ["h8"]}), "only", "already taken"),
        (json!({"only": ["h8"], "exclude": ["h8"]}), "exclude", "no legal move"),
        (json!({"exclude": ["z9"]}), "exclude", "off the"),
        (json!({"task": "review", "position": "h8", "from": 2}), "from", "has 1 moves"),
        (json!({"task": "solve", "kind": "deep", "shortest": true}), "shortest", "vcf"),
        (json!({"task": "diagram", "position": "h8", "mark": ["h8"]}), "mark", "taken"),
        (json!({"task": "opening"}), "opening", "required"),
        (
            json!({"task": "opening", "opening": "rif", "actions": ["swap"]}),
            "actions[0]",
            "3 stones",
        ),
        (json!({"task": "book"}), "task", "--book"),
    ] {
        let mut request = json!({"task": "search"});
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        assert_refused(request, field, words);
    }
}

#[test]
fn what_is_no_request_gets_an_error_without_an_id() {
    let deep = format!(r#"{{"id":{}}}"#, "[".repeat(100_000));
    for line in [&b"{"[..], b"[]", b"7", b"\xff\xfe", br#"{"id":{}}"#, deep.as_bytes()] {
        let (_, answer) = lines(&mut session(), line);
        assert!(answer["id"].is_null() && answer["error"]["code"] == "bad-request", "{answer}");
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let solve =
        |nodes| result(json!({"task": "solve", "position": "h8a1i8a2j8a3", "nodes": nodes}));
    assert_eq!(solve(json!(1000.0))["line"], solve(json!(1000))["line"]);
    assert_refused(json!({"task": "search", "nodes": 1000.5}), "nodes", "1000.5");
}

#[test]
fn a_message_stays_short() {
    let answer = answer(&json!({"task": "solve", "kind": "x".repeat(100_000)}));
    assert!(answer.to_string().len() < 1000 && answer["error"]["field"] == "kind");
}

#[test]
fn a_position_reads_the_same_however_it_is_written() {
    let plain = result(json!({"task": "status", "position": "h8i9"}));
    for request in [
        json!({"task": "status", "position": "H8, I9", "size": 15, "rule": "Freestyle"}),
        json!({"task": "status", "position": ["h8", "i9"], "size": "15x15", "setup": null}),
        json!({"task": "status", "setup": {"black": ["h8"], "to_move": "white"}, "position": "i9"}),
    ] {
        assert_eq!(result(request), plain);
    }
    let marked = "\u{feff}{\"id\":\"a\",\"task\":\"status\",\"position\":\"h8i9\"}\r";
    assert_eq!(lines(&mut session(), marked.as_bytes()).1, json!({"id": "a", "result": plain}));
}

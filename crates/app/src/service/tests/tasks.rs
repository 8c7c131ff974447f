use super::*;

#[test]
fn status_names_fouls_fives_and_the_winning_row() {
    let status = |black: &[&str]| {
        let setup = json!({"black": black, "to_move": "black"});
        result(json!({"task": "status", "rule": "renju", "setup": setup}))
    };
    for (black, foul) in [
        (&["g8", "i8", "h7", "h9"][..], "double-three"),
        (&["e8", "f8", "g8", "h5", "h6", "h7"], "double-four"),
        (&["e8", "f8", "g8", "i8", "j8"], "overline"),
    ] {
        let status = status(black);
        let forbidden = status["forbidden"].as_array().unwrap();
        assert!(forbidden.contains(&json!({"point": "h8", "foul": foul})), "{status}");
        assert_eq!(status["legal"].as_array().unwrap().len(), 225 - black.len() - forbidden.len());
    }
    assert_eq!(status(&["a1", "b2", "c3", "d4"])["fives"], json!(["e5"]));
    let won = status(&["c3", "a1", "e5", "b2", "d4", "h8"]);
    assert_eq!(won["winning_row"], json!(["a1", "b2", "c3", "d4", "e5"]));
    assert_eq!((&won["outcome"], &won["legal"]), (&json!("black"), &json!([])));
}

#[test]
fn a_search_reports_progress_and_stays_warm_until_asked_to_forget() {
    let session = &mut session();
    let mut search = |fresh| {
        let request = json!({"task": "search", "position": "h8i9j6", "depth": 8, "fresh": fresh});
        let (progress, last) = lines(session, request.to_string().as_bytes());
        assert!(progress.iter().map(|it| it["depth"].as_u64().unwrap()).eq(1..=8));
        last["result"]["nodes"].as_u64().unwrap()
    };
    let (cold, warm, fresh) = (search(false), search(false), search(true));
    // What a warm search remembers may also send it further, so it need not be smaller.
    assert!(warm != cold && fresh == cold, "{cold} {warm} {fresh}");
}

#[test]
fn a_search_keeps_to_the_moves_asked_about() {
    let moves = |more: &str, value: Value| {
        let mut request = json!({"task": "search", "position": "h8a1i8a2j8a3k8o1", "nodes": 500});
        request[more] = value;
        let lines = result(request)["lines"].take();
        Vec::from_iter(lines.as_array().unwrap().iter().map(|line| line["move"].clone()))
    };
    assert_eq!(moves("exclude", json!(["g8"])), ["l8"]);
    assert_eq!(moves("only", json!(["b9", "l8"])), ["l8", "b9"]);
}

#[test]
fn an_opponent_varies_by_its_seed() {
    let reply = |seed: u64| {
        let request = json!({"task": "search", "position": "h8i9j6", "strength": 0, "seed": seed});
        result(request)["lines"][0]["move"].take()
    };
    assert_eq!(reply(1), reply(1));
    assert!((2..10).any(|seed| reply(seed) != reply(1)));
}

#[test]
fn a_review_reports_each_move_and_a_cancelled_one_no_more() {
    let request = br#"{"task":"review","position":"h8a1i8a15j8o1k8","nodes":500,"from":5}"#;
    let (mut progress, last) = lines(&mut session(), request);
    progress.reverse();
    assert_eq!(last["result"]["review"], json!(progress));
    assert!(progress.iter().map(|it| it["number"].as_u64().unwrap()).eq(5..=7));

    let (control, mut heard) = (Control::new(), 0);
    let last = session().answer(Request::parse(request).unwrap(), &control, &mut |_| {
        heard += 1;
        control.stop();
    });
    assert!(heard == 1 && last.contains(r#""code":"cancelled""#), "{last}");

    let request =
        br#"{"task":"review","position":"h8a1i8a15j8o1k8","nodes":500,"from":5,"partial":true}"#;
    let control = Control::new();
    let last =
        session().answer(Request::parse(request).unwrap(), &control, &mut |_| control.stop());
    assert!(last.contains(r#""unreviewed":2"#) && last.contains(r#""number":7"#), "{last}");
}

#[test]
fn the_engine_advises_its_way_through_every_opening_rule() {
    for opening in pentad_core::opening::OpeningRule::ALL {
        let mut actions = Vec::new();
        let last = loop {
            let so_far = |task| json!({"task": task, "opening": opening, "actions": actions});
            let state = result(so_far("opening"));
            if state["to_act"].is_null() {
                break state;
            }
            let mut request = so_far("advise");
            (request["nodes"], request["seed"]) = (json!(500), json!(1));
            actions.push(result(request)["action"].take());
        };
        assert!(last["moves"].as_array().unwrap().len() >= 3 && last["choices"] == json!([]));
    }
    let start = result(json!({"task": "opening", "opening": "rif"}));
    assert_eq!(start["choices"], json!([{"action": "place", "count": 3}]));
    assert_eq!(start["squares"], json!([["h8", "h8"], ["g7", "i9"], ["f6", "j10"]]));
}

#[test]
fn a_strategy_is_followed_to_the_five_and_nowhere_else() {
    let session = &mut session();
    let mut ask = |task, rule, moves: &str| {
        let request = json!({"task": task, "rule": rule, "position": moves});
        lines(session, request.to_string().as_bytes()).1["result"].take()
    };
    for (rule, moves) in [("renju", "h8"), ("renju", "a1h8"), ("caro", "")] {
        assert_eq!(ask("strategy", rule, moves), json!({"move": null}));
    }
    let mut moves = String::new();
    loop {
        moves += ask("strategy", "renju", &moves)["move"].as_str().unwrap();
        let status = ask("status", "renju", &moves);
        match status["legal"][0].as_str() {
            Some(reply) => moves += reply,
            None => break assert_eq!(status["outcome"], "black"),
        }
    }
}

#[test]
fn progress_can_be_declined() {
    let request = br#"{"task":"search","depth":2,"progress":false}"#;
    let (progress, last) = lines(&mut session(), request);
    assert!(progress.is_empty() && last["result"]["depth"] == 2, "{last}");
}

#[test]
fn no_earlier_request_changes_a_seeded_opponent() {
    for strength in [25, 100] {
        let asked = json!({"task": "search", "position": "h8i9j6g7", "nodes": 2000, "seed": 5});
        let at = |strength: u8| {
            let mut request = asked.clone();
            request["strength"] = json!(strength);
            request
        };
        let (session, mut alone) = (&mut session(), result(at(strength)));
        for hint in [asked.clone(), at(99), at(100)] {
            lines(session, hint.to_string().as_bytes());
            let mut after = lines(session, at(strength).to_string().as_bytes()).1["result"].take();
            (alone["time_ms"], after["time_ms"]) = (json!(0), json!(0));
            assert_eq!(after, alone, "after {hint}");
        }
    }
}

#[test]
fn a_defence_says_that_the_side_to_move_wins_first() {
    let black = ["a1", "b1", "c1", "d2", "d3", "d4"];
    let setup = json!({"black": black, "white": ["h8", "i8", "j8", "d6"], "to_move": "black"});
    let answer = result(json!({"task": "defend", "kind": "vcf", "setup": setup}));
    assert_eq!((&answer["result"], &answer["wins_first"][0]), (&json!("threat"), &json!("d1")));
}

//! Many requests to one process, a tenth of them malformed or cancelled.

use std::{collections::HashSet, fs};

use pentad::game::{Rule, Size, format_moves};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};
use serde_json::{Value, json};

use super::client::Client;

const AT_ONCE: usize = 20;

fn any_request(rng: &mut StdRng) -> Value {
    let central =
        Size::default().points().filter(|at| at.x().abs_diff(7).max(at.y().abs_diff(7)) < 4);
    let count = rng.random_range(3..9);
    let (moves, rule) = (format_moves(&central.sample(rng, count)), Rule::ALL.iter().choose(rng));
    let about = |task| json!({"task": task, "rule": rule, "position": moves, "nodes": 300});
    match rng.random_range(0..9) {
        0 => about("solve"),
        1 => about("defend"),
        2 => json!({"task": "review", "position": moves, "from": count, "nodes": 100}),
        3 => json!({"task": "advise", "opening": "swap2", "actions": ["h8i9j6"], "nodes": 300}),
        4 => json!({"task": "status", "rule": rule, "position": moves}),
        5 => json!({"task": "read", "text": moves}),
        6 => json!({"task": "convert", "text": moves, "to": "lib"}),
        _ => about("search"),
    }
}

/// Sends a batch with one malformed and one cancelled request, and checks its answers.
fn exchange(client: &mut Client, rng: &mut StdRng, first_id: usize) {
    let [malformed, cancelled] = (first_id..first_id + AT_ONCE).sample(rng, 2)[..] else {
        panic!()
    };
    let mut open = HashSet::from([json!("cancel")]);
    for id in first_id..first_id + AT_ONCE {
        let mut request = any_request(rng);
        if id == malformed {
            request[*["task", "rule", "nodes", "oops"].iter().choose(rng).unwrap()] = json!([]);
        } else if id == cancelled {
            request = json!({"task": "search", "position": "h8i9", "nodes": 2_000});
        }
        request["id"] = json!(id);
        open.insert(json!(id));
        client.send(request);
    }
    client.send(json!({"id": "cancel", "task": "cancel", "target": cancelled}));
    while !open.is_empty() {
        let line = client.next_line().unwrap();
        assert!(open.contains(&line["id"]), "{line} follows a final answer");
        if line.get("progress").is_none() {
            open.remove(&line["id"]);
            match line["error"]["code"].as_str() {
                Some("cancelled") => assert_eq!(line["id"], cancelled),
                code => {
                    assert_eq!(code, (line["id"] == malformed).then_some("bad-request"), "{line}")
                }
            }
        }
    }
}

/// The resident memory after each tenth of the requests, in kB, where the system tells it.
fn soak(requests: usize) -> Vec<u64> {
    let (mut client, rng) = (Client::start(&[]), &mut StdRng::seed_from_u64(1));
    let mut memory = Vec::new();
    for first_id in (0..requests).step_by(AT_ONCE) {
        exchange(&mut client, rng, first_id);
        if (first_id + AT_ONCE).is_multiple_of(requests / 10)
            && let Ok(status) = fs::read_to_string(format!("/proc/{}/status", client.program.id()))
        {
            let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
            memory.push(line.split_whitespace().nth(1).unwrap().parse().unwrap());
        }
    }
    client.end_input();
    assert_eq!(client.next_line(), None);
    memory
}

#[test]
fn mixed_requests_get_one_final_answer_each() {
    soak(400);
}

#[test]
#[ignore = "needs a release build, and Linux"]
fn ten_thousand_requests_leave_the_memory_as_it_was() {
    let memory = soak(10_000);
    println!("resident kB after each thousand: {memory:?}");
    assert!(memory[9] <= memory[1] + 1024);
}

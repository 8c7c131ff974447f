use serde_json::{Value, json};

use super::client::Client;
use crate::launch::{Launch, pentad};

const DAY_MS: u64 = 86_400_000;

fn printed(command: &str, more: &[&str]) -> Value {
    pentad(command).args(more).run().json()
}

#[test]
fn all_is_answered_before_the_end_of_input_ends_the_program() {
    let mut client = Client::start(&[]);
    client.send("not JSON\n\r\n");
    client.send(r#"{"id":1,"task":"search","position":"h8i9","nodes":1000}"#);
    client.end_input();
    assert_eq!(client.next_final().unwrap()["error"]["code"], "bad-request");
    let answer = client.next_final().unwrap();
    assert!(answer["id"] == 1 && answer["result"]["lines"][0]["move"].is_string(), "{answer}");
    assert!(client.next_line().is_none() && client.program.wait().unwrap().success());
}

#[test]
fn a_search_holds_up_no_quick_request_and_can_be_cancelled_running_or_waiting() {
    let mut client = Client::start(&[]);
    for id in ["running", "waiting"] {
        client.send(json!({"id": id, "task": "search", "position": "h8i9", "time_ms": DAY_MS}));
    }
    assert_eq!(client.next_line().unwrap()["id"], "running");
    assert_eq!(client.result(json!({"task": "status", "position": "h8"}))["to_move"], "white");
    assert_eq!(client.result(json!({"task": "cancel", "target": "nobody"}))["found"], false);

    let mut cancel = |target: &str| {
        client.send(json!({"id": 0, "task": "cancel", "target": target}));
        let mut answers = [(); 2].map(|()| client.next_final().unwrap());
        answers.sort_by_key(|answer| answer["id"] != 0);
        assert_eq!(
            (&answers[0]["result"]["found"], &answers[1]["id"]),
            (&json!(true), &json!(target))
        );
        answers[1].take()
    };
    assert_eq!(cancel("waiting")["error"]["code"], "cancelled");
    assert!(cancel("running")["result"]["lines"][0]["move"].is_string());
}

#[test]
fn a_line_that_is_too_long_costs_only_itself() {
    let mut client = Client::start(&[]);
    let limit = client.result(json!({"task": "info"}))["max_request_bytes"].as_u64().unwrap();
    client.send("x".repeat(limit as usize + 100));
    assert!(client.next_final().unwrap().to_string().contains("over the limit of 64 MiB"));
    assert_eq!(client.result(json!({"task": "info"}))["version"], 1);
}

#[test]
fn a_search_fills_the_book_that_a_look_up_reads() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my.book");
    let option = ["--book", book.to_str().unwrap()];
    let mut client = Client::start(&option);
    let search = client.result(json!({"task": "search", "position": "h8i9j6", "nodes": 5000}));
    let page = client.result(json!({"task": "book", "position": "h8i9j6"}));
    for key in ["move", "win_chance"] {
        assert_eq!(page["moves"][0][key], search["lines"][0][key]);
    }
    assert_eq!(page, printed("book show h8i9j6 --json", &option));
}

#[test]
fn a_win_is_as_short_as_on_the_command_line() {
    let moves = "h8h9i8a1i9a15";
    let typed = printed("analyze --rule renju --nodes 100000 --lines 1 --json", &[moves]);
    let request = json!({"task": "search", "rule": "renju", "position": moves, "nodes": 100_000});
    assert!(typed["lines"][0]["win_in"].is_u64(), "{typed}");
    assert_eq!(Client::start(&[]).result(request)["lines"], typed["lines"]);
}

#[test]
fn the_schema_lists_the_tasks() {
    let schema = printed("serve --schema", &[]);
    assert_eq!(schema["definitions"]["SearchRequest"]["properties"]["task"]["const"], "search");
}

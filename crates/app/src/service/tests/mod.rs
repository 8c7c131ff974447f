mod files;
mod opponents;
mod requests;
mod tasks;

use pentad_core::engine::{Control, Settings};
use serde_json::{Value, json};

use super::Request;
use crate::{Knowledge, Session};

fn session() -> Session {
    Session::new(Settings::default(), Knowledge::default())
}

/// The progress, and the final answer.
fn lines(session: &mut Session, request: &[u8]) -> (Vec<Value>, Value) {
    let parse = |line: String| serde_json::from_str::<Value>(&line).unwrap();
    let mut progress = Vec::new();
    let mut hear = |line| progress.push(parse(line)["progress"].take());
    let last = Request::parse(request).map(|it| session.answer(it, &Control::new(), &mut hear));
    (progress, parse(last.unwrap_or_else(|refusal| refusal)))
}

fn answer(request: &Value) -> Value {
    lines(&mut session(), request.to_string().as_bytes()).1
}

#[track_caller]
fn result(request: Value) -> Value {
    let mut answer = answer(&request);
    assert!(answer["result"].is_object(), "{answer}");
    answer["result"].take()
}

#[track_caller]
fn assert_refused(mut request: Value, field: &str, words: &str) {
    request["id"] = json!(7);
    let answer = answer(&request);
    let (error, message) = (&answer["error"], answer["error"]["message"].to_string());
    assert_eq!((&answer["id"], &error["field"]), (&json!(7), &json!(field)), "{answer}");
    assert_eq!(error["code"], "bad-request");
    assert!(message.starts_with(&format!("\"{field}: ")) && message.contains(words), "{message}");
}

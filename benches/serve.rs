//! What `pentad serve` adds to a request: its round trip through two pipes, with all its progress,
//! beside the same work in this process.

use std::{
    hint::black_box,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use criterion::{Criterion, criterion_group, criterion_main};
use pentad::{
    engine::{Engine, Query},
    game::{Position, Rule, Size, parse_moves},
};

fn round_trip(criterion: &mut Criterion) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentad"));
    command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().expect("Cargo has built it");
    let mut input = server.stdin.take().expect("it is piped");
    let mut output = BufReader::new(server.stdout.take().expect("it is piped")).lines();
    for (name, request) in [
        ("info/served", r#"{"id":1,"task":"info"}"#),
        ("status/served", r#"{"id":1,"task":"status","rule":"renju","position":"h8i9j6g9"}"#),
        (
            "search/served",
            r#"{"id":1,"task":"search","position":"h8i9","nodes":1000,"fresh":true}"#,
        ),
    ] {
        let line = format!("{request}\n");
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                input.write_all(line.as_bytes()).expect("the server listens");
                let mut lines = output.by_ref().map_while(Result::ok);
                let last = lines.find(|line| !line.starts_with(r#"{"id":1,"progress""#));
                assert!(last.is_some_and(|line| line.starts_with(r#"{"id":1,"result""#)));
            });
        });
    }
    drop(input);
    server.wait().expect("the server ends with its input");
}

fn direct(criterion: &mut Criterion) {
    let moves = parse_moves("h8i9").expect("the moves are well formed");
    let position =
        Position::from_moves(Rule::Freestyle, Size::default(), &moves).expect("they fit");
    let (mut engine, mut query) = (Engine::default(), Query::nodes(1000));
    (query.analysis, query.distinct) = (true, true);
    criterion.bench_function("search/direct", |bencher| {
        bencher.iter(|| {
            engine.clear();
            engine.search(black_box(&position), &query)
        });
    });
}

criterion_group!(benches, round_trip, direct);
criterion_main!(benches);

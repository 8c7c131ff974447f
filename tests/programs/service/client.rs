//! A program that talks to `pentad serve`.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, Write},
    process::ChildStdout,
};

use serde_json::Value;

use crate::launch::{Launch, Running, pentad};

pub struct Client {
    pub program: Running,
    output: BufReader<ChildStdout>,
}

impl Client {
    pub fn start(options: &[&str]) -> Self {
        let mut program = pentad("serve").args(options).start();
        Self { output: program.output(), program }
    }

    pub fn send(&mut self, request: impl Display) {
        let input = self.program.stdin.as_mut().unwrap();
        input.write_all(format!("{request}\n").as_bytes()).unwrap();
    }

    /// `None` at the end of the output.
    pub fn next_line(&mut self) -> Option<Value> {
        let line = (&mut self.output).lines().next()?.unwrap();
        Some(serde_json::from_str(&line).unwrap())
    }

    pub fn next_final(&mut self) -> Option<Value> {
        std::iter::from_fn(|| self.next_line()).find(|line| line.get("progress").is_none())
    }

    #[track_caller]
    pub fn result(&mut self, request: Value) -> Value {
        self.send(request);
        let mut answer = self.next_final().unwrap();
        assert!(answer["result"].is_object(), "{answer}");
        answer["result"].take()
    }

    pub fn end_input(&mut self) {
        self.program.stdin = None;
    }
}

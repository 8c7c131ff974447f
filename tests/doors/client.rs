//! A program that talks to `pentad serve`.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::Value;

/// A program that ends with its test.
pub struct Running(pub Child);

impl Running {
    pub fn start(mut command: Command) -> (Self, BufReader<ChildStdout>) {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        (Self(child), output)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

pub struct Client {
    pub program: Running,
    output: BufReader<ChildStdout>,
}

impl Client {
    pub fn start(options: &[&str]) -> Self {
        let (program, output) = Running::start(crate::pentad(&[&["serve"], options].concat()));
        Self { program, output }
    }

    pub fn send(&mut self, request: impl Display) {
        let input = self.program.0.stdin.as_mut().unwrap();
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
        self.program.0.stdin = None;
    }
}

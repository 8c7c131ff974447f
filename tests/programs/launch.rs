//! The one way in which tests start the programs, and wait for them.

use std::{
    fs,
    io::{BufReader, Write},
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

pub const PENTAD: &str = env!("CARGO_BIN_EXE_pentad");
pub const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-pentad");
/// Turns a hang into a failure. No test comes near it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// `pentad`, with these words as its arguments.
pub fn pentad(arguments: &str) -> Command {
    let mut command = Command::new(PENTAD);
    command.args(arguments.split_whitespace());
    command
}

pub fn pentad_in(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = pentad(arguments);
    command.current_dir(folder);
    command
}

/// `pbrain-pentad`, without the logs that the environment may ask for.
pub fn brain(arguments: &[&str]) -> Command {
    let mut command = Command::new(BRAIN);
    command.args(arguments).env_remove("RUST_LOG").env_remove("PENTAD_LOG");
    command
}

pub trait Launch {
    /// Starts the program with pipes for its input and its output.
    fn start(&mut self) -> Running;

    /// Runs the program to its end, on this input.
    fn feed(&mut self, input: impl AsRef<[u8]>) -> Ended;

    /// Runs the program to its end. It has no input, unless the command names one.
    fn run(&mut self) -> Ended;
}

impl Launch for Command {
    fn start(&mut self) -> Running {
        Running(self.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn feed(&mut self, input: impl AsRef<[u8]>) -> Ended {
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            // A program that fails at the start closes the pipe.
            scope.spawn(move || drop(pipe.write_all(input)));
            child.wait_with_output().unwrap()
        });
        Ended::new(self, output)
    }

    fn run(&mut self) -> Ended {
        let output = self.output().unwrap();
        Ended::new(self, output)
    }
}

/// What a program has printed, and how it ended.
#[derive(Debug)]
pub struct Ended {
    command: String,
    code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Ended {
    fn new(command: &Command, output: Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { command: format!("{command:?}"), code: output.status.code(), out, errors }
    }

    /// Whether it succeeded. A crash fails the test.
    #[track_caller]
    pub fn succeeded(&self) -> bool {
        assert!(matches!(self.code, Some(0..=2)), "{} crashed: {}", self.command, self.errors);
        self.code == Some(0)
    }

    /// The output on success, and the errors on failure.
    #[track_caller]
    pub fn result(self) -> Result<String, String> {
        if self.succeeded() { Ok(self.out) } else { Err(self.errors) }
    }

    #[track_caller]
    pub fn parts(self) -> (bool, String, String) {
        (self.succeeded(), self.out, self.errors)
    }

    /// The output of a program that must succeed.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.succeeded(), "{}: {}", self.command, self.errors);
        self.out
    }

    /// The errors of a program that must fail.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert!(!self.succeeded(), "{}: {}", self.command, self.out);
        self.errors
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }
}

/// A program that is killed when its test ends.
pub struct Running(Child);

impl Running {
    pub fn output(&mut self) -> BufReader<ChildStdout> {
        BufReader::new(self.0.stdout.take().unwrap())
    }

    /// Sends a signal such as `INT`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.id())]).run().success();
    }
}

impl Deref for Running {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

/// An empty folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn pentad(&self, arguments: &str) -> Command {
        pentad_in(self, arguments)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

impl AsRef<Path> for Folder {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}

/// Waits for an event that no pipe announces, such as a change in a file.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

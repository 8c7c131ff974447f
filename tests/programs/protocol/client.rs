//! Two ways to talk to a brain: a whole script at once, or line by line to a process.

use std::{
    io::{BufRead, Cursor, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use pentad::{
    engine::Settings,
    game::{Point, Position, Rule, Size, Stone, parse_moves},
    protocol::Brain,
};

use crate::launch::{Launch, PATIENCE, Running, brain};

/// A board, and limits under which every search is quick.
pub const QUICK: &str = "START 15\nINFO max_node 500\nINFO hash_size 1024\nINFO seed 1\n";
/// Nothing is forced, so a brain has to think.
pub const QUIET: &str = "b2c3d2c5";
/// Black wins at l8, which is 11,7, and nowhere else.
pub const FOUR: &str = "h8g8i8a1j8a3k8a5";

pub fn position(moves: &str) -> Position {
    Position::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

pub fn pair(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

pub fn point(pair: &str) -> Point {
    let parse = |(x, y): (&str, &str)| Point::new(x.parse().ok()?, y.parse().ok()?);
    pair.split_once(',').and_then(parse).unwrap_or_else(|| panic!("{pair:?} is no move"))
}

/// The lines that follow `BOARD`.
pub fn stones(position: &Position) -> String {
    let line = |&point: &Point| {
        let own = position.stone(point) == Some(Stone::Live(position.to_move()));
        format!("{},{}\n", pair(point), if own { 1 } else { 2 })
    };
    position.moves().iter().map(line).collect::<String>() + "DONE\n"
}

pub fn board(moves: &str) -> String {
    format!("BOARD\n{}", stones(&position(moves)))
}

/// All that a brain prints for a script.
pub fn output(script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut printed = Vec::new();
    Brain::new(Settings::default()).run(Cursor::new(script.into()), &mut printed).unwrap();
    String::from_utf8(printed).unwrap().lines().map(String::from).collect()
}

/// The same, without remarks.
pub fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    output(script).into_iter().filter(|line| !is_remark(line)).collect()
}

fn is_remark(line: &str) -> bool {
    line.starts_with("MESSAGE ") || line.starts_with("INFO ")
}

pub struct Client {
    pub child: Running,
    lines: Receiver<String>,
}

impl Client {
    pub fn launch() -> Self {
        Self::with(&[])
    }

    pub fn with(arguments: &[&str]) -> Self {
        let mut child = brain(arguments).start();
        let output = child.output();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// Sends nothing for a while. This is input and no wait: a pause is what tells a brain that the
    /// next command is live, and no part of a script.
    pub fn pause(&self) {
        thread::sleep(Duration::from_millis(300));
    }

    /// The next line, or `None` once the brain has exited.
    pub fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the brain is silent"),
            line => line.ok(),
        }
    }

    /// The next line that is no remark.
    pub fn reply(&mut self) -> Option<String> {
        std::iter::from_fn(|| self.line()).find(|line| !is_remark(line))
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.reply().expect("the brain is alive")
    }

    /// Fails if an unasked reply is on its way.
    pub fn assert_in_step(&mut self) {
        let reply = self.ask("ABOUT");
        assert!(reply.starts_with("name="), "unasked: {reply}");
    }

    /// A number from Linux's status of the process, such as `VmHWM` in KB.
    pub fn status(&self, field: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        line.split_whitespace().nth(1)?.parse().ok()
    }
}

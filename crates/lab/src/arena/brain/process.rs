//! A brain's process, and the threads that read its output.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use pentad_core::engine::Control;
use pentad_results::{Entrant, SearchInfo, Termination, excerpt};

use super::{
    Halt,
    group::Group,
    memory::MemoryWatch,
    reply::{Reply, is_remark},
};
use crate::arena::program::program_of;

/// The most that a brain may print between two commands.
const FLOOD_BYTES: usize = 8 << 20;

/// The longest that a wait goes on after a stop.
const WAIT_SLICE: Duration = Duration::from_millis(100);

enum Heard {
    Reply(Reply),
    Flood,
    Closed,
}

/// What the reading threads share with the process's owner.
#[derive(Default)]
struct Output {
    bytes_since_command: AtomicUsize,
    /// What the brain has reported since the latest command.
    claim: Mutex<SearchInfo>,
    /// The end of stderr, which usually explains a crash.
    last_words: Mutex<Vec<String>>,
    /// The first line that is no part of the protocol, in quotes.
    stray: OnceLock<String>,
}

/// A running brain. Dropping it ends the brain and all that it started.
pub struct Process {
    child: Child,
    heard: Receiver<Heard>,
    output: Arc<Output>,
    stop: Control,
    memory: MemoryWatch,
    group: Group,
}

impl Process {
    pub fn of(brain: &Entrant, stop: &Control) -> Result<Self> {
        let mut command = Command::new(program_of(brain)?);
        command.args(&brain.command[1..]);
        Self::spawn(command, stop).with_context(|| format!("cannot start {:?}", brain.command[0]))
    }

    fn spawn(mut command: Command, stop: &Control) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command)?;
        let (id, pipes) = (child.id(), child.stdout.take().zip(child.stderr.take()));
        let (stdout, stderr) = pipes.expect("both are piped");
        let (sender, heard) = mpsc::sync_channel(64);
        let (output, memory) = Default::default();
        let process = Self { child, heard, output, stop: stop.clone(), memory, group };

        let (output, replies) = (process.output.clone(), sender.clone());
        thread::Builder::new().spawn(move || {
            output.read(stdout, &replies, |line| {
                log::debug!("{id} > {}", excerpt(line));
                let reply = Reply::parse(line, &mut lock(&output.claim));
                if reply.is_none() && !is_remark(line) {
                    output.stray.get_or_init(|| format!("\"{}\"", excerpt(line)));
                }
                reply
            });
            let _ = replies.send(Heard::Closed); // The owner may be gone.
        })?;
        let output = process.output.clone();
        thread::Builder::new().spawn(move || {
            output.read(stderr, &sender, |line| {
                log::debug!("{id} ! {}", excerpt(line));
                output.remember(line);
                output.stray.get_or_init(|| format!("\"{}\" on stderr", excerpt(line)));
                None
            });
        })?;
        Ok(process)
    }

    /// Sends lines in one write. If the brain is gone, the wait for its reply will tell.
    pub fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| log::debug!("{} < {line}", self.child.id()));
        self.output.bytes_since_command.store(0, Relaxed);
        *lock(&self.output.claim) = SearchInfo::default();
        if let Some(stdin) = &mut self.child.stdin {
            let _ = stdin.write_all(format!("{lines}\n").replace('\n', "\r\n").as_bytes());
        }
    }

    /// The next reply, unless the `time` runs out. The wait is taken off it.
    pub fn receive(&mut self, time: &mut Duration) -> Result<Option<Reply>, Halt> {
        while !self.stop.is_stopped() {
            let (began, slice) = (Instant::now(), WAIT_SLICE.min(*time));
            self.memory.glance(&self.group);
            let heard = self.heard.recv_timeout(slice.saturating_sub(began.elapsed()));
            // Any more is time for which the referee itself was suspended, as by Ctrl-Z.
            *time -= began.elapsed().min(slice);
            match heard {
                Ok(Heard::Reply(reply)) => return Ok(Some(reply)),
                Ok(Heard::Flood) => {
                    let detail = format!("over {} MB for one command", FLOOD_BYTES >> 20);
                    return Err(Halt::Fault(Termination::Flood, detail));
                }
                Ok(Heard::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if time.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Halt::Stopped)
    }

    /// Closes the brain's input, and gives it a moment to exit by itself.
    pub fn hang_up(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.child.stdin = None;
        self.wait_for_exit(patience)
    }

    pub fn wait_for_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < patience => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// The most bytes that it and what it started have held since the last call.
    pub fn take_peak_memory(&mut self) -> Option<u64> {
        self.memory.take(&self.group)
    }

    pub fn stray_line(&self) -> Option<String> {
        self.output.stray.get().cloned()
    }

    fn crash(&mut self) -> Halt {
        // This lets the last of stderr arrive. And a scheduler that ends a job signals all of its
        // processes, in no order: if that is the cause, the referee's own signal is on its way.
        thread::sleep(WAIT_SLICE);
        if self.stop.is_stopped() {
            return Halt::Stopped;
        }
        let status = self.hang_up(Duration::ZERO);
        let mut detail = status.map_or("it closed its output".into(), |status| status.to_string());
        let last_words = lock(&self.output.last_words);
        if !last_words.is_empty() {
            detail += &format!(", after \"{}\"", last_words.join(" "));
        }
        Halt::Fault(Termination::Crash, detail)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill(); // It may have exited already.
        let _ = self.child.wait();
    }
}

impl Output {
    /// Passes on the replies in a pipe until it closes or floods.
    fn read(&self, pipe: impl Read, to: &SyncSender<Heard>, parse: impl Fn(&str) -> Option<Reply>) {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(length @ 1..) =
            (&mut pipe).take(FLOOD_BYTES as u64).read_until(b'\n', &mut line)
        {
            if self.bytes_since_command.fetch_add(length, Relaxed) + length >= FLOOD_BYTES {
                let _ = to.send(Heard::Flood); // The owner may be gone.
                return;
            }
            let reply = parse(&String::from_utf8_lossy(&line));
            if reply.is_some_and(|reply| to.send(Heard::Reply(reply)).is_err()) {
                return;
            }
            line.clear();
        }
    }

    fn remember(&self, line: &str) {
        let mut lines = lock(&self.last_words);
        lines.extend(Some(excerpt(line)).filter(|line| !line.is_empty()));
        if lines.len() > 3 {
            lines.remove(0);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Requests and answers as lines on two streams.
//!
//! The thread that reads answers the quick requests itself. Those that think wait in line for a
//! second thread, so that they share one warm engine and can be cancelled.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Read, Write},
    sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
};

use pentad_core::engine::Control;

use super::{
    Answer, Id, MAX_REQUEST_BYTES, Request, STACK_BYTES,
    tasks::{CancelResult, RequestedTask},
};
use crate::{Fault, Session};

/// With this many in line, reading pauses, so that a long input takes no more memory.
const MAX_WAITING: usize = 16_384;

/// Answers every line of `input`, and returns once it has ended and all are answered.
pub fn serve(
    [mut quick, mut thinker]: [Session; 2],
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let server = Server {
        queue: Mutex::default(),
        changed: Condvar::new(),
        output: Mutex::new(output),
        failure: OnceLock::new(),
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || server.think(&mut thinker))?;
        let read = server.read(&mut input, &mut quick);
        server.change(|queue| queue.is_closed = true);
        read
    })?;
    server.failure.into_inner().map_or(Ok(()), Err)
}

struct Server<W> {
    queue: Mutex<Queue>,
    changed: Condvar,
    output: Mutex<W>,
    /// Why nobody hears the answers any more.
    failure: OnceLock<io::Error>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Request>,
    running: Option<(Option<Id>, Control)>,
    is_closed: bool,
}

impl<W: Write> Server<W> {
    fn read(&self, input: &mut impl BufRead, quick: &mut Session) -> io::Result<()> {
        while self.failure.get().is_none()
            && let Some(line) = next_line(input, MAX_REQUEST_BYTES)?
        {
            if line.trim_ascii().is_empty() && line.len() <= MAX_REQUEST_BYTES {
                continue;
            }
            match Request::parse(&line) {
                Err(refusal) => self.say(refusal),
                Ok(Request { id, task: RequestedTask::Cancel { target }, .. }) => {
                    let found = self.cancel(&target.target);
                    self.say(Answer::Result(CancelResult { found }).line(id.as_ref()));
                }
                Ok(request) if request.thinks() => {
                    drop(self.wait_until(|queue| queue.waiting.len() < MAX_WAITING));
                    self.change(|queue| queue.waiting.push_back(request));
                }
                Ok(request) => {
                    self.say(quick.answer(request, &Control::new(), &mut |line| self.say(line)));
                }
            }
        }
        Ok(())
    }

    fn think(&self, session: &mut Session) {
        while let Some((request, control)) = self.next_request() {
            let answer = session.answer(request, &control, &mut |line| self.say(line));
            lock(&self.queue).running = None;
            self.say(answer);
        }
    }

    fn next_request(&self) -> Option<(Request, Control)> {
        let mut queue = self.wait_until(|queue| queue.is_closed || !queue.waiting.is_empty());
        let (request, control) = (queue.waiting.pop_front()?, Control::new());
        queue.running = Some((request.id.clone(), control.clone()));
        self.changed.notify_all();
        Some((request, control))
    }

    fn cancel(&self, target: &Id) -> bool {
        let (was_running, withdrawn) = self.change(|queue| {
            let count = queue.waiting.len();
            queue.waiting.retain(|request| request.id.as_ref() != Some(target));
            let running = queue.running.as_ref().filter(|(id, _)| id.as_ref() == Some(target));
            (running.inspect(|(_, control)| control.stop()).is_some(), count - queue.waiting.len())
        });
        (0..withdrawn).for_each(|_| self.say(Answer::Error(Fault::cancelled()).line(Some(target))));
        was_running || withdrawn > 0
    }

    fn say(&self, mut line: String) {
        line.push('\n');
        let mut output = lock(&self.output);
        if let Err(error) = output.write_all(line.as_bytes()).and_then(|()| output.flush()) {
            self.failure.get_or_init(|| error);
            self.change(|queue| {
                queue.waiting.clear();
                queue.running.iter().for_each(|(_, control)| control.stop());
            });
        }
    }

    fn change<T>(&self, edit: impl FnOnce(&mut Queue) -> T) -> T {
        let result = edit(&mut lock(&self.queue));
        self.changed.notify_all();
        result
    }

    fn wait_until(&self, is_ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let waited = self.changed.wait_while(lock(&self.queue), |queue| !is_ready(queue));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next line without its break. Of one that is too long, it keeps only enough to show that.
pub fn next_line(input: &mut impl BufRead, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.take(max_bytes as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > max_bytes {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

//! Long work runs on a thread of its own, which never touches Python. The caller waits without the
//! GIL, and stays free to handle Ctrl-C. No thread outlives its work, so a process may fork.

use std::{
    cell::RefCell,
    ffi::CString,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pentad_app::{NoteSink, service::STACK_BYTES};
use pentad_core::engine::Control;
use pyo3::{
    exceptions::{PyRuntimeError, PyUserWarning},
    prelude::*,
};

pyo3::create_exception!(
    pentad,
    PentadWarning,
    PyUserWarning,
    "Something to know beside a result, such as what a file format dropped."
);

thread_local! {
    static PENDING_NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Notes become warnings in the Python thread that waits for the work.
pub const NOTES: NoteSink =
    NoteSink(Some(|note| PENDING_NOTES.with_borrow_mut(|notes| notes.push(note.to_string()))));

/// What the work gave, or `None` if it panicked, and its notes.
type Message<T> = (Option<T>, Vec<String>);

/// Work under way. Dropping it stops the work.
pub struct Worker<T> {
    pub control: Control,
    messages: Mutex<Receiver<Message<T>>>,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts work that may give any number of items.
    pub fn start(work: impl FnOnce(&Control, &dyn Fn(T)) + Send + 'static) -> PyResult<Self> {
        let (control, (sender, messages)) = (Control::new(), mpsc::channel());
        let worker = Self { control: control.clone(), messages: messages.into() };
        thread::Builder::new().name("pentad".into()).stack_size(STACK_BYTES).spawn(move || {
            let send = |item| drop(sender.send((item, PENDING_NOTES.take())));
            if catch_unwind(AssertUnwindSafe(|| work(&control, &|item| send(Some(item))))).is_err()
            {
                send(None);
            }
        })?;
        Ok(worker)
    }

    /// The next item, or `None` once the work has ended.
    pub fn next(&self, py: Python) -> PyResult<Option<T>> {
        const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);
        loop {
            py.check_signals()?;
            match self.receive(py, BETWEEN_SIGNAL_CHECKS) {
                Ok((item, notes)) => {
                    warn(py, notes)?;
                    let bug = || PyRuntimeError::new_err("Pentad has a bug: please report this");
                    return item.ok_or_else(bug).map(Some);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn receive(&self, py: Python, time: Duration) -> Result<Message<T>, RecvTimeoutError> {
        py.detach(|| lock(&self.messages).recv_timeout(time))
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// The result of work that Ctrl-C interrupts. Work that cannot stop soon is left to end by itself.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let worker = Worker::start(|control, give| give(work(control)))?;
    let result = worker.next(py).inspect_err(|_| {
        worker.control.stop();
        drop(worker.receive(py, PATIENCE));
    });
    Ok(result?.expect("the work gives one item"))
}

/// The result of work that must not be cut short, such as saving a file.
pub fn to_the_end<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let result = py.detach(work);
    warn(py, PENDING_NOTES.take()).map(|()| result)
}

fn warn(py: Python, notes: Vec<String>) -> PyResult<()> {
    /// Blames the caller of the Python function that called this module.
    const STACK_LEVEL: i32 = 2;
    notes.into_iter().try_for_each(|note| {
        let note = CString::new(note.replace('\0', " "))?;
        PyErr::warn(py, &py.get_type::<PentadWarning>(), &note, STACK_LEVEL)
    })
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! A session that answers the service's JSON requests, under `pentad.Engine`.

use std::{
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    time::Duration,
};

use pentad_app::{Knowledge, Session, service::Request, solve::ProofClaim};
use pentad_core::engine::{Control, Network, Settings};
use pyo3::{
    exceptions::{PyOSError, PyRuntimeError},
    prelude::*,
};

use crate::{
    values::value_error,
    worker::{NOTES, Worker, interruptibly, lock, to_the_end},
};

/// A network that `pentad train` wrote, to use in place of the built-in one.
#[pyclass(name = "Network", module = "pentad", frozen)]
pub struct PyNetwork {
    network: Network,
    path: PathBuf,
}

#[pymethods]
impl PyNetwork {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        let network = Network::load(&path);
        let network = network.map_err(|error| match path.metadata() {
            Err(missing) => std::io::Error::new(missing.kind(), error).into(),
            Ok(_) => value_error(error),
        })?;
        Ok(Self { network, path: std::path::absolute(path)? })
    }

    fn __getnewargs__(&self) -> (&PathBuf,) {
        (&self.path,)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Network({:?})", self.path.as_os_str().into_pyobject(py)?))
    }
}

pub fn settings_with(network: Option<&PyNetwork>) -> Settings {
    let mut settings = Settings::default();
    network.inspect(|given| settings.network = given.network.clone());
    settings
}

#[pyclass(name = "Session", frozen)]
pub struct PySession {
    home: Arc<Home>,
    /// `None` once it is closed.
    knowledge: Mutex<Option<Knowledge>>,
    /// That of the latest task.
    control: Mutex<Control>,
}

#[pymethods]
impl PySession {
    #[new]
    fn new(
        py: Python,
        threads: usize,
        table_bytes: usize,
        network: Option<&PyNetwork>,
        books: Vec<PathBuf>,
        read_only: bool,
    ) -> PyResult<Self> {
        let mut settings = settings_with(network);
        (settings.threads, settings.table_bytes) = (threads, table_bytes);
        let knowledge = interruptibly(py, move |_| {
            let mut knowledge = Knowledge::open(&[], NOTES)?;
            let book = knowledge.add_strategies(&books)?;
            book.map_or(Ok(()), |book| knowledge.add(book, read_only)).map(|()| knowledge)
        })?;
        let knowledge = knowledge.map_err(value_error)?;
        let idle = Some(Session::new(settings, knowledge.clone())).into();
        let home = Arc::new(Home { idle, returned: Condvar::new() });
        Ok(Self { home, knowledge: Some(knowledge).into(), control: Mutex::default() })
    }

    /// Starts on a request.
    fn ask(&self, request: String) -> PyResult<Task> {
        if lock(&self.knowledge).is_none() {
            return Err(value_error("the engine is closed"));
        }
        let busy = "the engine is busy with another task: close any analysis that is still open, \
                    and give each thread an Engine of its own";
        let session = lock(&self.home.idle).take().ok_or_else(|| PyRuntimeError::new_err(busy))?;
        let mut loan = Loan { session: Some(session), home: self.home.clone() };
        let worker = Worker::start(move |control, give| {
            let Some(session) = &mut loan.session else { return };
            let last = match Request::parse(request.as_bytes()) {
                Ok(request) => session.answer(request, control, &mut |line| give(line)),
                Err(refusal) => refusal,
            };
            drop(loan); // Whoever has read the last answer may ask again.
            give(last);
        })?;
        *lock(&self.control) = worker.control.clone();
        Ok(Task(worker))
    }

    fn stop(&self) {
        lock(&self.control).stop();
    }

    /// Waits for a running task to stop, since it stores what it found only then.
    fn close(&self, py: Python) -> PyResult<()> {
        let Some(knowledge) = lock(&self.knowledge).take() else { return Ok(()) };
        self.stop();
        let Home { idle, returned } = &*self.home;
        let saved = to_the_end(py, move || {
            drop(returned.wait_while(lock(idle), |session| session.take().is_none()));
            knowledge.save()
        })?;
        saved.map_err(|error| PyOSError::new_err(format!("{error:#}")))
    }
}

/// Where the session stays between tasks.
struct Home {
    idle: Mutex<Option<Session>>,
    returned: Condvar,
}

/// Gives the session back however a task ends, even if its thread cannot start.
struct Loan {
    session: Option<Session>,
    home: Arc<Home>,
}

impl Drop for Loan {
    fn drop(&mut self) {
        *lock(&self.home.idle) = self.session.take();
        self.home.returned.notify_all();
    }
}

/// The answers to one request, as lines of JSON.
#[pyclass(frozen)]
pub struct Task(Worker<String>);

#[pymethods]
impl Task {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<String>> {
        self.0.next(py)
    }

    /// Stops the task, and waits until the session is free.
    fn close(&self, py: Python) -> PyResult<()> {
        self.0.control.stop();
        while self.0.next(py)?.is_some() {}
        Ok(())
    }
}

/// The object of `pentad verify --json` for one object of `pentad solve --json`.
#[pyfunction]
pub fn verify(py: Python, claim: String, milliseconds: u64) -> PyResult<String> {
    let judge = move |_: &Control| {
        let claims = ProofClaim::parse_all(claim.as_bytes())?;
        let [claim] = &claims[..] else { anyhow::bail!("give one proof at a time") };
        let result = claim.judge(None, None, Duration::from_millis(milliseconds))?;
        Ok(serde_json::to_string(&result)?)
    };
    interruptibly(py, judge)?.map_err(value_error)
}

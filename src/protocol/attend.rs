//! Keeps the brain's own thread free for a GUI while the engine thinks.

use std::{
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Result;

use crate::engine::{Query, Report};

/// Searches one position as a query says, and reports each iteration.
pub(super) type Searcher<'a> = dyn FnMut(&Query, &mut dyn FnMut(&Report)) -> Result<Report> + 'a;

const SERVING_INTERVAL: Duration = Duration::from_millis(10);
/// A search recurses deeply.
const STACK_BYTES: usize = 32 << 20;

/// Runs `work`, whose reports go to `progress`. An iteration can last minutes, so for a GUI the
/// work gets a thread of its own, and this one calls `serve` all the while.
pub(super) fn attend<T: Send>(
    is_for_gui: bool,
    work: impl FnOnce(&mut dyn FnMut(&Report)) -> Result<T> + Send,
    progress: &mut dyn FnMut(&Report),
    mut serve: impl FnMut(),
) -> Result<T> {
    if !is_for_gui {
        return work(progress);
    }
    let (sender, reports) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || work(&mut |report| drop(sender.send(report.clone())));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        loop {
            match reports.recv_timeout(SERVING_INTERVAL) {
                Ok(report) => progress(&report),
                Err(RecvTimeoutError::Timeout) => serve(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

//! Running independent jobs on several cores.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::Result;

/// Runs `work` on each of `items` on `jobs` threads, and hands the results to `collect` as they
/// come. Ends early when `collect` returns false or an error.
pub fn for_each<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    mut collect: impl FnMut(R) -> Result<bool>,
) -> Result<()> {
    let items = Mutex::new(items);
    let next = || items.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for _ in 0..jobs.max(1) {
            let (sender, work) = (sender.clone(), &work);
            let run = move || while next().is_some_and(|item| sender.send(work(item)).is_ok()) {};
            thread::Builder::new().spawn_scoped(scope, run)?;
        }
        drop(sender);
        for result in results {
            if !collect(result)? {
                break;
            }
        }
        Ok(())
    })
}

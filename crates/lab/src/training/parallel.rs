//! Running independent jobs on several cores.

use std::sync::Mutex;

use anyhow::Result;
use rayon::{ThreadPoolBuilder, prelude::*};

/// Starts `work` on each of `items` in their order, on `jobs` threads, and hands the results to
/// `collect` as they come. Ends early when `collect` returns false or an error.
pub fn for_each<T: Send, R>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    collect: impl FnMut(R) -> Result<bool> + Send,
) -> Result<()> {
    // Taken away at the end, so that the jobs still in flight change nothing.
    let collect = Mutex::new(Some(collect));
    let run = |item| {
        let (result, mut collect) = (work(item), collect.lock().expect("no thread panics"));
        let goes_on = collect.as_mut()?(result);
        collect.take_if(|_| !matches!(goes_on, Ok(true))).map(|_| goes_on.map(drop))
    };
    let pool = ThreadPoolBuilder::new().num_threads(jobs.max(1)).build()?;
    pool.install(|| items.par_bridge().find_map_any(run)).unwrap_or(Ok(()))
}

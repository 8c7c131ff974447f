//! Independent jobs on several cores. Without the feature `parallel` they run one by one.

use anyhow::Result;

/// Does `work` on up to `jobs` of the `items` at once, and hands the results to `collect` in the
/// items' order until it returns false or an error. Each job keeps the `tools` that it made.
pub fn in_order<Item: Send, Tools, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    tools: impl Fn() -> Tools + Send + Sync,
    work: impl Fn(&mut Tools, Item) -> Output + Send + Sync,
    mut collect: impl FnMut(Output) -> Result<bool>,
) -> Result<()> {
    if jobs > 1 {
        #[cfg(feature = "parallel")]
        return on_a_pool(items, jobs, tools, work, collect);
    }
    let mut tools = tools();
    for item in items {
        if !collect(work(&mut tools, item))? {
            break;
        }
    }
    Ok(())
}

#[cfg(feature = "parallel")]
fn on_a_pool<Item: Send, Tools, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    tools: impl Fn() -> Tools + Send + Sync,
    work: impl Fn(&mut Tools, Item) -> Output + Send + Sync,
    mut collect: impl FnMut(Output) -> Result<bool>,
) -> Result<()> {
    use std::{collections::BTreeMap, sync::mpsc};

    use rayon::{ThreadPoolBuilder, prelude::*};

    ThreadPoolBuilder::new().num_threads(jobs).build()?.in_place_scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        // The jobs end at the first result that nobody waits for.
        scope.spawn(move |_| {
            items.enumerate().par_bridge().try_for_each_init(tools, |tools, (index, item)| {
                sender.send((index, work(tools, item))).ok()
            });
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, output) in results {
            early.insert(index, output);
            while let Some(output) = early.remove(&next) {
                next += 1;
                if !collect(output)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

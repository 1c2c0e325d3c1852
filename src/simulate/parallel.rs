//! Work on all cores.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rayon::prelude::*;

/// Starting threads takes longer than all the work of a small figure. So a process does this much alone before it
/// shares any out.
const MICROSECONDS_ALONE: u64 = 5000;

static WORKED_ALONE: AtomicU64 = AtomicU64::new(0);

/// What `work` makes of each item, in order. All of them are finished, so that which error comes first does not
/// depend on the threads.
pub(crate) fn in_parallel<Item: Sync, T: Send + Sync>(
    items: &[Item],
    work: &(dyn Fn(&Item) -> T + Sync),
) -> Vec<T> {
    let results: Vec<OnceLock<T>> = items.iter().map(|_| OnceLock::new()).collect();
    for_each_index(items.len(), &|index| {
        results[index].get_or_init(|| work(&items[index]));
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// This is not generic, so that rayon's scheduling is compiled once, and not for each kind of work.
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let mut indices = 0..count;
    // A browser has neither threads nor this clock.
    if count == 1 || cfg!(target_family = "wasm") {
        return indices.for_each(work);
    }
    while WORKED_ALONE.load(Relaxed) < MICROSECONDS_ALONE {
        let Some(index) = indices.next() else { return };
        let start = Instant::now();
        work(index);
        WORKED_ALONE.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
    }
    indices.into_par_iter().for_each(work);
}

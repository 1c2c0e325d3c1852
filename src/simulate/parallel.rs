//! Work on all cores.

use std::sync::OnceLock;

use rayon::prelude::*;

/// What `work` makes of each item, in order. All of them are finished, so that which error comes first does not
/// depend on the threads.
pub(crate) fn in_parallel<Item: Sync, T: Send + Sync>(
    items: &[Item],
    work: &(dyn Fn(&Item) -> T + Sync),
) -> Vec<T> {
    let mut results = Vec::new();
    results.resize_with(items.len(), OnceLock::new);
    for_each_index(items.len(), &|index| {
        results[index].get_or_init(|| work(&items[index]));
    });
    results.iter_mut().filter_map(OnceLock::take).collect()
}

/// This is not generic, so that rayon's scheduling is compiled once, and not for each kind of work.
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    // Starting the threads takes longer than drawing an SVG.
    if count == 1 { work(0) } else { (0..count).into_par_iter().for_each(work) }
}

//! Work on several scenarios at once.

use rayon::prelude::*;

/// Uses all cores, unless there is one item: starting the threads takes longer than drawing an SVG.
pub(super) fn map_in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    if items.len() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

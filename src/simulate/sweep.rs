//! The many runs of one scenario, which a sweep spreads over all cores.

use super::effort::Effort;
use super::parallel::in_parallel;
use crate::diagnostic::Error;
use crate::scenario::Sweep;

/// Runs are made in batches, between which the effort is checked. They start small, so that a hopeless sweep is
/// stopped early.
const FIRST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 256;

/// What `work` makes of each item, in order, or the error of the first that fails. It adds what it uses to the
/// effort that it is given, which for a sweep has the bound of one run.
pub(crate) fn across<Item: Sync, T: Send + Sync>(
    items: &[Item],
    sweep: Option<&Sweep>,
    work: impl Fn(&Item, &Effort) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let effort = Effort::default();
    // Starting the threads takes longer than a batch of quick runs.
    let sweep = sweep.filter(|sweep| !sweep.is_quick || items.len() > LARGEST_BATCH);
    let Some(sweep) = sweep else { return items.iter().map(|item| work(item, &effort)).collect() };
    let mut done = Vec::with_capacity(items.len());
    while done.len() < items.len() {
        let size = done.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let batch = &items[done.len()..items.len().min(done.len() + size)];
        let end = done.len() + batch.len();
        let is_too_costly = || end < items.len() && effort.is_on_course_to_fail(end, items.len());
        // Only the effort cuts a batch short, and it is blamed first, so that the error does not depend on the threads.
        let results = in_parallel(batch, &|item| (!is_too_costly()).then(|| work(item, &effort)));
        if is_too_costly() {
            let error = sweep.place.error("this sweep would pass the limit on work for one run");
            return Err(error
                .hint("take fewer steps, lower `fire.count`, or make each launch cheaper")
                .into());
        }
        for result in results.into_iter().flatten() {
            done.push(result?);
        }
    }
    Ok(done)
}

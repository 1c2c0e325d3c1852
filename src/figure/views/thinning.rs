//! A fair sample of more launches than can be marked.

/// Its multiples' fractions are spread evenly, and never repeat.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// One item of each `stride` in a row: the one that `is_needed`, if any is.
pub(super) fn thinned<T>(items: &[T], stride: usize, is_needed: impl Fn(&T) -> bool) -> Vec<&T> {
    let mut picked = Vec::new();
    for (index, group) in items.chunks(stride).enumerate() {
        // A fixed stride could keep step with the target, and mark nothing but misses.
        let share = (index as f64 * GOLDEN_SECTION).fract();
        picked.push(
            group
                .iter()
                .find(|item| is_needed(item))
                .unwrap_or(&group[(share * group.len() as f64) as usize]),
        );
    }
    picked
}

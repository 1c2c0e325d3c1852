//! Summaries of many numbers.

/// The value below which `share` of them lie, interpolated between neighbours. It sorts `values`.
pub(crate) fn percentile(values: &mut [f64], share: f64) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let rank = share * values.len().checked_sub(1)? as f64;
    let below = values[rank.floor() as usize];
    let above = values[rank.ceil() as usize];
    Some(below + (above - below) * rank.fract())
}

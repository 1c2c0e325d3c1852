//! Round numbers, for steps that a reader counts in.

/// A value that is round but for the arithmetic's error is not raised to the next round number.
const SLACK: f64 = 1e-9;

/// The least of 1, 2 or 5 times a power of ten that is no less than `value`.
pub(super) fn round_up(value: f64) -> f64 {
    let power = value.log10().floor() as i32;
    // Only parsing gives the same last digit on every platform.
    let times_power = |digit: u8| format!("{digit}e{power}").parse().unwrap_or(value);
    let mut candidates = [1, 2, 5].into_iter().map(times_power);
    candidates.find(|&round| round >= value * (1.0 - SLACK)).unwrap_or_else(|| times_power(10))
}

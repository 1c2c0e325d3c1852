//! The round values along an axis, and their numbers.

use crate::figure::marks::{Axis, Ticks};
use crate::figure::round::round_up;
use crate::words::Words;

/// No axis has room for more, and a step far too small for its range must not take for ever.
const MOST_TICKS: f64 = 500.0;
/// A tick that is outside its range by no more than this share of a step is on its end.
pub(super) const SLACK: f64 = 1e-6;
/// An axis whose values are of this size is written without an exponent.
const PLAIN_SIZES: std::ops::Range<f64> = 1e-4..1e7;
/// An `f64` has no more decimals than this.
const MOST_DECIMALS: f64 = 16.0;
/// A short axis still gets about four steps, unless that would bring them under this share of their usual spacing.
const GREATEST_STEP_SHARE: f64 = 0.22;
const LEAST_SPACING_SHARE: f64 = 0.55;
/// Of 1, 2 and 5 times a power of ten, each is at least this share of the next.
const FINER_SHARE: f64 = 0.4;
/// A name cannot be told from its neighbours as a number can, so each has a tick down to this share of the spacing.
const NAME_SPACING_SHARE: f64 = 0.25;

pub(super) struct Tick {
    pub value: f64,
    pub number: String,
}

/// The step of an axis that is drawn over `pixels`, and whose ticks would like to be `spacing` apart.
pub(super) fn step(axis: &Axis, pixels: f64, spacing: f64) -> Option<f64> {
    match axis.ticks {
        Ticks::None => None,
        Ticks::Every(step) => Some(step),
        Ticks::Fitted if !axis.names.is_empty() => {
            Some(round_up(axis.names.len() as f64 * NAME_SPACING_SHARE * spacing / pixels).max(1.0))
        }
        Ticks::Fitted => {
            let share =
                (spacing / pixels).min(GREATEST_STEP_SHARE).max(LEAST_SPACING_SHARE * spacing / pixels);
            let step = round_up((axis.end - axis.start).abs() * share.min(1.0));
            // One number gives no scale. The step is under 2.5 times the range, so a few finer ones are enough.
            let mut steps =
                std::iter::successors(Some(step), |step| Some(round_up(FINER_SHARE * step))).take(4);
            steps.find(|&step| values(axis.start, axis.end, step).nth(1).is_some()).or(Some(step))
        }
    }
}

/// The ticks of an axis, with its own names if it has any.
pub(super) fn of_axis(words: &Words, axis: &Axis, step: f64) -> Vec<Tick> {
    let ticks = ticks(words, axis.start, axis.end, step);
    if axis.names.is_empty() {
        return ticks;
    }
    let named =
        |tick: Tick| Some(Tick { number: axis.names.get(tick.value.round() as usize)?.clone(), ..tick });
    ticks.into_iter().filter_map(named).collect()
}

/// The multiples of `step` between two values, from the least, with their numbers.
pub(super) fn ticks(words: &Words, start: f64, end: f64, step: f64) -> Vec<Tick> {
    let is_plain = PLAIN_SIZES.contains(&start.abs().max(end.abs()));
    values(start, end, step)
        .map(|value| Tick { value, number: number(words, value, step, is_plain) })
        .collect()
}

/// The same without numbers.
pub(super) fn values(start: f64, end: f64, step: f64) -> impl ExactSizeIterator<Item = f64> {
    let first = (start.min(end) / step - SLACK).ceil();
    let last = (start.max(end) / step + SLACK).floor();
    // A range that is lost in the rounding of its ends has a step of zero.
    let count = if (last - first).is_finite() { (last - first + 1.0).min(MOST_TICKS) as u32 } else { 0 };
    (0..count).map(move |index| (first + f64::from(index)) * step)
}

/// A value with just the digits that tell it from its neighbours.
fn number(words: &Words, value: f64, step: f64, is_plain: bool) -> String {
    // These nudges keep a power of ten that rounding has left just short from being taken for the one below.
    const STEP_NUDGE: f64 = 1.001;
    const VALUE_NUDGE: f64 = 1.0 + 1e-12;
    if value == 0.0 {
        return words.fixed(0.0, 0);
    }
    let last_digit = (step * STEP_NUDGE).log10().floor();
    if is_plain {
        return words.fixed(value, (-last_digit).clamp(0.0, MOST_DECIMALS) as usize);
    }
    let first_digit = (value.abs() * VALUE_NUDGE).log10().floor();
    words.scientific(value, (first_digit - last_digit).clamp(0.0, MOST_DECIMALS) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_axis_has_two_numbers() {
        for (start, end) in [(22.0, 58.0), (-17.0, 17.0), (0.51, 1.49), (101.0, 199.0)] {
            let axis = Axis::spanning([start, end], 0.0);
            assert!(values(start, end, step(&axis, 60.0, 60.0).unwrap()).count() >= 2, "{start} to {end}");
        }
    }

    #[test]
    fn an_axis_whose_range_is_lost_in_rounding_has_no_ticks() {
        for at in [0.0, 5e5, 1e40] {
            assert!(ticks(&Words::default(), at, at, 0.0).is_empty());
        }
    }
}

//! A number that follows a sweep, as the texts that it shows in turn.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::figure::marks::{Readings, Timed};
use crate::figure::round::round_up;
use crate::geometry::Interval;
use crate::scene::{LazyReadings, Reading};
use crate::words::{Around, Words};

/// A file holds each text that a moving number shows, so a result has no more than this many. The swept value, on
/// which all else depends, may have more.
pub(crate) const RESULT_TEXTS: f64 = 120.0;
pub(crate) const VALUE_TEXTS: f64 = 200.0;
/// A number at rest has at least this many significant digits at its greatest.
const SIGNIFICANT_DIGITS: f64 = 3.0;
/// A restless number changes no more than this often in a loop, in an animation and among stills.
const MOST_CHANGES: f64 = 600.0;
const MOST_EXACT_CHANGES: f64 = 50_000.0;
/// A number that changes by less than this share of its size is constant.
const CONSTANT: f64 = 1e-6;
/// Numbers of this size are written without an exponent.
const PLAIN_SIZES: std::ops::Range<f64> = 1e-4..1e7;

/// How finely the numbers of one range are written.
#[derive(Clone, Copy)]
pub(crate) struct Digits {
    /// The step between two numbers while they move, and at rest.
    coarse: f64,
    pub exact: f64,
    size: f64,
}

impl Digits {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        Self::within(values, VALUE_TEXTS)
    }

    fn within(values: impl IntoIterator<Item = f64>, most_texts: f64) -> Self {
        let held = Interval::holding(values).unwrap_or(Interval { low: 0.0, high: 0.0 });
        let size = held.high.abs().max(held.low.abs());
        let size = if size.is_normal() { size } else { 1.0 };
        let significant = last_significant(size);
        if held.length() < CONSTANT * size {
            return Self { coarse: significant, exact: significant, size };
        }
        let least = round_up(held.length() / most_texts);
        // Whole numbers may skip, but a decimal that does would claim more than is known.
        let coarse = if least > 1.0 { least } else { power_of_ten(least.log10().ceil()) };
        Self { coarse, exact: significant.min(power_of_ten(coarse.log10().floor())), size }
    }

    /// A number that stands still.
    pub fn text(self, words: &Words, value: f64) -> String {
        // A small number in a wide range gets up to one digit more.
        let own = last_significant(value.abs()).clamp(self.exact / 10.0, self.exact);
        self.multiple(words, value, own)
    }

    /// The multiple of `step` that is nearest to a value.
    pub fn multiple(self, words: &Words, value: f64, step: f64) -> String {
        // Adding zero turns -0 into 0.
        let value = (value / step).round() * step + 0.0;
        // The nudge keeps a power of ten that rounding has left just short from being taken for the one below.
        let last_digit = (step * 1.001).log10().floor();
        if PLAIN_SIZES.contains(&self.size) || value == 0.0 {
            return words.fixed(value, (-last_digit).clamp(0.0, f64::from(f64::DIGITS)) as usize);
        }
        words.scientific(value, (value.abs().log10().floor() - last_digit).max(0.0) as usize)
    }

    /// The readings of these values in multiples of `step`, of which there are no more than about `most_changes`.
    fn counted(
        self,
        values: &[Timed<f64>],
        step: f64,
        most_changes: f64,
        text: &dyn Fn(f64, f64) -> String,
    ) -> Vec<Reading> {
        let length = values.last().map_or(0.0, |last| last.t);
        // A loop passes each number twice.
        let mut written: BTreeMap<(u64, u64), Arc<str>> = BTreeMap::new();
        let mut readings: Vec<Reading> = Vec::new();
        for Timed { t, value: Count { value, step } } in
            counts(values, step, self.exact, length / most_changes)
        {
            let number = (value / step).round() * step;
            let key = (number.to_bits(), step.to_bits());
            let words = written.entry(key).or_insert_with(|| text(number, step).into());
            readings.pop_if(|last| last.t >= t);
            if readings.last().is_none_or(|last| last.words != *words) {
                readings.push(Reading { t: if readings.is_empty() { 0.0 } else { t }, words: words.clone() });
            }
        }
        readings
    }
}

fn last_significant(size: f64) -> f64 {
    power_of_ten(size.log10().floor() + 1.0 - SIGNIFICANT_DIGITS)
}

fn power_of_ten(power: f64) -> f64 {
    10_f64.powi(power as i32)
}

/// The readings of a number that changes steadily from each of `values` to the next. `phrase` puts it in words.
pub(crate) fn readings(
    words: &Words,
    values: &[Timed<f64>],
    most_texts: f64,
    phrase: &dyn Fn(&str) -> String,
) -> Readings {
    let digits = Digits::within(values.iter().map(|value| value.value), most_texts);
    let around = Around::new(phrase);
    let words = words.clone();
    let text = move |value: f64, step: f64| around.with(&digits.multiple(&words, value, step));
    let held = Interval::holding(values.iter().map(|value| value.value));
    let ends = held.into_iter().flat_map(|held| [held.low, held.high]);
    let end = values.last().map_or(0.0, |last| last.t);
    let values = values.to_vec();
    Readings {
        longest: ends.map(|value| text(value, digits.exact).into()).collect(),
        coarse: digits.counted(&values, digits.coarse, MOST_CHANGES, &text),
        exact: LazyReadings::new(end, move || {
            digits.counted(&values, digits.exact, MOST_EXACT_CHANGES, &text)
        }),
    }
}

/// The same, where `text` is given each number as it is rounded, and the step that it is rounded to.
pub(crate) fn readings_by_value(
    values: &[Timed<f64>],
    most_texts: f64,
    text: &dyn Fn(f64, f64) -> String,
) -> Readings {
    let digits = Digits::within(values.iter().map(|value| value.value), most_texts);
    Readings::new(
        digits.counted(values, digits.exact, MOST_EXACT_CHANGES, text),
        digits.counted(values, digits.coarse, MOST_CHANGES, text),
    )
}

/// A value, and the step to which it is rounded.
#[derive(Clone, Copy)]
struct Count {
    value: f64,
    step: f64,
}

/// Each multiple of `step` from when it becomes the nearest, but of those that come within `briefest` seconds only the
/// last. At rest, the step is the `exact` one.
fn counts(values: &[Timed<f64>], step: f64, exact: f64, briefest: f64) -> Vec<Timed<Count>> {
    /// A value that is the same for these seconds is at rest.
    const RESTING: f64 = 0.05;
    let mut counts: Vec<Timed<Count>> = Vec::new();
    let mut add = |t: f64, value: f64, step: f64| match counts.last_mut() {
        Some(last)
            if last.value.step == step && (last.value.value / step).round() == (value / step).round() => {}
        Some(last) if t - last.t < briefest => last.value = Count { value, step },
        _ => counts.push(Timed::new(t, Count { value, step })),
    };
    for pair in values.windows(2).filter(|pair| pair[1].t > pair[0].t) {
        let [from, to] = [pair[0], pair[1]];
        if from.value == to.value && to.t - from.t >= RESTING {
            add(from.t, from.value, exact);
            continue;
        }
        add(from.t, from.value, step);
        let first = (from.value / step).round();
        let passed = (to.value / step).round() - first;
        for count in 1..=passed.abs() as u32 {
            let multiple = first + f64::from(count) * passed.signum();
            let share = ((multiple - passed.signum() / 2.0) * step - from.value) / (to.value - from.value);
            add(from.t + share.clamp(0.0, 1.0) * (to.t - from.t), multiple * step, step);
        }
    }
    counts.extend(values.last().map(|last| Timed::new(last.t, Count { value: last.value, step: exact })));
    counts
}

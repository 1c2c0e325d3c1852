//! What a figure calls a swept key, and how it writes and places its values.

use super::marks::{Axis, Ticks, Timed};
use crate::scenario::{Setting, Setup, SweepAxis};
use crate::words::{Phrase, Words};

/// In characters. A value may be a whole table or a long list.
const LONGEST_VALUE: usize = 28;
/// Numbers stand at their own places on an axis if no two are closer than this share of their mean distance.
const EVEN_ENOUGH: f64 = 0.25;
const FEW_STEPS: std::ops::RangeInclusive<f64> = 3.0..=6.0;

pub(super) struct Swept {
    pub name: String,
    pub unit: String,
    /// Each value, without the unit.
    texts: Vec<String>,
    /// Where each value is along an axis.
    pub places: Vec<f64>,
    /// Whether those places are the values themselves, and not only their order.
    pub is_to_scale: bool,
}

impl Swept {
    /// `length` is the world's unit.
    pub fn new(axis: &SweepAxis, words: &Words, length: &str) -> Self {
        let parts = axis.key.parts();
        let numbers: Option<Vec<f64>> = axis.settings().map(|setting| setting.value.as_f64()).collect();
        let usual_unit = || if numbers.is_some() { key_unit(&parts, words, length) } else { String::new() };
        let unit = axis.unit.clone().unwrap_or_else(usual_unit);
        let to_scale = numbers.filter(|numbers| axis.is_range || is_even(numbers));
        Self {
            name: axis.label.clone().unwrap_or_else(|| key_name(&parts, words)),
            unit,
            texts: axis.settings().map(|setting| text(&setting, words)).collect(),
            is_to_scale: to_scale.is_some(),
            places: to_scale.unwrap_or_else(|| (0..axis.len()).map(|index| index as f64).collect()),
        }
    }

    /// The value with this index, as in "30 m/s".
    pub fn value(&self, words: &Words, index: usize) -> String {
        words.with_unit(&self.texts[index], &self.unit)
    }

    /// A value after the key's name, as in "speed 30 m/s".
    pub fn named(&self, words: &Words, value: &str) -> String {
        words.fill(Phrase::SweptValue, &[("name", &self.name), ("value", value)]).trim().into()
    }

    /// As in "speed from 28 m/s to 22 m/s".
    pub fn extent(&self, words: &Words) -> String {
        let [from, to] = [0, self.texts.len() - 1].map(|index| self.value(words, index));
        words.fill(Phrase::SweptRange, &[("name", &self.name), ("from", &from), ("to", &to)])
    }

    /// How far through the values the one with this index is, from 0 to 1.
    pub fn share(&self, index: usize) -> f64 {
        index as f64 / (self.places.len() - 1).max(1) as f64
    }

    /// The place after a share of the way from the first value to the last.
    pub fn place_at(&self, share: f64) -> f64 {
        (1.0 - share) * self.places[0] + share * self.places[self.places.len() - 1]
    }

    /// The same for shares that change over time.
    pub fn places_at(&self, shares: &[Timed<f64>]) -> Vec<Timed<f64>> {
        shares.iter().map(|share| Timed::new(share.t, self.place_at(share.value))).collect()
    }

    /// A few values such as 15, 30 and 45 are the best ticks.
    fn ticks(&self) -> Ticks {
        let step = self.places.get(1).map_or(0.0, |second| (second - self.places[0]).abs());
        let is_on_ticks =
            step >= 1.0 && step.fract() == 0.0 && self.places.iter().all(|place| place % step == 0.0);
        let steps = (self.place_at(1.0) - self.place_at(0.0)).abs() / step;
        if self.is_to_scale && is_on_ticks && FEW_STEPS.contains(&steps) {
            Ticks::Every(step)
        } else {
            Ticks::Fitted
        }
    }

    /// An axis that holds these places.
    pub fn axis(&self, places: impl IntoIterator<Item = f64>) -> Axis {
        let names = if self.is_to_scale { Vec::new() } else { self.texts.clone() };
        Axis { names, ticks: self.ticks(), ..Axis::spanning(places, 0.0).with_unit(self.unit.clone()) }
    }
}

/// The index of each key's value at the point with this index.
pub(super) fn value_indices(keys: &[Swept], point: usize) -> impl Iterator<Item = usize> {
    let mut stride: usize = keys.iter().map(|key| key.places.len()).product();
    keys.iter().map(move |key| {
        stride /= key.places.len();
        point / stride % key.places.len()
    })
}

/// What tells a run from the others: its variant and its point. In `brief`, a lone value's unit stands for its key.
pub(super) fn run_name(setup: &Setup, keys: &[Swept], words: &Words, is_brief: bool) -> Option<String> {
    let mut parts: Vec<String> = setup.variant.iter().cloned().collect();
    let indices = value_indices(keys, setup.point.as_ref().map_or(0, |point| point.index));
    for (key, index) in keys.iter().zip(indices) {
        let value = key.value(words, index);
        let speaks_for_itself = !key.unit.is_empty() || value.starts_with(char::is_alphabetic);
        parts.push(if is_brief && keys.len() == 1 && speaks_for_itself {
            value
        } else {
            key.named(words, &value)
        });
    }
    if parts.is_empty() { None } else { Some(parts.join(&words.say(Phrase::Comma))) }
}

fn is_even(numbers: &[f64]) -> bool {
    let steps: Vec<f64> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mean = steps.iter().sum::<f64>() / steps.len() as f64;
    mean.is_normal() && steps.iter().all(|step| step / mean >= EVEN_ENOUGH)
}

fn text(setting: &Setting, words: &Words) -> String {
    if let Some(number) = setting.value.as_f64() {
        return words.signed(number);
    }
    let text = words.term(&setting.text()).to_owned();
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// The key's own words, without those that go without saying.
pub(super) fn key_name(parts: &[&str], words: &Words) -> String {
    let said = match parts {
        ["fire", "start"] => return words.say(Phrase::LaunchTime),
        ["weapon", force @ ("drag" | "lift"), kind] => vec![*kind, *force],
        ["weapon", "thrust", "acceleration"] => vec!["thrust"],
        [owner @ ("weapon" | "target"), "position", axis] => vec![*owner, *axis],
        ["predictor" | "solver", "kind" | "method"] => vec![parts[0]],
        [_] | ["target", ..] | ["weapon", "position" | "velocity", ..] => parts.to_vec(),
        _ => parts[1..].to_vec(),
    };
    let terms: Vec<&str> = said.into_iter().map(|word| words.term(word)).collect();
    terms.join(" ").replace('_', " ")
}

/// `length` is the world's unit.
pub(super) fn key_unit(parts: &[&str], words: &Words, length: &str) -> String {
    let is_name = |part: &&&str| part.len() > 1 && part.parse::<usize>().is_err();
    let of_length = |phrase| words.fill(phrase, &[("unit", length)]);
    match parts.iter().rfind(is_name).copied().unwrap_or_default() {
        _ if parts[0] == "params" => String::new(),
        "position" | "ground" | "radius" | "noise" | "min" | "max" | "waypoints" | "apex" | "barrel" => {
            length.into()
        }
        "turn_rate" => words.fill(Phrase::SpeedUnit, &[("unit", &words.say(Phrase::DegreeUnit))]),
        "max_speed" | "speed" | "velocity" | "wind" => of_length(Phrase::SpeedUnit),
        "gravity" | "acceleration" => of_length(Phrase::AccelerationUnit),
        "pitch" | "yaw" | "spread" | "phase" | "pitch_range" | "arrival_range" => {
            words.say(Phrase::DegreeUnit)
        }
        "start" | "every" | "step" | "flight_time" | "max_time" | "period" | "latency" | "history"
        | "window" | "duration" => words.say(Phrase::SecondUnit),
        _ => String::new(),
    }
}

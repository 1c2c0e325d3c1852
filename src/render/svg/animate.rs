//! Keyframes as SMIL.
//!
//! `animateMotion` is never used: Chromium and WebKit move along its path at constant speed. Each
//! coordinate is animated by itself, and a cubic piece is a `keySplines` entry with x at thirds.
//! Every animation lasts the whole loop, because chained ones cannot be sought in WebKit.

use kurbo::ParamCurve;

use super::element::Element;
use super::number::{decimals, list, morph_data, number, push_number, rounds_to};
use crate::scene::{Keyframe, Keyframes, MorphFrame};

/// A keyframe's time is written to within these seconds, even where the value jumps or barely moves.
const LARGEST_TIME_ERROR: f64 = 0.01;
/// An error in a morph's times may move it by this many pixels.
const MORPH_TIME_TOLERANCE: f64 = 0.04;
/// They are written to at least a ten-thousandth of the loop, and no more finely than a browser reads them.
const MORPH_TIME_DECIMALS: std::ops::RangeInclusive<usize> = 4..=7;

/// Gives elements their values at the poster frame, and the animations that lead there.
pub(super) struct Animator {
    /// The seconds that one loop takes.
    duration: f64,
    /// The same as an attribute's value.
    written_duration: String,
    repeats: bool,
}

/// Adds to a list the entry for a number, which it is given as text.
type Entry<'a> = &'a dyn Fn(&mut String, &str);

impl Animator {
    pub fn new(duration: f64, repeats: bool) -> Self {
        // `number` would drop a leading zero, and older Firefox rejects a duration without one.
        Self { duration, written_duration: format!("{duration}s"), repeats }
    }

    /// Gives an attribute its poster value, and animates it if it changes.
    pub fn set(&self, element: &mut Element, name: &'static str, keyframes: &Keyframes) {
        element.assign(name, self.poster_value(keyframes));
        self.animate(element, name, keyframes);
    }

    /// Does the same as [`set`](Self::set), but leaves out a poster value that is the attribute's default.
    pub fn set_unless_default(
        &self,
        element: &mut Element,
        name: &'static str,
        keyframes: &Keyframes,
        default: f64,
    ) {
        if !self.ends_at(keyframes, default) {
            element.assign(name, self.poster_value(keyframes));
        }
        self.animate(element, name, keyframes);
    }

    /// Positions an element that has no attributes for its coordinates.
    pub fn translate(&self, element: &mut Element, x: &Keyframes, y: &Keyframes) {
        if [x, y].iter().all(|coordinate| !coordinate.is_animated() && self.ends_at(coordinate, 0.0)) {
            return;
        }
        let poster_x = self.poster_value(x);
        let poster_y = self.poster_value(y);
        if poster_x != "0" || poster_y != "0" {
            element.assign("transform", format!("translate({poster_x} {poster_y})"));
        }
        // The first animation replaces that transform, so it must repeat a coordinate that stays still.
        match (x.is_animated(), y.is_animated()) {
            (false, false) => {}
            (false, true) => element.append(self.translation(y, &|list, y| list.extend([&poster_x, " ", y]))),
            (true, false) if poster_y == "0" => element.append(self.translation(x, &String::push_str)),
            (true, false) => element.append(self.translation(x, &|list, x| list.extend([x, " ", &poster_y]))),
            (true, true) => {
                element.append(self.translation(x, &String::push_str));
                let mut vertical = self.translation(y, &|list, y| list.extend(["0 ", y]));
                vertical.assign("additive", "sum");
                element.append(vertical);
            }
        }
    }

    /// Gives an element one transform of a `kind`, whose arguments `write` makes of each value.
    pub fn transform(
        &self,
        element: &mut Element,
        kind: &'static str,
        keyframes: &Keyframes,
        write: Entry<'_>,
    ) {
        let mut arguments = String::new();
        write(&mut arguments, &self.poster_value(keyframes));
        element.assign("transform", format!("{kind}({arguments})"));
        if keyframes.is_animated() {
            element.append(self.transformation(kind, keyframes, write));
        }
    }

    /// The animation that takes a path through these outlines, each at its time.
    pub fn morph(&self, frames: &[MorphFrame]) -> Element {
        // Each keyframe's value is the index of its frame.
        let keys = frames.iter().enumerate().map(|(index, frame)| Keyframe::steady(frame.t, index as f64));
        let keys = self.spanning_the_loop(keys.collect());
        let outline =
            |list: &mut String, key: &Keyframe| list.push_str(&morph_data(&frames[key.value as usize].path));
        let speed = frames.windows(2).map(|pair| morph_speed(&pair[0], &pair[1])).fold(0.0, f64::max);
        let places = decimals(MORPH_TIME_TOLERANCE / speed / self.duration);
        let places = places.clamp(*MORPH_TIME_DECIMALS.start(), *MORPH_TIME_DECIMALS.end());
        let mut animation = self.timed_element("animate", &keys, places);
        animation.assign("attributeName", "d");
        animation.assign("values", list(&keys, outline));
        animation
    }

    /// The animation that gives an attribute each of a list of `values` from its time. There are two or more.
    pub fn steps(&self, name: &'static str, times: impl Iterator<Item = f64>, values: String) -> Element {
        /// A step's time is written to within half this share of a step.
        const STEP_ACCURACY: f64 = 0.04;
        let keys: Vec<Keyframe> = times.map(|t| Keyframe::steady(t, 0.0)).collect();
        let mean_step = keys.last().map_or(0.0, |last| last.t) / keys.len() as f64;
        let time_error = (STEP_ACCURACY * mean_step).min(LARGEST_TIME_ERROR);
        let mut animation = self.timed_element("animate", &keys, decimals(time_error / self.duration));
        animation.assign("attributeName", name);
        animation.assign("calcMode", "discrete");
        animation.assign("values", values);
        animation
    }

    fn poster_value(&self, keyframes: &Keyframes) -> String {
        number(keyframes.at(self.duration), decimals(keyframes.tolerance()))
    }

    /// Whether the poster value is written as this whole number.
    fn ends_at(&self, keyframes: &Keyframes, whole: f64) -> bool {
        let value = keyframes.at(self.duration);
        value == whole || rounds_to(value, whole, decimals(keyframes.tolerance()))
    }

    fn animate(&self, element: &mut Element, name: &'static str, keyframes: &Keyframes) {
        if keyframes.is_animated() {
            let mut animation = self.animation("animate", keyframes, &String::push_str);
            animation.assign("attributeName", name);
            element.append(animation);
        }
    }

    fn translation(&self, coordinate: &Keyframes, write_offset: Entry<'_>) -> Element {
        self.transformation("translate", coordinate, write_offset)
    }

    fn transformation(&self, kind: &'static str, keyframes: &Keyframes, write: Entry<'_>) -> Element {
        let mut animation = self.animation("animateTransform", keyframes, write);
        animation.assign("attributeName", "transform");
        animation.assign("type", kind);
        animation
    }

    /// `write_value` turns each keyframe's number into an entry of `values`.
    fn animation(&self, name: &'static str, keyframes: &Keyframes, write_value: Entry<'_>) -> Element {
        let keys = self.spanning_the_loop(keyframes.keys().to_vec());
        let tolerance = keyframes.tolerance();
        // An error in a keyframe's time shows in proportion to the speed there, and may use half the tolerance.
        let time_tolerance = (tolerance / (2.0 * greatest_mean_speed(&keys))).min(LARGEST_TIME_ERROR);
        let mut animation = self.timed_element(name, &keys, decimals(time_tolerance / self.duration));

        let value_decimals = decimals(tolerance);
        let mut text = String::new();
        let value = |list: &mut String, key: &Keyframe| {
            text.clear();
            push_number(&mut text, key.value, value_decimals);
            write_value(list, &text);
        };
        animation.assign("values", list(&keys, value));
        if keys.iter().any(|key| key.ease.is_some()) {
            animation.assign("calcMode", "spline");
            let spline =
                |list: &mut String, pair: &[Keyframe]| push_spline(list, pair[0], pair[1], tolerance);
            animation.assign("keySplines", list(keys.windows(2), spline));
        }
        animation
    }

    /// Holds the first and last values out to the ends of the loop, where SMIL demands keyframes.
    fn spanning_the_loop(&self, mut keys: Vec<Keyframe>) -> Vec<Keyframe> {
        let Some(&first) = keys.first() else { return keys };
        let last = keys[keys.len() - 1];
        keys[0].ease = None;
        if first.t > 0.0 {
            keys.insert(0, Keyframe::steady(0.0, first.value));
        }
        if last.t < self.duration {
            keys.push(Keyframe::steady(self.duration, last.value));
        }
        keys
    }

    /// An animation with its timing, which still lacks its attribute and values.
    fn timed_element(&self, name: &'static str, keys: &[Keyframe], time_decimals: usize) -> Element {
        let share_of_loop = |key: &Keyframe| (key.t / self.duration).clamp(0.0, 1.0);
        let mut animation = Element::new(name);
        animation
            .assign("keyTimes", list(keys, |list, key| push_number(list, share_of_loop(key), time_decimals)));
        animation.assign("dur", self.written_duration.clone());
        if self.repeats {
            animation.assign("repeatCount", "indefinite");
        } else {
            animation.assign("fill", "freeze");
        }
        animation
    }
}

/// The fastest that the value changes from one keyframe to the next. A jump has no speed.
fn greatest_mean_speed(keys: &[Keyframe]) -> f64 {
    let mut greatest = 0.0_f64;
    for pair in keys.windows(2) {
        let elapsed = pair[1].t - pair[0].t;
        if elapsed > 0.0 {
            greatest = greatest.max((pair[1].value - pair[0].value).abs() / elapsed);
        }
    }
    greatest
}

/// The speed of the fastest point between two frames, judged at the middle and the end of each piece.
fn morph_speed(from: &MorphFrame, to: &MorphFrame) -> f64 {
    let pieces = from.path.segments().zip(to.path.segments());
    let moves =
        pieces.flat_map(|(from, to)| [0.5, 1.0].map(|share| from.eval(share).distance(to.eval(share))));
    if to.t > from.t { moves.fold(0.0, f64::max) / (to.t - from.t) } else { 0.0 }
}

/// Adds the entry of `keySplines` for the piece between two keyframes.
fn push_spline(list: &mut String, from: Keyframe, to: Keyframe, tolerance: f64) {
    let Some([first, second]) = to.ease else { return list.push_str("0 0 1 1") };
    // An error in a control value shows in proportion to the piece's whole change.
    let places = decimals(tolerance / (to.value - from.value).abs()).max(1);
    for control in [1.0 / 3.0, first, 2.0 / 3.0, second] {
        push_number(list, control, places);
        list.push(' ');
    }
    list.pop();
}

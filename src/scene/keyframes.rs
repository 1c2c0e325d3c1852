//! A number that changes over time, in just the ways that SMIL can play.

use std::borrow::Cow;

use kurbo::Point;

use super::fit::{Run, Sample, cover, move_to_turning_points};

/// The tolerance of values that are given exactly. It has them written to two decimals.
const EXACT_TOLERANCE: f64 = 0.02;
/// A value that changes by less than the tolerance over this is not worth animating.
const INVISIBLE_CHANGE_DIVISOR: f64 = 10.0;
/// A switch is timed to the microsecond.
const SWITCH_TICKS_PER_SECOND: f64 = 1e6;

/// An animated number. It holds its first value before its first keyframe, and its last after its last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keyframes {
    /// There is at least one. Times never decrease, and two keyframes at one time are a jump.
    keys: Cow<'static, [Keyframe]>,
    /// The error that the value may have, which also says how finely to write it.
    tolerance: f64,
}

impl Keyframes {
    /// Keeps only the keyframes that make a visible difference.
    fn new(mut keys: Vec<Keyframe>, tolerance: f64) -> Self {
        let first_value = keys.first().map_or(0.0, |key| key.value);
        if keys.iter().all(|key| (key.value - first_value).abs() <= tolerance / INVISIBLE_CHANGE_DIVISOR) {
            return Self { tolerance, ..first_value.into() };
        }
        // The first and last values are held anyway, so their repeats at either end say nothing.
        let is_repeat = |pair: &&[Keyframe]| pair[0].value == pair[1].value;
        let trailing_repeats = keys.windows(2).rev().take_while(is_repeat).count();
        keys.truncate(keys.len() - trailing_repeats);
        let leading_repeats = keys.windows(2).take_while(is_repeat).count();
        keys.drain(..leading_repeats);
        Self { keys: keys.into(), tolerance }
    }

    /// Goes at a steady rate from each time and value to the next.
    pub fn through(points: impl IntoIterator<Item = (f64, f64)>, tolerance: f64) -> Self {
        Self::new(points.into_iter().map(|(t, value)| Keyframe::steady(t, value)).collect(), tolerance)
    }

    /// Starts at `first`, and jumps to each value at its time. A jump at or before time 0 has already
    /// happened, and one whose time is not finite never does.
    pub fn steps(first: f64, jumps: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut keys = Vec::new();
        let mut value = first;
        for (t, next_value) in jumps {
            if !t.is_finite() {
                continue;
            }
            if t > 0.0 && next_value != value {
                keys.push(Keyframe::steady(t, value));
                keys.push(Keyframe::steady(t, next_value));
            }
            value = next_value;
        }
        if keys.is_empty() { value.into() } else { Self::new(keys, EXACT_TOLERANCE) }
    }

    /// Stays within `tolerance` of the sampled times and values at every instant. If that would take too
    /// many keyframes, the result's own [`tolerance`](Self::tolerance) is larger.
    pub fn fit(samples: &[(f64, f64)], tolerance: f64) -> Self {
        if let Some(&(_, first)) = samples.first()
            && samples.iter().all(|&(_, value)| value == first)
        {
            return Self::new(vec![Keyframe::steady(0.0, first)], tolerance);
        }
        // Curves are fitted to points, so each value stands in as a point's x.
        let mut samples: Vec<Sample> =
            samples.iter().map(|&(t, value)| Sample { t, point: Point::new(value, 0.0) }).collect();
        move_to_turning_points(&mut samples, tolerance);
        let cover = cover(&samples, tolerance, Keyframe::at_end_of);
        let mut keys = cover.pieces;
        if let Some(first) = samples.first() {
            keys.insert(0, Keyframe::steady(first.t, first.point.x));
        }
        Self::new(keys, cover.tolerance)
    }

    pub fn keys(&self) -> &[Keyframe] {
        &self.keys
    }

    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    pub fn is_animated(&self) -> bool {
        self.keys.len() > 1
    }

    /// The same as a switch, if it only ever jumps between 0 and one other value.
    pub fn as_switch(&self) -> Option<Switch> {
        if !self.is_animated() {
            return None;
        }
        let only_jumps =
            self.keys.windows(2).all(|pair| pair[0].t == pair[1].t || pair[0].value == pair[1].value);
        let on = self.keys.iter().find(|key| key.value != 0.0)?.value;
        if !(only_jumps && self.keys.iter().all(|key| key.value == 0.0 || key.value == on)) {
            return None;
        }
        // Times that differ only by the arithmetic's error make one timing.
        let rounded = |t: f64| (t * SWITCH_TICKS_PER_SECOND).round() / SWITCH_TICKS_PER_SECOND;
        let keys = self.keys.iter().map(|key| Keyframe::steady(rounded(key.t), key.value / on)).collect();
        Some(Switch { timing: Self { keys, tolerance: EXACT_TOLERANCE }, opacity: on })
    }

    /// The value at time `t`.
    pub fn at(&self, t: f64) -> f64 {
        let passed = self.keys.partition_point(|key| key.t <= t);
        if passed == 0 {
            return self.keys[0].value;
        }
        let previous = self.keys[passed - 1];
        match self.keys.get(passed) {
            Some(next) => next.value_on_way(previous.value, (t - previous.t) / (next.t - previous.t)),
            None => previous.value,
        }
    }
}

impl From<f64> for Keyframes {
    fn from(value: f64) -> Self {
        // Every node starts with these for its place and its opacity.
        let keys = match value {
            0.0 => Cow::Borrowed(const { &[Keyframe::steady(0.0, 0.0)] as &[_] }),
            1.0 => Cow::Borrowed(const { &[Keyframe::steady(0.0, 1.0)] as &[_] }),
            _ => Cow::Owned(vec![Keyframe::steady(0.0, value)]),
        };
        Self { keys, tolerance: EXACT_TOLERANCE }
    }
}

/// An opacity that is either off or on. Shapes with the same timing look the same if a group has it in their place.
pub(crate) struct Switch {
    /// It is always 0 or 1.
    pub timing: Keyframes,
    /// The opacity while it is on.
    pub opacity: f64,
}

/// A value at a time, and how it is reached from the keyframe before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keyframe {
    pub t: f64,
    pub value: f64,
    /// The two inner control values, from 0 to 1, of a cubic Bézier curve that gives the share of the
    /// change over evenly passing time. Without them, the value changes at a steady rate.
    pub ease: Option<[f64; 2]>,
}

impl Keyframe {
    /// A keyframe that is reached at a steady rate.
    pub const fn steady(t: f64, value: f64) -> Self {
        Self { t, value, ease: None }
    }

    /// The simplest keyframe that follows the x of a run's samples from the first to the last, if any does.
    fn at_end_of(run: Run<'_>, tolerance: f64) -> Option<Self> {
        let from = run.first().point.x;
        let steady = Self::steady(run.last().t, run.last().point.x);
        if run.is_steady(tolerance) {
            return Some(steady);
        }
        let cubic = run.cubic();
        // SMIL cannot overshoot, so a run that goes past a turning point fails to fit and is shortened.
        let share_of_change = |x: f64| ((x - from) / (steady.value - from)).clamp(0.0, 1.0);
        let eased = Self { ease: Some([share_of_change(cubic.p1.x), share_of_change(cubic.p2.x)]), ..steady };
        run.is_followed_by(|share| Point::new(eased.value_on_way(from, share), 0.0), tolerance)
            .then_some(eased)
    }

    /// The value on the way `from` that of the keyframe before, after the share `s` of the time.
    fn value_on_way(&self, from: f64, s: f64) -> f64 {
        let share_of_change = match self.ease {
            Some([first, second]) => 3.0 * (1.0 - s) * s * ((1.0 - s) * first + s * second) + s * s * s,
            None => s,
        };
        from + (self.value - from) * share_of_change
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Samples a function at even steps from 0 to 3 s.
    fn sampled(steps: u32, value: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        (0..=steps).map(|step| 3.0 * f64::from(step) / f64::from(steps)).map(|t| (t, value(t))).collect()
    }

    #[test]
    fn a_parabola_takes_two_pieces() {
        let height = |t: f64| 450.0 * t - 172.0 * t * t;
        let fitted = Keyframes::fit(&sampled(512, height), 0.04);
        assert_eq!(fitted.keys().len(), 3);
        assert!(sampled(1000, height).iter().all(|&(t, value)| (fitted.at(t) - value).abs() < 0.01));
    }

    #[test]
    fn corners_between_long_straights_are_kept() {
        let fitted = Keyframes::fit(&[(0.0, 0.0), (1.0, 100.0), (1.5, 20.0), (3.0, 20.0)], 0.1);
        assert_eq!([0.5, 1.0, 1.25, 2.0].map(|t| fitted.at(t)), [50.0, 100.0, 60.0, 20.0]);
    }

    #[test]
    fn noise_is_simplified_and_the_tolerance_says_by_how_much() {
        let noisy = sampled(20_000, |t| 100.0 * t + 2.0 * (t * t * 1e7).sin());
        let fitted = Keyframes::fit(&noisy, 0.1);
        assert!(fitted.keys().len() <= 401 && fitted.tolerance() > 1.0);
        assert!(noisy.iter().all(|&(t, value)| (fitted.at(t) - value).abs() <= 1.25 * fitted.tolerance()));
    }
}

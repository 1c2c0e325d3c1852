//! Tracks as SMIL.
//!
//! `animateMotion` is never used: Chromium and WebKit move along its path at constant speed. Each
//! coordinate is animated by itself, and a cubic piece is a `keySplines` entry with x at thirds.
//! Every animation lasts the whole loop, because chained ones cannot be sought in WebKit.

use kurbo::BezPath;
use svg::Node as _;
use svg::node::element::Element;

use super::number::{decimals, number, path_data};
use super::{Writer, with};
use crate::scene::{Keyframe, Keyframes};

impl Writer<'_> {
    /// Gives an attribute its poster value, unless that is its `default`, and animates it if it changes.
    pub(super) fn attribute(
        &self,
        element: &mut Element,
        name: &str,
        track: &Keyframes,
        default: Option<&str>,
    ) {
        let poster = self.poster(track);
        if default != Some(&poster) {
            element.assign(name, poster);
        }
        if track.is_animated() {
            element.append(with(self.animation("animate", track, |value| value), [("attributeName", name)]));
        }
    }

    pub(super) fn translate(&self, element: &mut Element, [x, y]: &[Keyframes; 2]) {
        let poster = format!("translate({} {})", self.poster(x), self.poster(y));
        if poster != "translate(0 0)" {
            element.assign("transform", poster);
        }
        // The first animation replaces the poster's transform, so it carries a coordinate that is still.
        let held = |track: &Keyframes| if track.is_animated() { "0".into() } else { self.poster(track) };
        let mut animations = Vec::new();
        if x.is_animated() {
            let y = if held(y) == "0" { String::new() } else { format!(" {}", held(y)) };
            animations.push(self.animation("animateTransform", x, |x| x + &y));
        }
        if y.is_animated() {
            let animation = self.animation("animateTransform", y, |y| format!("{} {y}", held(x)));
            animations.push(with(animation, x.is_animated().then_some(("additive", "sum"))));
        }
        for animation in animations {
            element.append(with(animation, [("attributeName", "transform"), ("type", "translate")]));
        }
    }

    pub(super) fn morph(&self, frames: &[(f64, BezPath)]) -> Element {
        let keys = self.spanning(
            frames.iter().enumerate().map(|(index, (t, _))| Keyframe::steady(*t, index as f64)).collect(),
        );
        let values = keys.iter().map(|key| path_data(&frames[key.value as usize].1));
        with(self.timed("animate", &keys, 4, values), [("attributeName", "d")])
    }

    fn poster(&self, track: &Keyframes) -> String {
        number(track.at(self.scene.duration), decimals(track.tolerance()))
    }

    fn animation(&self, name: &str, track: &Keyframes, write: impl Fn(String) -> String) -> Element {
        let (keys, tolerance) = (self.spanning(track.keys().to_vec()), track.tolerance());
        let rise = |pair: &[Keyframe]| (pair[1].value - pair[0].value).abs();
        // An error in a key's time shows in proportion to the speed there.
        let moving = keys.windows(2).filter(|pair| pair[1].t > pair[0].t);
        let speed = moving.map(|pair| rise(pair) / (pair[1].t - pair[0].t)).fold(0.0, f64::max);
        let time_decimals = decimals((tolerance / (2.0 * speed)).min(0.01) / self.scene.duration);
        let values = keys.iter().map(|key| write(number(key.value, decimals(tolerance))));
        let mut element = self.timed(name, &keys, time_decimals, values);
        if keys.iter().any(|key| key.ease.is_some()) {
            let spline = |pair: &[Keyframe]| match pair[1].ease {
                Some([a, b]) => [1.0 / 3.0, a, 2.0 / 3.0, b]
                    .map(|part| number(part, decimals(tolerance / rise(pair)).max(1)))
                    .join(" "),
                None => "0 0 1 1".into(),
            };
            element.assign("calcMode", "spline");
            element.assign("keySplines", keys.windows(2).map(spline).collect::<Vec<_>>().join(";"));
        }
        element
    }

    /// The keys, held out to both ends of the loop, as SMIL demands.
    fn spanning(&self, mut keys: Vec<Keyframe>) -> Vec<Keyframe> {
        if let Some(first) = keys.first_mut() {
            first.ease = None;
        }
        if let Some(first) = keys.first().filter(|first| first.t > 0.0) {
            keys.insert(0, Keyframe::steady(0.0, first.value));
        }
        if let Some(last) = keys.last().filter(|last| last.t < self.scene.duration) {
            keys.push(Keyframe::steady(self.scene.duration, last.value));
        }
        keys
    }

    fn timed(
        &self,
        name: &str,
        keys: &[Keyframe],
        decimals: usize,
        values: impl Iterator<Item = String>,
    ) -> Element {
        let times = keys.iter().map(|key| number((key.t / self.scene.duration).clamp(0.0, 1.0), decimals));
        let mut element = Element::new(name);
        element.assign("values", values.collect::<Vec<_>>().join(";"));
        element.assign("keyTimes", times.collect::<Vec<_>>().join(";"));
        // With its leading zero, which older Firefox needs.
        element.assign("dur", format!("{}s", self.scene.duration));
        with(element, [if self.scene.repeat { ("repeatCount", "indefinite") } else { ("fill", "freeze") }])
    }
}

//! When a mark is seen.

use std::ops::Range;

use crate::scene::Keyframes;

/// An opacity needs no more accuracy than this.
const OPACITY_TOLERANCE: f64 = 0.02;

/// A value at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timed<T> {
    pub t: f64,
    pub value: T,
}

impl<T> Timed<T> {
    pub fn new(t: f64, value: T) -> Self {
        Self { t, value }
    }
}

/// How strongly a mark shows over the figure's time, from 0 for hidden to 1 for in full.
#[derive(Clone)]
pub(crate) enum Timing {
    Always,
    /// Starts hidden, and jumps to each strength at its time. An infinite time never comes.
    Steps(Vec<Timed<f64>>),
    /// Changes steadily from each of these strengths to the next.
    Through(Vec<Timed<f64>>),
    /// Shows in full until `from`, and then fades steadily to the strength `to`.
    Fade {
        from: f64,
        to: Timed<f64>,
    },
}

impl Timing {
    pub fn since(t: f64) -> Self {
        Self::Steps(vec![Timed::new(t, 1.0)])
    }

    pub fn during(from: f64, until: f64) -> Self {
        Self::Steps(vec![Timed::new(from, 1.0), Timed::new(until, 0.0)])
    }

    /// The parts of it before `t` and from then on, for something that lasts once it has appeared.
    pub fn split_at(&self, t: f64) -> [Self; 2] {
        let from = self.seen().start;
        [Self::during(from.min(t), t), Self::since(from.max(t))]
    }

    /// The opacity of something whose opacity in full is `full`.
    pub fn opacity(&self, full: f64) -> Keyframes {
        match self {
            Self::Always => full.into(),
            Self::Steps(steps) => Keyframes::steps(0.0, steps.iter().map(|step| (step.t, step.value * full))),
            Self::Through(strengths) => Keyframes::through(
                strengths.iter().map(|strength| (strength.t, strength.value * full)),
                OPACITY_TOLERANCE,
            ),
            Self::Fade { from, to } => {
                Keyframes::through([(*from, full), (to.t, to.value * full)], OPACITY_TOLERANCE)
            }
        }
    }

    pub fn is_animated(&self) -> bool {
        self.opacity(1.0).is_animated()
    }

    /// The times outside which it is never seen.
    pub fn seen(&self) -> Range<f64> {
        let opacity = self.opacity(1.0);
        let keys = opacity.keys();
        let hidden_at_first = keys.iter().take_while(|key| key.value <= 0.0).last();
        let hidden_at_last = keys.iter().rev().take_while(|key| key.value <= 0.0).last();
        hidden_at_first.map_or(0.0, |key| key.t)..hidden_at_last.map_or(f64::INFINITY, |key| key.t)
    }

    /// Whether it can be seen in the last frame, which is the poster.
    pub fn lasts(&self) -> bool {
        self.opacity(1.0).at(f64::MAX) > 0.0
    }
}

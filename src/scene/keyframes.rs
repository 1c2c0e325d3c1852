//! A number that changes over time, in just the ways that SMIL can play.

/// Holds its first value before its first key, and its last after its last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keyframes {
    /// Never empty. Times never decrease; two keys at one time are a jump.
    keys: Vec<Keyframe>,
    /// The error that it may have, which also says how finely to write it.
    tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keyframe {
    pub t: f64,
    pub value: f64,
    /// How the value gets here: the two inner control values, from 0 to 1, of a cubic Bézier curve
    /// over evenly passing time. `None` is steadily.
    pub ease: Option<[f64; 2]>,
}

impl Keyframe {
    pub fn steady(t: f64, value: f64) -> Self {
        Self { t, value, ease: None }
    }

    /// The value at time `t` on the way here from `before`.
    pub(super) fn reached_from(&self, before: f64, since: f64, t: f64) -> f64 {
        let s = (t - since) / (self.t - since);
        let share = self.ease.map_or(s, |[a, b]| 3.0 * (1.0 - s) * s * ((1.0 - s) * a + s * b) + s * s * s);
        before + (self.value - before) * share
    }
}

impl Keyframes {
    pub(super) fn new(mut keys: Vec<Keyframe>, tolerance: f64) -> Self {
        let first = keys.first().map_or(0.0, |key| key.value);
        if keys.iter().all(|key| (key.value - first).abs() <= tolerance / 10.0) {
            keys = vec![Keyframe::steady(0.0, first)];
        }
        // The ends are held anyway.
        while matches!(keys[..], [.., a, b] if a.value == b.value) {
            keys.pop();
        }
        let held = keys.windows(2).take_while(|pair| pair[0].value == pair[1].value).count();
        keys.drain(..held);
        Self { keys, tolerance }
    }

    /// Straight from each time and value to the next.
    pub fn through(points: impl IntoIterator<Item = (f64, f64)>, tolerance: f64) -> Self {
        Self::new(points.into_iter().map(|(t, value)| Keyframe::steady(t, value)).collect(), tolerance)
    }

    /// Starts at `first`, and jumps to each value at its time. A jump by time 0 has already happened.
    pub fn steps(first: f64, jumps: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (mut keys, mut value) = (Vec::new(), first);
        for (t, next) in jumps {
            if t > 0.0 && t.is_finite() && next != value {
                keys.extend([Keyframe::steady(t, value), Keyframe::steady(t, next)]);
            }
            value = if t.is_finite() { next } else { value };
        }
        if keys.is_empty() { value.into() } else { Self::new(keys, 0.02) }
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

    pub fn at(&self, t: f64) -> f64 {
        let passed = self.keys.partition_point(|key| key.t <= t);
        let before = self.keys[passed.saturating_sub(1)];
        match self.keys.get(passed) {
            Some(after) if passed > 0 => after.reached_from(before.value, before.t, t),
            _ => before.value,
        }
    }
}

impl From<f64> for Keyframes {
    fn from(value: f64) -> Self {
        Self { keys: vec![Keyframe::steady(0.0, value)], tolerance: 0.02 }
    }
}

//! A caller's own function of time, of which only samples can be known.

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::state::State;

/// The seconds between the samples that give derivatives. The acceleration's rounding error grows as
/// 1e-16 / step², so a much shorter step would be noisy, and a longer one would blur quick turns.
const DIFFERENCE_STEP: f64 = 1e-4;
/// The shares of a chord at which its bend is sampled. They are uneven, so that a periodic motion
/// does not cross the chord at all of them.
const PROBES: [f64; 4] = [0.127, 0.382, 0.641, 0.854];
/// The acceleration between the probes is assumed to be at most this many times what they show.
const SAFETY_FACTOR: f64 = 3.0;

pub(super) struct Custom<F> {
    /// The position for a time in seconds.
    pub position: F,
}

impl<F: Fn(f64) -> [f64; 3] + Send + Sync> Path for Custom<F> {
    fn position(&self, t: f64) -> DVec3 {
        (self.position)(t).into()
    }

    /// The differences look only forward, since a prediction need not have a past.
    fn state(&self, t: f64) -> State {
        let step = DIFFERENCE_STEP;
        let position = self.position(t);
        let next = self.position(t + step);
        let after_next = self.position(t + 2.0 * step);
        let acceleration = (position - 2.0 * next + after_next) / (step * step);
        // The first difference is the velocity half a step ahead.
        let velocity = (next - position) / step - acceleration * (step / 2.0);
        State { position, velocity, acceleration }
    }

    /// This is an estimate and not a bound: an excursion between the probes goes unseen.
    ///
    /// At the share s of a chord of duration T, a parabola of acceleration A is A·s·(1 − s)·T²/2 from
    /// the chord. Each probe solves that for A, and the greatest stands for the whole chord.
    fn bend(&self, chord: &Chord) -> Bend {
        let duration = chord.duration();
        let mut greatest: f64 = 0.0;
        for share in PROBES {
            let t = chord.from + share * duration;
            let distance = self.position(t).distance(chord.at(t));
            let acceleration = 2.0 * distance / (share * (1.0 - share) * duration * duration);
            greatest = greatest.max(acceleration);
        }
        Bend::of_acceleration(SAFETY_FACTOR * greatest, duration)
    }

    /// A search calls the function once for a position, and once for each probe of a bend.
    fn cost(&self) -> usize {
        1 + PROBES.len()
    }
}

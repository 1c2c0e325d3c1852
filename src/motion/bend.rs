//! How far a path can be from its chord.
//!
//! In the derivations, the chord runs from time 0 to T, and e(t) is the path's position less the
//! chord's. So e(0) = e(T) = 0, and the chord's velocity is the mean of the path's.

use std::ops::{Add, Mul};

/// Upper bounds on how a path differs from one of its chords, at every moment of that chord.
/// A bound is infinite if none is known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    /// A bound on the distance between the path and the chord at the same time.
    pub position_error: f64,
    /// A bound on the length of the difference between their velocities.
    pub velocity_error: f64,
}

impl Bend {
    /// For a path with no corners, whose acceleration is at most A = `acceleration` in length.
    ///
    /// Along any direction, the error of linear interpolation is e(t) = −t·(T − t)·e″(ξ)/2 for some
    /// time ξ within the chord. As e″ is the path's acceleration, |e| ≤ A·t·(T − t)/2 ≤ A·T²/8.
    ///
    /// The velocities at times t and s differ by at most A·|t − s|. The mean of that over s bounds
    /// |e′(t)|, and is greatest at either end, where it is A·T/2. A parabola reaches both bounds.
    pub fn of_acceleration(acceleration: f64, duration: f64) -> Self {
        Self {
            position_error: acceleration * duration * duration / 8.0,
            velocity_error: acceleration * duration / 2.0,
        }
    }

    /// For a path whose velocity stays on a straight segment of length C = `change`. It may have corners.
    ///
    /// The mean velocity is on that segment too, so |e′| ≤ C. Say that it divides the segment into u
    /// and C − u. Then e can grow from 0 no faster than at one of these rates, and must return to 0 no
    /// faster than at the other. Those two lines meet at the height T·u·(C − u)/C, which is at most C·T/4.
    pub fn of_velocity_change(change: f64, duration: f64) -> Self {
        Self { position_error: change * duration / 4.0, velocity_error: change }
    }
}

/// The bend of a sum or a difference of two paths. Its chord is the sum or the difference of their
/// chords, so by the triangle inequality the bounds add.
impl Add for Bend {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            position_error: self.position_error + other.position_error,
            velocity_error: self.velocity_error + other.velocity_error,
        }
    }
}

/// The bend of a path that is scaled by a positive factor.
impl Mul<f64> for Bend {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { position_error: self.position_error * factor, velocity_error: self.velocity_error * factor }
    }
}

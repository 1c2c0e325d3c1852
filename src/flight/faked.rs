//! Faked physics: a straight line at constant speed, with an arc added for looks.

use glam::DVec3;

use crate::motion::State;

/// How high the arc is. Each variant holds the upward direction, scaled by the quantity that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FakedArc {
    /// After distance s of D, the lift is curvature·s·(D − s).
    Curvature(DVec3),
    /// The greatest lift.
    Height(DVec3),
    /// The greatest lift, as a share of the distance.
    Share(DVec3),
    /// Whatever lift makes the shot peak at this height along the unit vector `up`.
    Apex { up: DVec3, height: f64 },
}

impl FakedArc {
    /// The parabola that has the same ends as the `straight` shot.
    ///
    /// An arc of height H over a time T is 4·H·(t/T)·(1 − t/T). It starts at a velocity of 4·H/T, and
    /// its acceleration is −8·H/T².
    pub(super) fn apply(self, straight: State, flight_time: f64) -> State {
        let distance = straight.velocity.length() * flight_time;
        let height = match self {
            Self::Curvature(curvature) => curvature * (distance * distance / 4.0),
            Self::Height(height) => height,
            Self::Share(share) => share * distance,
            Self::Apex { up, height } => {
                // A parabola that rises by a and falls by b is (√a + √b)²/4 above the middle of its chord.
                let ends = [straight.position, straight.position + straight.velocity * flight_time];
                let roots = ends.map(|end| (height - up.dot(end)).max(0.0).sqrt());
                up * ((roots[0] + roots[1]).powi(2) / 4.0)
            }
        };
        let climb = height * (4.0 / flight_time);
        State { velocity: straight.velocity + climb, acceleration: climb * (-2.0 / flight_time), ..straight }
    }
}

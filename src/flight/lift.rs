//! Faked physics: a straight line at constant speed, with an arc added for looks.

use glam::DVec3;

use crate::motion::State;

/// How high the arc is. Each variant holds the upward direction, scaled by the quantity that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lift {
    /// After distance s of D, the lift is curvature·s·(D − s).
    Curvature(DVec3),
    /// The greatest lift.
    Height(DVec3),
    /// The greatest lift, as a share of the distance.
    Share(DVec3),
}

impl Lift {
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
        };
        let climb = height * (4.0 / flight_time);
        State { velocity: straight.velocity + climb, acceleration: climb * (-2.0 / flight_time), ..straight }
    }
}

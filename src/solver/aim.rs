//! The solver's answers: how to fire a shot, which shot it is, or why there is none.

use glam::DVec3;
use serde::Serialize;

use super::limits::Breach;
use crate::flight::Departure;
use crate::motion::Axes;

/// How to fire one shot.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Where the shot is after `flight_time`.
    pub(crate) point: DVec3,
    pub(crate) flight_time: f64,
    pub(crate) departure: Departure,
    /// The launch velocity in the world.
    pub(crate) velocity: DVec3,
    /// Whether reaching the same point a little later would need more speed.
    pub(crate) is_high: bool,
    pub(crate) axes: Axes,
}

impl Aim {
    /// The launch velocity in the world, with the weapon's own velocity included.
    pub fn velocity(&self) -> [f64; 3] {
        self.velocity.into()
    }

    /// The unit vector along the barrel.
    pub fn direction(&self) -> [f64; 3] {
        self.departure.direction.into()
    }

    /// The speed at which the shot leaves the barrel.
    pub fn speed(&self) -> f64 {
        self.departure.speed
    }

    /// The barrel's angle above level, from −90 to 90 degrees.
    pub fn pitch_deg(&self) -> f64 {
        self.axes.pitch(self.departure.direction)
    }

    /// The barrel's angle from +x toward the other level axis, from −180 to 180 degrees.
    pub fn yaw_deg(&self) -> f64 {
        self.axes.yaw(self.departure.direction)
    }

    /// Seconds from the launch to the aim point.
    pub fn flight_time(&self) -> f64 {
        self.flight_time
    }

    /// Where the shot is after its flight time.
    pub fn aim_point(&self) -> [f64; 3] {
        self.point.into()
    }
}

/// Which of a target's intercepts a shot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The earliest.
    Optimal,
    /// The first later one on the high arc, or else the second.
    Lob,
    /// Any other.
    Other,
    /// No intercept: its aim was given, and not solved for.
    Given,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Lob => "lob",
            Self::Other => "other",
            Self::Given => "given",
        }
    }
}

/// Why a role has no shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Failure {
    /// No shot meets the target within the horizon.
    NoIntercept,
    /// There is an optimal shot, and no second one to be the lob.
    OnlyOneIntercept,
    /// The weapon has no second arc.
    NoLob,
    /// A method aimed at where the target is after `guess` seconds, and no shot goes there.
    OutOfRange { guess: f64 },
    /// Stepping reached `max_time` with the shot still arriving late.
    NeverSooner,
    /// The shot is outside the weapon's range of pitch.
    Pitch(Breach),
    /// It arrives outside the range for that.
    Arrival(Breach),
    /// A faked arc cannot peak at this height, since its aim point is higher.
    AboveApex { height: f64 },
    /// Only a clear shot is wanted, and this one would be stopped at `time`.
    Stopped { time: f64 },
    /// The program that aims chose not to fire.
    HeldFire,
}

impl Failure {
    /// Whether a search found no shot, and so might have with more work or a whole path.
    pub fn is_of_the_search(self) -> bool {
        matches!(
            self,
            Self::NoIntercept | Self::OnlyOneIntercept | Self::OutOfRange { .. } | Self::NeverSooner
        )
    }
}

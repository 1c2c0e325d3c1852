//! `[target]`.

use serde::Deserialize;

use super::recording::TrackSpec;
use crate::spec::key::{Either, Key, List, Number, Vector};
use crate::spec::sites::{SiteId, Sites};

/// It has one form of motion: `position`, `formula`, `waypoints` or `track`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TargetSpec {
    /// A shot that comes this close is a hit.
    pub radius: Key<Number>,
    /// Where the target is at t = 0.
    pub position: Key<Vector>,
    /// With `position`: the velocity at t = 0.
    pub velocity: Key<Vector>,
    /// With `position`: a constant acceleration.
    pub acceleration: Key<Vector>,
    /// With `position`: a magnitude, added downward to `acceleration`.
    pub gravity: Key<Number>,
    /// With `position`: a circle around that moving point.
    pub orbit: Key<OrbitSpec>,
    /// One formula of `t` for each axis.
    pub formula: Key<Vector>,
    /// Points joined by straight legs.
    pub waypoints: Key<List<Vector>>,
    /// With `waypoints`: the speed along the legs.
    pub speed: Key<Number>,
    /// With `waypoints`: what happens at the last.
    pub repeat: Key<AfterLastWaypoint>,
    /// The path of a recording, from the scenario's folder, or a table that says how to read it.
    pub track: Either<TrackSpec, String>,
}

impl TargetSpec {
    /// The rival keys that give the motion.
    pub fn forms(&self) -> [SiteId; 4] {
        [self.position.site, self.formula.site, self.waypoints.site, self.track.first.site]
    }

    /// The one of those that counts.
    pub fn form(&self, sites: &Sites<'_>) -> Option<SiteId> {
        sites.latest(&self.forms()).first().copied()
    }

    /// Whether it is given by a track, which has no rival in its own layer.
    pub fn is_track(&self, sites: &Sites<'_>) -> bool {
        sites.latest(&self.forms()) == [self.track.first.site]
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OrbitSpec {
    /// The circle's radius.
    pub radius: Key<Number>,
    /// Seconds for one turn. A negative one reverses it.
    pub period: Key<Number>,
    /// The angle from +x at t = 0, in degrees.
    pub phase: Key<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AfterLastWaypoint {
    Stop,
    Loop,
    Bounce,
}

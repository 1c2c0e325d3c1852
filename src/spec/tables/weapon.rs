//! `[weapon]`.

use serde::Deserialize;

use super::flight::{DragSpec, FlightKeys, LiftSpec, ThrustSpec, TickSpec};
use super::target::TargetSpec;
use crate::spec::key::{Either, Key, List, Number, Vector};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct WeaponSpec {
    /// Whether the flight is real or faked.
    pub kind: Key<WeaponKind>,
    /// Where the weapon is at t = 0.
    pub position: Key<Vector>,
    /// The standard deviation of the barrel's direction, in degrees.
    pub spread: Key<Number>,
    /// The speed at which a shot leaves the barrel.
    pub speed: Either<Number, SpeedName>,
    /// The magnitude of the acceleration that pulls shots down.
    pub gravity: Key<Number>,
    /// The weapon's own velocity, which its shots inherit.
    pub velocity: Key<Vector>,
    /// The air's resistance.
    pub drag: Key<DragSpec>,
    /// A game engine's fixed step.
    pub tick: Key<TickSpec>,
    /// A fixed angle above level, in degrees, in place of `speed`.
    pub pitch: Key<Number>,
    /// A fixed time of flight, in place of `speed`.
    pub flight_time: Key<Number>,
    /// In place of `height`: after a distance s of D, a parabola's lift is curvature·s·(D − s).
    pub curvature: Key<Number>,
    /// A parabola's greatest lift.
    pub height: Key<Number>,
    /// The height at which a shot peaks, in place of `speed` or of a parabola's `height`.
    pub apex: Key<Number>,
    /// The least and the greatest pitch of the barrel, in degrees.
    pub pitch_range: Key<List<Number>>,
    /// The same for the angle at which a shot arrives.
    pub arrival_range: Key<List<Number>>,
    /// How far from `position` a shot starts.
    pub barrel: Key<Number>,
    /// A rocket's motor.
    pub thrust: Key<ThrustSpec>,
    /// The speed in the world to which a shot is held.
    pub max_speed: Key<Number>,
    /// The force on a shot that spins.
    pub lift: Key<LiftSpec>,
    /// How the weapon moves, in place of `position` and `velocity`.
    pub motion: Key<TargetSpec>,
    /// The degrees that the barrel can turn in a second.
    pub turn_rate: Key<Number>,
    /// With `turn_rate`: where the barrel points at t = 0.
    pub facing: Key<FacingSpec>,
}

impl WeaponSpec {
    pub fn flight(&self) -> FlightKeys<'_> {
        let Self { drag, tick, barrel, thrust, max_speed, lift, .. } = self;
        FlightKeys { drag, tick, barrel, thrust, max_speed, lift }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum WeaponKind {
    /// Shots fly under gravity and drag.
    Ballistic,
    /// Shots move along a straight line, and are drawn above it.
    Parabola,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpeedName {
    /// That of the slowest shot that hits.
    Least,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FacingSpec {
    /// Degrees above level.
    pub pitch: Key<Number>,
    /// Degrees from +x toward the other level axis.
    pub yaw: Key<Number>,
}

//! The shortcuts that aiming code takes, and the things that it gets wrong.

use glam::DVec3;

use crate::flight::{Drag, Flight, Spin, Thrust};
use crate::motion::Axes;
use crate::solver::Weapon;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shortcut {
    /// What `explained_by` calls it. Programs read this, so it never changes.
    pub name: &'static str,
    /// The end of the sentence "your aims match …".
    pub wording: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Two of these cannot go together, since each takes the exact search's place.
    Lead(Lead),
    Assumption(Assumption),
    /// The newest observation is taken to be of the present.
    NoLatency,
    ReversedVelocity,
    Angles(Angles),
}

/// How far ahead the target is aimed at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    None,
    StraightTime,
    LevelTime,
    Steps(usize),
    StraightIntercept,
    Heading,
}

/// What the weapon is wrongly taken to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Assumption {
    NoGravity,
    DoubleGravity,
    HalfGravity,
    NoDrag,
    NoWind,
    NoWeaponVelocity,
    NoBarrel,
    NoTicks,
    NoLift,
    NoThrust,
    NoSpeedCap,
    Textbook,
}

/// A slip in how right angles are handed over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Angles {
    Radians,
    FlippedPitch,
    FlippedYaw,
    SwappedAxes,
}

const fn shortcut(name: &'static str, wording: &'static str, kind: Kind) -> Shortcut {
    Shortcut { name, wording, kind }
}

/// Of two that fit equally, the earlier is named, and a pair is named in this order.
pub(super) const SHORTCUTS: &[Shortcut] = &[
    shortcut("no lead", "aiming with no lead", Kind::Lead(Lead::None)),
    shortcut("straight-line time", "a flight time of distance/speed", Kind::Lead(Lead::StraightTime)),
    shortcut(
        "one step",
        "leading by the flight time to where the target is at the launch",
        Kind::Lead(Lead::Steps(1)),
    ),
    shortcut("two steps", "two rounds of refining the flight time", Kind::Lead(Lead::Steps(2))),
    shortcut("level time", "a flight time of level distance/speed", Kind::Lead(Lead::LevelTime)),
    shortcut(
        "straight-line intercept",
        "the lead of a shot that flies straight",
        Kind::Lead(Lead::StraightIntercept),
    ),
    shortcut("heading", "the heading method's lead", Kind::Lead(Lead::Heading)),
    shortcut("no latency", "taking the newest observation for the present", Kind::NoLatency),
    shortcut("reversed velocity", "the target's velocity with the wrong sign", Kind::ReversedVelocity),
    shortcut("no gravity", "a shot with no gravity", Kind::Assumption(Assumption::NoGravity)),
    shortcut("double gravity", "twice the gravity", Kind::Assumption(Assumption::DoubleGravity)),
    shortcut("half gravity", "half the gravity", Kind::Assumption(Assumption::HalfGravity)),
    shortcut("no drag", "a shot with no drag", Kind::Assumption(Assumption::NoDrag)),
    shortcut("no wind", "still air", Kind::Assumption(Assumption::NoWind)),
    shortcut(
        "no weapon velocity",
        "a shot that inherits none of the weapon's velocity",
        Kind::Assumption(Assumption::NoWeaponVelocity),
    ),
    shortcut(
        "no barrel",
        "a shot that starts at the weapon's centre",
        Kind::Assumption(Assumption::NoBarrel),
    ),
    shortcut(
        "no ticks",
        "a smooth flight in place of the engine's ticks",
        Kind::Assumption(Assumption::NoTicks),
    ),
    shortcut("no lift", "a shot with no lift", Kind::Assumption(Assumption::NoLift)),
    shortcut("no thrust", "a shot with no thrust", Kind::Assumption(Assumption::NoThrust)),
    shortcut("no speed cap", "a shot with no cap on its speed", Kind::Assumption(Assumption::NoSpeedCap)),
    shortcut(
        "textbook",
        "a still weapon with no barrel, in a vacuum",
        Kind::Assumption(Assumption::Textbook),
    ),
    shortcut("radians", "angles in radians where degrees are wanted", Kind::Angles(Angles::Radians)),
    shortcut("flipped pitch", "a pitch with the wrong sign", Kind::Angles(Angles::FlippedPitch)),
    shortcut("flipped yaw", "a yaw with the wrong sign", Kind::Angles(Angles::FlippedYaw)),
    shortcut(
        "swapped axes",
        "a yaw that is measured from the other level axis",
        Kind::Angles(Angles::SwappedAxes),
    ),
];

impl Shortcut {
    pub fn goes_with(self, other: Self) -> bool {
        let is_lead = |kind: Kind| matches!(kind, Kind::Lead(_));
        let is_of_gravity = |kind: Kind| {
            matches!(
                kind,
                Kind::Assumption(Assumption::NoGravity | Assumption::DoubleGravity | Assumption::HalfGravity)
            )
        };
        let kinds = [self.kind, other.kind];
        !kinds.into_iter().all(is_lead) && !kinds.into_iter().all(is_of_gravity)
    }

    /// How much better it must fit to be named, in powers of ten. The textbook is many assumptions, so any two come first.
    pub fn cost(self) -> f64 {
        if self.kind == Kind::Assumption(Assumption::Textbook) { 2.1 } else { 1.0 }
    }
}

impl Assumption {
    pub fn of(self, mut weapon: Weapon) -> Weapon {
        let flight = &mut weapon.flight;
        match self {
            Self::NoGravity => flight.gravity = 0.0,
            Self::DoubleGravity => flight.gravity *= 2.0,
            Self::HalfGravity => flight.gravity /= 2.0,
            Self::NoDrag => {
                flight.drag = Drag::NONE;
                flight.tick = flight.tick.map(|tick| tick.without_drag());
            }
            Self::NoWind => flight.wind = DVec3::ZERO,
            Self::NoWeaponVelocity => weapon.velocity = DVec3::ZERO,
            Self::NoBarrel => flight.barrel = 0.0,
            Self::NoTicks => {
                if let Some(tick) = flight.tick.take()
                    && flight.drag == Drag::NONE
                {
                    flight.drag = Drag::Linear(0.0 - tick.keep.ln() * tick.rate);
                }
            }
            Self::NoLift => flight.spin = Spin::NONE,
            Self::NoThrust => flight.thrust = Thrust::NONE,
            Self::NoSpeedCap => flight.max_speed = f64::INFINITY,
            Self::Textbook => {
                *flight = Flight::in_vacuum(flight.up, flight.gravity);
                weapon.velocity = DVec3::ZERO;
            }
        }
        weapon
    }
}

impl Angles {
    /// The direction that was meant, from the one that the slip gave.
    pub fn undone(self, direction: DVec3, axes: Axes) -> DVec3 {
        let pitch = axes.pitch(direction);
        let yaw = axes.yaw(direction);
        match self {
            Self::Radians if axes.is_plane() => axes.direction(pitch.to_degrees(), yaw),
            Self::Radians => axes.direction(pitch.to_degrees(), yaw.to_degrees()),
            Self::FlippedPitch => axes.direction(-pitch, yaw),
            Self::FlippedYaw | Self::SwappedAxes if axes.is_plane() => direction,
            Self::FlippedYaw => axes.direction(pitch, -yaw),
            Self::SwappedAxes => axes.direction(pitch, 90.0 - yaw),
        }
    }
}

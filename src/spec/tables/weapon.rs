//! `[weapon]`.

use serde::Deserialize;

use crate::spec::key::{Key, List, Number, Vector};

#[derive(Debug, Deserialize)]
pub(crate) struct WeaponSpec {
    /// Whether the flight is real or faked.
    pub kind: Key<WeaponKind>,
    /// Where the weapon is at t = 0.
    pub position: Key<Vector>,
    /// The standard deviation of the barrel's direction, in degrees.
    pub spread: Key<Number>,
    /// The speed at which a shot leaves the barrel.
    pub speed: Key<Number>,
    /// The magnitude of the acceleration that pulls shots down.
    pub gravity: Key<Number>,
    /// The weapon's own velocity, which its shots inherit.
    pub velocity: Key<Vector>,
    /// The air's resistance.
    pub drag: Key<DragSpec>,
    /// A game engine's fixed step, in place of `drag`.
    pub tick: Key<TickSpec>,
    /// A fixed angle above level, in degrees, in place of `speed`.
    pub pitch: Key<Number>,
    /// A fixed time of flight, in place of `speed`.
    pub flight_time: Key<Number>,
    /// In place of `height`: after a distance s of D, a parabola's lift is curvature·s·(D − s).
    pub curvature: Key<Number>,
    /// A parabola's greatest lift.
    pub height: Key<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WeaponKind {
    /// Shots fly under gravity and drag.
    Ballistic,
    /// Shots move along a straight line, and are drawn above it.
    Parabola,
}

/// One of two laws, where w is the shot's velocity relative to the air.
#[derive(Debug, Deserialize)]
pub(crate) struct DragSpec {
    /// k, for an acceleration of −k·w.
    pub linear: Key<Number>,
    /// k, for an acceleration of −k·|w|·w.
    pub quadratic: Key<Number>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct TickSpec {
    /// Ticks a second.
    pub rate: Key<Number>,
    /// The share of the velocity relative to the air that survives a tick.
    pub keep: Key<Number>,
    /// The order of the stages within a tick.
    pub order: Key<List<TickStage>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TickStage {
    Gravity,
    Drag,
    Move,
}

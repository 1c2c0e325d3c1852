//! The keys that say how a shot flies, which `[weapon]` and `solver.assume` both have.

use serde::Deserialize;

use crate::flight::{Engine, TickStage};
use crate::spec::key::{Key, List, Number};

/// Those keys, from either table.
#[derive(Clone, Copy)]
pub(crate) struct FlightKeys<'a> {
    pub drag: &'a Key<DragSpec>,
    pub tick: &'a Key<TickSpec>,
    pub barrel: &'a Key<Number>,
    pub thrust: &'a Key<ThrustSpec>,
    pub max_speed: &'a Key<Number>,
    pub lift: &'a Key<LiftSpec>,
}

/// One of two laws, where w is the shot's velocity relative to the air.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DragSpec {
    /// k, for an acceleration of −k·w.
    pub linear: Key<Number>,
    /// k, for an acceleration of −k·|w|·w.
    pub quadratic: Key<Number>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TickSpec {
    /// Ticks a second.
    pub rate: Key<Number>,
    /// The share of the velocity relative to the air that survives a tick.
    pub keep: Key<Number>,
    /// The order of the stages within a tick.
    #[cfg_attr(test, schemars(with = "Key<List<crate::spec::shapes::Named<TickStage>>>"))]
    pub order: Key<List<TickStage>>,
    /// An engine whose rule is used, in place of `keep` and `order`.
    #[cfg_attr(test, schemars(with = "crate::spec::shapes::Named<Engine>"))]
    pub engine: Key<Engine>,
    /// That engine's own setting.
    pub damping: Key<Number>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ThrustSpec {
    /// Along the barrel's direction at the launch.
    pub acceleration: Key<Number>,
    /// The seconds for which it lasts.
    pub duration: Key<Number>,
}

/// Both are in the unit of quadratic drag.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LiftSpec {
    /// From backspin. Above 0 it lifts.
    pub back: Key<Number>,
    /// From spin about the upright axis.
    pub side: Key<Number>,
}

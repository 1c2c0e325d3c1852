//! `[solver]`.

use serde::Deserialize;

use super::flight::{DragSpec, FlightKeys, LiftSpec, ThrustSpec, TickSpec};
use super::recording::LogSpec;
use crate::spec::key::{Either, Key, List, Number, Vector};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SolverSpec {
    /// How the aim is found.
    pub method: Key<MethodName>,
    /// Which of the intercepts are fired.
    pub shots: Key<List<ShotName>>,
    /// The longest flight that `"exact"` or `"stepping"` looks for, or that a given aim is followed for.
    pub max_time: Key<Number>,
    /// The share of the lead that is applied.
    pub lead: Key<Number>,
    /// For `"stepping"`: seconds between guesses.
    pub step: Key<Number>,
    /// For `"iterate"`: the number of rounds.
    pub iterations: Key<Number>,
    /// For `"given"`: the barrel's angle above level, in degrees.
    pub pitch: Key<Number>,
    /// For `"given"`: its angle from +x toward the other level axis.
    pub yaw: Key<Number>,
    /// For `"command"`: the program that aims, and its arguments.
    pub command: Key<List<String>>,
    /// For `"log"`: the path of a table of shots, or a table that says how to read it.
    pub log: Either<LogSpec, String>,
    /// The flight that shots are aimed for, if that is not their own.
    pub assume: Either<AssumeSpec, AssumeName>,
}

impl SolverSpec {
    /// Its method, if that is one whose aims are not the solver's.
    pub fn given_method(&self) -> Option<MethodName> {
        self.method
            .value
            .filter(|method| matches!(method, MethodName::Given | MethodName::Command | MethodName::Log))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum MethodName {
    Exact,
    Stepping,
    Iterate,
    Heading,
    /// Nothing is solved: the aim is written.
    Given,
    /// A program aims.
    Command,
    /// The shots that a game fired are replayed.
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShotName {
    Optimal,
    Lob,
    /// Every intercept. It stands alone.
    All,
    /// The earliest that is within the weapon's ranges, and that nothing stops. It stands alone.
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AssumeName {
    /// A still weapon with no barrel, in a vacuum.
    Textbook,
    /// The weapon as it is.
    Truth,
}

/// The textbook's weapon, with these keys as in `[weapon]` and `[world]`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AssumeSpec {
    /// The gravity that is assumed, in place of the weapon's.
    pub gravity: Key<Number>,
    /// The speed that is assumed, in place of the weapon's.
    pub speed: Key<Number>,
    /// The weapon's velocity that is allowed for.
    pub velocity: Either<Vector, VelocityName>,
    /// The wind that is allowed for.
    pub wind: Key<Vector>,
    /// The drag that is allowed for.
    pub drag: Key<DragSpec>,
    /// The fixed step that is allowed for.
    pub tick: Key<TickSpec>,
    /// The length of barrel that is allowed for.
    pub barrel: Key<Number>,
    /// The motor that is allowed for.
    pub thrust: Key<ThrustSpec>,
    /// The cap on speed that is allowed for.
    pub max_speed: Key<Number>,
    /// The spin that is allowed for.
    pub lift: Key<LiftSpec>,
}

impl AssumeSpec {
    pub fn flight(&self) -> FlightKeys<'_> {
        let Self { drag, tick, barrel, thrust, max_speed, lift, .. } = self;
        FlightKeys { drag, tick, barrel, thrust, max_speed, lift }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum VelocityName {
    /// The weapon's own at each launch.
    Truth,
}

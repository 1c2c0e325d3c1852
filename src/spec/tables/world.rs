//! `[world]`.

use serde::Deserialize;

use crate::spec::key::{Either, Key, Label, List, Number, Vector};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct WorldSpec {
    /// The axis that gravity pulls down.
    pub up: Key<UpAxis>,
    /// The label for lengths. It converts nothing.
    pub unit: Key<Label>,
    /// The air's velocity.
    pub wind: Key<Vector>,
    /// A height that stops shots, or the corners of a profile along x.
    pub ground: Either<Number, List<List<Number>>>,
    /// Boxes that stop shots.
    pub obstacle: Key<List<ObstacleSpec>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum UpAxis {
    Y,
    /// y grows downward, as on a screen.
    #[serde(rename = "-y")]
    NegativeY,
    Z,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ObstacleSpec {
    /// The box's lowest corner.
    pub min: Key<Vector>,
    /// The box's highest corner.
    pub max: Key<Vector>,
}

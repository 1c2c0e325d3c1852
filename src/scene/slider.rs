//! The value that a scene's time stands for, where that is not the time of a scenario.

use serde::Serialize;

/// A share runs from 0 at one end of the slider to 1 at the other.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Slider {
    pub name: String,
    /// The share changes steadily from each of these to the next.
    pub turns: Vec<Turn>,
    /// Where it can be set, in order. There is at least one.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Turn {
    pub t: f64,
    pub share: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Stop {
    pub share: f64,
    /// The value there, with its unit.
    pub value: String,
}

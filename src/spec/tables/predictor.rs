//! `[predictor]`.

use serde::Deserialize;

use crate::spec::key::{Key, List, Number, Vector};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PredictorSpec {
    /// How the target's future is guessed.
    pub kind: Key<PredictorKind>,
    /// With a sensor: the seconds of samples that are fitted.
    pub window: Key<Number>,
    /// For `"kalman"`: the motion that the filter assumes.
    pub model: Key<KalmanModel>,
    /// For `"kalman"` with a sensor: how far the model's last derivative wanders in a second.
    pub process_noise: Key<Number>,
    /// For `"kalman"` with a sensor: a sample's standard deviation on each axis.
    pub measurement_noise: Key<Number>,
    /// For `"formula"`: one formula for each axis, of `t` and the target's state.
    pub formula: Key<Vector>,
    /// For `"command"`: a program and its arguments.
    pub command: Key<List<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PredictorKind {
    Perfect,
    Hold,
    Linear,
    Quadratic,
    Turn,
    Kalman,
    Formula,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum KalmanModel {
    Linear,
    Quadratic,
}

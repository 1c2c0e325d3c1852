//! `[sensor]`.

use serde::Deserialize;

use crate::spec::key::{Key, Number};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SensorSpec {
    /// Samples a second.
    pub rate: Key<Number>,
    /// The standard deviation of a sample on each axis.
    pub noise: Key<Number>,
    /// Seconds until a sample arrives.
    pub latency: Key<Number>,
    /// Seconds of samples that are kept.
    pub history: Key<Number>,
}

//! `[fire]`.

use serde::Deserialize;

use crate::spec::key::{Key, Number};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FireSpec {
    /// The time of the first launch.
    pub start: Key<Number>,
    /// How many launches there are.
    pub count: Key<Number>,
    /// Seconds between launches.
    pub every: Key<Number>,
}

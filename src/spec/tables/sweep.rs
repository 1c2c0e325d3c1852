//! `[sweep]`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::spec::key::{Key, Label, List, Number};

/// It has `from` and `to`, or else `values`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SweepSpec {
    /// The dotted key that changes.
    pub key: Key<String>,
    /// The first value.
    pub from: Key<Number>,
    /// The last value.
    pub to: Key<Number>,
    /// How many evenly spaced values there are, with both ends.
    pub steps: Key<Number>,
    /// The values, each of whatever type the key has.
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    pub values: Key<List<IgnoredAny>>,
    /// What a figure calls the key.
    pub label: Key<Label>,
    /// What follows its numbers there.
    pub unit: Key<Label>,
}

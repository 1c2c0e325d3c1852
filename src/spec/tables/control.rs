//! `[[control]]`.

use serde::Deserialize;

use crate::spec::key::{Key, Label, Number};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ControlSpec {
    /// The dotted key that the slider changes.
    pub key: Key<String>,
    /// Its least value.
    pub from: Key<Number>,
    /// Its greatest value.
    pub to: Key<Number>,
    /// The least change that it makes.
    pub step: Key<Number>,
    /// What the slider is called.
    pub label: Key<Label>,
    /// What follows its number.
    pub unit: Key<Label>,
}

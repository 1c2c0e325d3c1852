//! `[[note]]`.

use serde::Deserialize;

use super::color::ColorKey;
use crate::spec::key::{Key, Label, List, Number, Vector};

/// Text in place of a vector or of a number names a place or an event.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NoteSpec {
    /// What it says, with any `{fields}`.
    pub text: Key<Label>,
    /// The place that a callout points at.
    pub at: Key<Vector>,
    /// The two places that a dimension measures between.
    pub between: Key<List<Vector>>,
    /// When it appears.
    pub from: Key<Number>,
    /// When it goes.
    pub until: Key<Number>,
    /// A CSS colour for it.
    pub color: ColorKey,
}

//! Any key that is a colour.

use serde::Deserialize;

use crate::spec::key::Key;

/// Text in place of the table is one colour for both themes.
pub(crate) type ColorKey = Key<ColorPairSpec>;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("type" = ["string", "object"])))]
pub(crate) struct ColorPairSpec {
    /// A CSS colour for the light theme.
    pub light: Key<String>,
    /// One for the dark theme.
    pub dark: Key<String>,
}

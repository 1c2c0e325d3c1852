//! A slider that the author has put under a figure.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Control {
    /// The dotted key that it changes.
    pub key: String,
    pub label: String,
    pub from: f64,
    pub to: f64,
    pub step: f64,
    /// `None` until it is moved, if the key has no number.
    pub value: Option<f64>,
    /// Its number goes in the place of `{value}`, with this decimal mark.
    pub reading: String,
    pub decimal: char,
}

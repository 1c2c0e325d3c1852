//! `[solver]`.

use serde::Deserialize;

use crate::spec::key::{Key, List, Number};

#[derive(Debug, Deserialize)]
pub(crate) struct SolverSpec {
    /// How the aim is found.
    pub method: Key<MethodName>,
    /// Which of the intercepts are fired.
    pub shots: Key<List<ShotName>>,
    /// The longest flight that `"exact"` or `"stepping"` looks for, or that `"given"` follows.
    pub max_time: Key<Number>,
    /// The share of the lead that is applied.
    pub lead: Key<Number>,
    /// For `"stepping"`: seconds between guesses.
    pub step: Key<Number>,
    /// For `"iterate"`: the number of rounds.
    pub iterations: Key<Number>,
    /// For `"given"`: the barrel's angle above level, in degrees.
    pub pitch: Key<Number>,
    /// For `"given"`: its angle from +x toward the other level axis.
    pub yaw: Key<Number>,
}

impl SolverSpec {
    pub fn is_given(&self) -> bool {
        self.method.value == Some(MethodName::Given)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MethodName {
    Exact,
    Stepping,
    Iterate,
    Heading,
    /// Nothing is solved: the aim is written.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShotName {
    Optimal,
    Lob,
    /// Every intercept. It stands alone.
    All,
}

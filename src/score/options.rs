//! What is asked of a score, besides its scenario.

#[derive(Clone)]
pub(crate) struct ScoreOptions {
    /// How many seeds are pooled, from the scenario's own on. At least 1.
    pub seeds: usize,
    /// Launches before this time are fired, and not counted.
    pub warmup: Option<f64>,
    /// The predictor or variant that each row is compared with.
    pub against: Option<String>,
    pub causes: Causes,
}

/// How far misses are looked into.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line asks for less"))]
pub(crate) enum Causes {
    NotSought,
    /// Only the runs that the verdict rests on are made.
    Named,
    /// The hit rates without noise and latency are wanted too, whether or not it rests on them.
    WithRates,
}

impl Default for ScoreOptions {
    fn default() -> Self {
        Self { seeds: 1, warmup: None, against: None, causes: Causes::WithRates }
    }
}

//! A text that changes over time, such as a clock's number.

use std::fmt;
use std::ops::Deref;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

use super::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    /// How a reading is written. Its own words are not used.
    pub look: Text,
    /// What a still says. There is at least one, and they are in order of time.
    pub exact: LazyReadings,
    /// What an animation says. SMIL needs an element for each reading, so these are fewer, and end with the same.
    pub coarse: Vec<Reading>,
}

/// What is said from a time until the next reading's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub t: f64,
    /// A number comes round again, and is shown in both letterings, so its words are shared.
    pub words: Arc<str>,
}

impl Reading {
    pub fn new(t: f64, words: String) -> Self {
        Self { t, words: words.into() }
    }
}

impl Counter {
    pub fn at(&self, t: f64) -> Text {
        let readings = if t >= self.exact.settled { &self.coarse } else { &*self.exact };
        let passed = readings.partition_point(|reading| reading.t <= t);
        Text { plain: readings[passed.saturating_sub(1)].words.to_string(), ..self.look.clone() }
    }
}

/// Readings that are written when they are first needed. An animated SVG has no use for the hundreds that stills have.
#[derive(Clone)]
pub(crate) struct LazyReadings {
    all: Arc<LazyLock<Vec<Reading>, Writing>>,
    /// From this time the coarse readings say the same, so a poster does not need these either.
    settled: f64,
}

type Writing = Box<dyn FnOnce() -> Vec<Reading> + Send + UnwindSafe>;

impl LazyReadings {
    pub fn new(settled: f64, write: impl FnOnce() -> Vec<Reading> + Send + UnwindSafe + 'static) -> Self {
        Self { all: Arc::new(LazyLock::new(Box::new(write))), settled }
    }
}

impl Deref for LazyReadings {
    type Target = [Reading];

    fn deref(&self) -> &[Reading] {
        &self.all
    }
}

impl PartialEq for LazyReadings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.all, &other.all) || **self == **other
    }
}

impl fmt::Debug for LazyReadings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

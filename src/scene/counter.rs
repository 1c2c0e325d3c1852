//! A text that changes over time, such as a clock's number.

use std::sync::Arc;

use super::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    /// How a reading is written. Its own words are not used.
    pub look: Text,
    /// What a still says. There is at least one, and they are in order of time.
    pub exact: Vec<Reading>,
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
        let passed = self.exact.partition_point(|reading| reading.t <= t);
        Text { plain: self.exact[passed.saturating_sub(1)].words.to_string(), ..self.look.clone() }
    }
}

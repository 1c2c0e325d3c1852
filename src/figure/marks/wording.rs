//! What a label or a heading says, in as many words as there is room for.

use std::sync::Arc;

use crate::scene::{Counter, LazyReadings, Reading, Text};
use crate::words::SEPARATOR;

/// A name in bold, and then a detail. Either may be empty.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Wording {
    pub name: String,
    pub detail: String,
}

/// Ways to say one thing, from the fullest to the briefest. There is at least one.
#[derive(Clone)]
pub(crate) struct Phrasing {
    wordings: Vec<Wording>,
    /// How many of them the narrow lettering passes over.
    wide_only: usize,
    /// How many of the last only the narrow lettering uses.
    narrow_only: usize,
}

impl Wording {
    pub fn new(name: impl Into<String>, detail: impl Into<String>) -> Self {
        let name = name.into();
        let mut detail = detail.into();
        // Otherwise "Step 1" and "8 of 20 hit" would run together.
        if name.ends_with(char::is_numeric) && detail.starts_with(char::is_numeric) {
            detail.insert_str(0, SEPARATOR.trim_start());
        }
        Self { name, detail }
    }

    pub fn bold(name: impl Into<String>) -> Self {
        Self::new(name, "")
    }

    pub fn plain(detail: impl Into<String>) -> Self {
        Self::new("", detail)
    }

    /// See [`Phrasing::or`].
    pub fn or(self, briefer: Self) -> Phrasing {
        Phrasing::from(self).or(briefer)
    }

    /// See [`Phrasing::wide_only`].
    pub fn wide_only(self) -> Phrasing {
        Phrasing::from(self).wide_only()
    }

    /// The name and the detail as one text.
    pub fn joined(&self) -> String {
        format!("{} {}", self.name, self.detail).trim().into()
    }
}

impl From<Wording> for Phrasing {
    fn from(wording: Wording) -> Self {
        Self { wordings: vec![wording], wide_only: 0, narrow_only: 0 }
    }
}

impl Phrasing {
    /// Adds a wording for where the others have no room.
    pub fn or(mut self, briefer: Wording) -> Self {
        self.wordings.push(briefer);
        self
    }

    /// Adds a last wording that says too little for the wide lettering, which would rather use the legend.
    pub fn or_if_narrow(self, briefest: Wording) -> Self {
        Self { narrow_only: self.narrow_only + 1, ..self.or(briefest) }
    }

    /// Keeps the wordings so far out of the narrow lettering, which has less to say.
    pub fn wide_only(self) -> Self {
        Self { wide_only: self.wordings.len(), ..self }
    }

    pub fn fullest(&self) -> &Wording {
        &self.wordings[0]
    }

    pub fn wide(&self) -> &[Wording] {
        &self.wordings[..self.wordings.len() - self.narrow_only]
    }

    /// There may be none.
    pub fn narrow(&self) -> &[Wording] {
        &self.wordings[self.wide_only..]
    }
}

/// A number that changes: as a still shows it, and in the fewer steps that an animation can afford. Neither is empty.
#[derive(Clone, PartialEq)]
pub(crate) struct Readings {
    pub exact: LazyReadings,
    pub coarse: Vec<Reading>,
    /// Exact ones among which is the longest, so that room can be made without writing them all.
    pub longest: Vec<Arc<str>>,
}

impl Readings {
    pub fn new(exact: Vec<Reading>, coarse: Vec<Reading>) -> Self {
        let longest = exact.iter().map(|reading| Arc::clone(&reading.words)).collect();
        Self { exact: LazyReadings::new(f64::INFINITY, || exact), coarse, longest }
    }

    /// A text that changes so seldom that an animation shows every step. Repeats are dropped.
    pub fn in_steps(mut steps: Vec<Reading>) -> Self {
        steps.dedup_by(|later, earlier| later.words == earlier.words);
        Self::new(steps.clone(), steps)
    }

    /// The one that takes the most room, by this measure.
    pub fn widest(&self, width: impl Fn(&str) -> f64) -> &str {
        let mut widest = "";
        let mut most = f64::NEG_INFINITY;
        for words in self.longest.iter().chain(self.coarse.iter().map(|reading| &reading.words)) {
            let own = width(words);
            if own >= most {
                widest = words;
                most = own;
            }
        }
        widest
    }

    pub fn counter(&self, look: Text) -> Counter {
        Counter { look, exact: self.exact.clone(), coarse: self.coarse.clone() }
    }
}

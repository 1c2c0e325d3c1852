//! The mistakes that a check has found, which are reported together.

use crate::diagnostic::{Diagnostic, Error, MOST_REPORTED, Place};
use crate::order::Order;
use crate::spec::Origin;

/// Every mistake and warning found in one file so far.
#[derive(Default)]
pub(super) struct Findings {
    pub mistakes: Vec<Diagnostic>,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<String>,
}

/// A value, unless a mistake in it has been reported. A check reads all of its keys before it
/// applies `?` to any, so that one mistake does not hide the next.
pub(super) type Checked<T> = Result<T, Reported>;

/// Says that a mistake is among the [`Findings`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Reported;

/// A key that has no effect in one variant. It may have one in another.
#[derive(Clone)]
pub(super) struct IdleKey {
    pub origin: Origin,
    /// It points at the key.
    pub mistake: Diagnostic,
}

/// Counts the setups in which each key is idle.
#[derive(Default)]
pub(super) struct IdleTally {
    keys: Vec<TalliedKey>,
    setups: usize,
}

struct TalliedKey {
    key: IdleKey,
    /// In how many it is idle.
    setups: usize,
}

impl IdleTally {
    /// Takes the idle keys of one more setup.
    pub fn add(&mut self, mut keys: Vec<IdleKey>) {
        self.setups += 1;
        keys.dedup_by(|a, b| a.mistake.place == b.mistake.place);
        for key in keys {
            match self.keys.iter_mut().find(|known| known.key.mistake.place == key.mistake.place) {
                Some(known) => known.setups += 1,
                None => self.keys.push(TalliedKey { key, setups: 1 }),
            }
        }
    }
}

impl Findings {
    /// Notes a mistake once, however many variants inherit it.
    pub fn report(&mut self, mistake: Diagnostic) -> Reported {
        if !self.is_full() && !self.mistakes.contains(&mistake) {
            self.mistakes.push(mistake);
        }
        Reported
    }

    /// Notes a warning once, likewise.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// A key that the setups share is a mistake only if it is idle in all of them.
    pub fn report_idle(&mut self, tally: IdleTally) {
        for TalliedKey { key, setups } in tally.keys {
            if key.origin == Origin::Variant || setups == tally.setups {
                self.report(key.mistake);
            }
        }
    }

    /// Whether there is more to report than will be shown, so that reading on is wasted.
    pub fn is_full(&self) -> bool {
        self.mistakes.len() > MOST_REPORTED
    }

    /// The value if there are no mistakes at all, or else the mistakes in reading order.
    pub fn conclude<T>(mut self, value: Checked<T>) -> Result<T, Error> {
        if let Ok(value) = value
            && self.mistakes.is_empty()
        {
            return Ok(value);
        }
        self.mistakes
            .order_by(|a, b| a.place.as_ref().map(Place::order).cmp(&b.place.as_ref().map(Place::order)));
        Err(self.mistakes.into_iter().collect())
    }
}

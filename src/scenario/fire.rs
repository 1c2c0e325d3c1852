//! `[fire]`: when shots are launched.

use super::checker::Checker;
use super::findings::Checked;
use super::values::{non_negative, number, whole};
use crate::spec::{FireSpec, Key};

/// The launches of one variant, which are evenly spaced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fire {
    /// The time of the first.
    pub start: f64,
    /// At least 1.
    pub count: usize,
    /// Seconds from one to the next.
    pub every: f64,
}

impl Fire {
    /// The time of a launch, counted from 0.
    pub fn time(&self, launch: usize) -> f64 {
        self.start + launch as f64 * self.every
    }
}

/// The results of every launch are held in memory.
const MOST_LAUNCHES: u64 = 100_000;

pub(super) fn check(checker: &mut Checker<'_>, table: &Key<FireSpec>) -> Checked<Fire> {
    let spec = checker.table(table)?;
    let start = checker.optional(&spec.start, number);
    let count = checker.optional(&spec.count, whole(1..=MOST_LAUNCHES));
    let every = checker.optional(&spec.every, non_negative);
    Ok(Fire {
        start: start?.unwrap_or(0.0),
        count: count?.unwrap_or(1) as usize,
        every: every?.unwrap_or(0.5),
    })
}

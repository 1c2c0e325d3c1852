//! `[fire]`: when shots are launched.

use std::sync::Arc;

use super::checker::Checker;
use super::findings::Checked;
use super::values::{non_negative, number, whole};
use crate::recording::Log;
use crate::spec::{FireSpec, Key};

/// The launches of one variant.
#[derive(Clone)]
pub(crate) struct Fire {
    /// The time of the first.
    pub start: f64,
    /// At least 1.
    pub count: usize,
    spacing: Spacing,
}

#[derive(Clone)]
enum Spacing {
    /// So many seconds from one launch to the next.
    Even(f64),
    Logged(Arc<Log>),
}

impl Fire {
    pub(super) fn of_log(log: Arc<Log>) -> Self {
        let start = log.shots.first().map_or(0.0, |shot| shot.time);
        Self { start, count: log.shots.len(), spacing: Spacing::Logged(log) }
    }

    /// The time of a launch, counted from 0.
    pub fn time(&self, launch: usize) -> f64 {
        match &self.spacing {
            Spacing::Even(every) => self.start + launch as f64 * every,
            Spacing::Logged(log) => log.shots.get(launch).map_or(self.start, |shot| shot.time),
        }
    }

    pub fn times(&self) -> impl Iterator<Item = f64> {
        (0..self.count).map(|launch| self.time(launch))
    }
}

/// The results of every launch are held in memory.
pub(super) const MOST_LAUNCHES: u64 = 100_000;

pub(super) fn check(checker: &mut Checker<'_>, table: &Key<FireSpec>) -> Checked<Fire> {
    let spec = checker.table(table)?;
    let start = checker.optional(&spec.start, number);
    let count = checker.optional(&spec.count, whole(1..=MOST_LAUNCHES));
    let every = checker.optional(&spec.every, non_negative);
    Ok(Fire {
        start: start?.unwrap_or(0.0),
        count: count?.unwrap_or(1) as usize,
        spacing: Spacing::Even(every?.unwrap_or(0.5)),
    })
}

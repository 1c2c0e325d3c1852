//! The bound on one launch's work.

use std::cell::Cell;

/// The work allowed for one launch, in evaluations of a parabola: well under a second.
const MOST_WORK: usize = 10_000_000;

/// What is left of the work allowed for a launch. Every evaluation draws on it, so that no scenario can
/// make the solver hang. It counts work and not time, so that results do not depend on the machine.
pub(super) struct Budget {
    left: Cell<usize>,
    /// Whether a search has come to a launch that it could not find, near enough to hide an intercept.
    pub is_in_doubt: Cell<bool>,
}

impl Budget {
    pub fn full() -> Self {
        Self { left: Cell::new(MOST_WORK), is_in_doubt: Cell::new(false) }
    }

    pub fn spend(&self, work: usize) {
        self.left.set(self.left.get().saturating_sub(work));
    }

    pub fn spend_all(&self) {
        self.left.set(0);
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    pub fn used(&self) -> usize {
        MOST_WORK - self.left.get()
    }
}

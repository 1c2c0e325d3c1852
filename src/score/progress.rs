//! How a long score shows that it is under way.

/// Is told, as a score runs, how many launches have been added to its work and how many are done.
pub(crate) trait Progress: Sync {
    fn planned(&self, _launches: usize) {}
    fn done(&self, _launches: usize) {}
}

impl Progress for () {}

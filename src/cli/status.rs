//! The exit status.

/// How a run ended. The greater status is the worse, and wins when a run has several parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done = 0,
    /// `--check` or `--min-hit-rate` found what it looks for.
    CheckFailed = 1,
    /// The input was bad, or there was some other error.
    Failed = 2,
    /// A signal ended the run. Shells report this number for a process that Ctrl-C ended.
    Interrupted = 130,
}

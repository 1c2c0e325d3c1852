//! Ctrl-C and termination, which leave no temporary file or child process behind.

mod exit;
#[cfg(unix)]
mod signals;

use crate::cleanup::lock;
use exit::BUSY;

/// The work can still be done without a handler, so a failure to install one is no error.
pub(super) fn install_handler() {
    #[cfg(unix)]
    signals::install();
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(exit::wait_and_exit);
}

/// Does brief work, which an interrupt waits for. It must not make a [`Guarded`](crate::cleanup::Guarded) value.
pub(super) fn undivided<T>(work: impl FnOnce() -> T) -> T {
    let _busy = lock(&BUSY);
    #[cfg(unix)]
    let work = || signals::deferred_during(work);
    work()
}

//! Ctrl-C and termination, which leave no temporary file or child process behind.

use super::status::Status;
use crate::cleanup;

pub(super) fn install_handler() {
    // The work can still be done without a handler, so a failure to install one is no error.
    let _ = ctrlc::set_handler(|| {
        cleanup::abandon_all();
        std::process::exit(Status::Interrupted as i32);
    });
}

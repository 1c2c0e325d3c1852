//! The end of a program that is interrupted.

use std::sync::Mutex;

use crate::cleanup::{self, lock};
use crate::cli::status::Status;

/// Is held during work that an interrupt must wait for.
pub(super) static BUSY: Mutex<()> = Mutex::new(());

/// Exits once any work that holds [`BUSY`] is done.
pub(super) fn wait_and_exit() {
    let _busy = lock(&BUSY);
    clean_up_and_exit();
}

/// The caller holds [`BUSY`].
pub(super) fn clean_up_and_exit() {
    cleanup::abandon_all();
    std::process::exit(Status::Interrupted as i32);
}

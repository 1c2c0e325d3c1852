//! Unix's signals. While there is nothing to tidy up, their handler itself ends the program. So most commands start no
//! thread to wait for them, which would take a twentieth of the time of drawing an SVG.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::iterator::Signals;

use super::exit::{BUSY, clean_up_and_exit, wait_and_exit};
use crate::cleanup::{self, lock};
use crate::cli::status::Status;

static HANDLER: OnceLock<Handler> = OnceLock::new();

/// A signal sets the first flag and then reads the second, and the program sets the second and then reads the first. So
/// on whatever thread a signal arrives, it neither goes unnoticed nor cuts short what has to be tidied up.
struct Handler {
    has_arrived: Arc<AtomicBool>,
    /// It is changed only by the holder of [`BUSY`].
    ends_at_once: Arc<AtomicBool>,
    signals: Vec<i32>,
}

pub(super) fn install() {
    let handler = HANDLER.get_or_init(|| Handler {
        has_arrived: Arc::new(false.into()),
        ends_at_once: Arc::new(true.into()),
        // `nohup` and a script's `&` start a program with a signal ignored, and a handler would undo that.
        signals: not_ignored([SIGHUP, SIGINT]).chain([SIGTERM]).collect(),
    });
    for &signal in &handler.signals {
        let _ = flag::register(signal, Arc::clone(&handler.has_arrived));
        let ends_at_once = Arc::clone(&handler.ends_at_once);
        let _ = flag::register_conditional_shutdown(signal, Status::Interrupted as i32, ends_at_once);
    }
    // A signal between those two steps has only been noted.
    let _busy = lock(&BUSY);
    handler.exit_if_arrived();
    cleanup::before_guarding(start_watching);
}

/// The caller holds [`BUSY`].
pub(super) fn deferred_during<T>(work: impl FnOnce() -> T) -> T {
    let Some(handler) = HANDLER.get() else { return work() };
    let ended_at_once = handler.ends_at_once.swap(false, SeqCst);
    handler.exit_if_arrived();
    let result = work();
    handler.ends_at_once.store(ended_at_once, SeqCst);
    handler.exit_if_arrived();
    result
}

/// From now on a thread waits for signals, since a handler can do too little to tidy up.
fn start_watching() {
    let _busy = lock(&BUSY);
    let Some(handler) = HANDLER.get().filter(|handler| handler.ends_at_once.load(SeqCst)) else { return };
    let Ok(mut signals) = Signals::new(&handler.signals) else { return };
    let watch = move || {
        if signals.forever().next().is_some() {
            wait_and_exit();
        }
    };
    if std::thread::Builder::new().spawn(watch).is_ok() {
        handler.ends_at_once.store(false, SeqCst);
        handler.exit_if_arrived();
    }
}

impl Handler {
    /// The caller holds [`BUSY`].
    fn exit_if_arrived(&self) {
        if self.has_arrived.load(SeqCst) {
            clean_up_and_exit();
        }
    }
}

/// Linux lists the ignored signals as a hexadecimal mask, whose lowest bit is signal 1.
#[cfg(target_os = "linux")]
fn not_ignored(signals: [i32; 2]) -> impl Iterator<Item = i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default();
    let mask = u128::from_str_radix(mask.trim(), 16).unwrap_or(0);
    signals.into_iter().filter(move |signal| mask >> (signal - 1) & 1 == 0)
}

/// Asking the system takes `unsafe`. But a shell inherits an ignored signal, and then survives it.
#[cfg(not(target_os = "linux"))]
fn not_ignored(signals: [i32; 2]) -> impl Iterator<Item = i32> {
    signals.into_iter().filter(|signal| {
        let mut shell = std::process::Command::new("/bin/sh");
        !shell
            .args(["-c", &format!("kill -{signal} $$")])
            .output()
            .is_ok_and(|output| output.status.success())
    })
}

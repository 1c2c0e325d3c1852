//! Ctrl-C and termination, which leave no temporary file or child process behind.

use super::status::Status;
use crate::cleanup;

/// The work can still be done without a handler, so a failure to install one is no error.
#[cfg(unix)]
pub(super) fn install_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    // `nohup` and a script's `&` start a program with a signal ignored, and a handler would undo that.
    let heeded = not_ignored([SIGHUP, SIGINT]);
    let Ok(mut signals) = Signals::new(heeded.chain([SIGTERM])) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        if signals.forever().next().is_some() {
            clean_up_and_exit();
        }
    });
}

#[cfg(not(unix))]
pub(super) fn install_handler() {
    let _ = ctrlc::set_handler(clean_up_and_exit);
}

fn clean_up_and_exit() {
    cleanup::abandon_all();
    std::process::exit(Status::Interrupted as i32);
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
#[cfg(all(unix, not(target_os = "linux")))]
fn not_ignored(signals: [i32; 2]) -> impl Iterator<Item = i32> {
    signals.into_iter().filter(|signal| {
        let mut shell = std::process::Command::new("/bin/sh");
        !shell
            .args(["-c", &format!("kill -{signal} $$")])
            .output()
            .is_ok_and(|output| output.status.success())
    })
}

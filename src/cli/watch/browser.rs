//! Opens the preview in the user's browser.

use std::process::{Command, Stdio};

use crate::cli::terminal;

/// Tries each of the system's openers in turn, and warns if none works. It does not wait for them.
pub(super) fn open(url: &str) {
    let openers = open::commands(url);
    // An opener may last as long as the browser does, so it is awaited on another thread.
    let _ = std::thread::Builder::new().spawn(move || {
        if !openers.into_iter().any(succeeds) {
            terminal::warn("no browser could be started; open the address above in one");
        }
    });
}

fn succeeds(mut opener: Command) -> bool {
    opener.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // With the opener in a group of its own, a browser that it starts outlives Ctrl-C.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut opener, 0);
    opener.status().is_ok_and(|status| status.success())
}

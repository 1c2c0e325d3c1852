//! A progress bar for long work.

use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::score::Progress;

/// Work that takes less time than this shows no bar, which would only flicker.
const DELAY_BEFORE_SHOWING: Duration = Duration::from_millis(300);

/// A bar on stderr, if that is a terminal and the work turns out to be long. It clears itself when dropped.
pub(super) struct ProgressBar {
    bar: indicatif::ProgressBar,
    started: Instant,
    shown: Once,
}

impl ProgressBar {
    /// `units` is the plural of what is counted, such as "frames".
    pub fn new(units: &'static str) -> Self {
        let bar = indicatif::ProgressBar::hidden().with_message(units).with_finish(ProgressFinish::AndClear);
        bar.set_length(0);
        Self { bar, started: Instant::now(), shown: Once::new() }
    }

    fn show(&self) {
        if let Ok(style) = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {msg}") {
            self.bar.set_style(style);
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}

impl Progress for ProgressBar {
    fn planned(&self, units: usize) {
        self.bar.inc_length(units as u64);
    }

    fn done(&self, units: usize) {
        if self.started.elapsed() > DELAY_BEFORE_SHOWING {
            self.shown.call_once(|| self.show());
        }
        self.bar.inc(units as u64);
    }
}
